"""A session that is deleted, moved or replaced while it is open."""

import os
import shutil
import subprocess
from contextlib import closing

import pytest

from dented.content import sessions
from dented.core.errors import StorageTrouble
from dented.core.store import backups, sqlite_files
from dented.core.store.connection import Connection
from dented.core.store.rescue import Rescue
from dented.core.store.store import Store
from tests.support.disks import DOOR, Saved, delete_all, hp_of, log_of, saved, vacuumed
from tests.support.playing import DENTED, dented

GATE = "add object as Gate hardness=0 hp=50"


def trash_folder(path):
    path.parent.rename(path.parent.with_name("trash"))


LOSSES = {
    "deleted": lambda path: path.unlink(),
    "deleted with its sidecars": delete_all,
    "folder deleted": lambda path: shutil.rmtree(path.parent),
    "moved": lambda path: path.rename(path.parent.with_name("trashed.dented")),
    "folder moved": trash_folder,
}


@pytest.fixture(params=LOSSES)
def lose(request):
    return LOSSES[request.param]


@pytest.fixture
def table():
    """An open session whose actions are all still in its WAL."""
    with closing(Saved("friday", DOOR, "hit door 1", "hit door 50", "undo")) as table:
        yield table


def replace_with_another(path):
    delete_all(path)
    saved(path, GATE)


def test_a_catch_up_writes_it_whole_at_its_own_path_and_play_goes_on(table, lose):
    log = log_of("friday")
    lose(table.path)
    table.store.catch_up()
    assert [table.store.take_rescue(), table.store.take_rescue()] == [Rescue(table.path, table.path), None]
    assert log_of("friday") == log
    table.run("redo")
    table.close()
    assert hp_of("friday") == 8949
    assert os.listdir(table.path.parent) == [table.path.name]


def test_a_write_rescues_it_first(table, lose):
    lose(table.path)
    table.run("hit door 2")
    assert hp_of("friday") == 8997


def test_closing_rescues_it(table, lose):
    lose(table.path)
    table.close()
    assert table.store.take_rescue().path == table.path
    assert os.listdir(table.path.parent) == [table.path.name]
    assert hp_of("friday") == 8999


def test_nothing_is_written_to_the_files_in_the_trash(table, home):
    trash_folder(table.path)
    files = [home / "trash/friday.dented", home / "trash/friday.dented-wal"]
    before = [file.read_bytes() for file in files]
    table.store.checkpoint()
    table.run("hit door 2")
    table.close()
    assert [file.read_bytes() for file in files] == before


def test_a_command_during_which_the_file_is_lost_is_saved_once_and_only_to_the_copy(table, home):
    def lose_then_commit(draft, head):
        del table.store.commit
        trash_folder(table.path)
        table.store.commit(draft, head)

    before = sqlite_files.wal_size(table.path)
    table.store.commit = lose_then_commit
    table.run("hit door 2")
    assert (hp_of("friday"), sqlite_files.wal_size(home / "trash/friday.dented")) == (8997, before)


def test_a_file_that_is_lost_during_the_commit_is_rescued_before_the_command_returns(table, monkeypatch):
    def check_then_lose(connection, check=Connection.check_name):
        check(connection)
        if connection.file_db.in_transaction:
            delete_all(table.path)

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "check_name", check_then_lose)
        table.run("hit door 2")
    assert hp_of("friday") == 8997


def test_it_goes_on_as_recovered_if_another_session_has_its_path(table):
    recovered = sessions.path_of("friday-recovered")
    sessions.back_up(saved(recovered, GATE), 2)
    recovered.unlink()
    replace_with_another(table.path)
    table.run("hit door 2")
    assert table.store.take_rescue() == Rescue(recovered, table.path)
    assert not sessions.backup_offer(recovered), "those are the backups of an earlier namesake"
    sessions.back_up(table.store.path, table.store.revision)
    (backup,) = backups.existing(sessions.backup_folder(recovered))
    assert (hp_of(recovered), hp_of(backup.path), len(log_of("friday"))) == (8997, 8997, 1)


def test_its_wal_is_never_applied_to_a_file_that_is_moved_over_it(table):
    with Store.open(table.path, writable=False) as viewer:
        saved("other", GATE).rename(table.path)
        before = table.path.read_bytes()
        assert not viewer.catch_up()
        table.close()
    assert (table.path.read_bytes(), hp_of("friday", "Gate")) == (before, 50)
    assert hp_of("friday-recovered") == 8999


def test_another_sessions_wal_at_its_path_is_left_alone(table):
    delete_all(table.path)
    wal = sqlite_files.wal_path(table.path)
    wal.write_bytes(b"the last actions of another session")
    table.store.catch_up()
    assert (table.store.path.stem, wal.read_bytes()) == (
        "friday-recovered",
        b"the last actions of another session",
    )


@pytest.mark.parametrize("loss", [delete_all, replace_with_another])
def test_a_second_dashboard_and_a_viewer_follow_the_rescue(table, loss):
    with closing(Saved("friday")) as second, Store.open(table.path, writable=False) as viewer:
        loss(table.path)
        assert not viewer.catch_up()
        table.run("undo", "hit door 10")
        second.run("hit door 100")
        table.run("hit door 1000")
        assert viewer.catch_up()
        assert second.store.take_rescue().path == viewer.path == table.store.path
        assert table["Door"]["hp"] == viewer.world[1].hp == 7890
    assert set(sessions.saved()) == {table.path, table.store.path}


def test_a_dashboard_that_slept_through_two_rescues_follows_them(table):
    with closing(Saved("friday")) as sleeper:
        for _ in range(2):
            delete_all(table.path)
            table.run("hit door 10")
        sleeper.run("hit door 100")
    assert (sessions.saved(), hp_of("friday")) == ([table.path], 8879)


def test_the_rescue_of_an_earlier_session_is_not_followed(table):
    replace_with_another(table.path)
    table.close()
    with closing(Saved("friday")) as later:
        replace_with_another(later.path)
        later.run("hit gate 1")
        assert later.store.path.stem == "friday-recovered-2"
    assert (hp_of("friday-recovered"), hp_of("friday-recovered-2", "Gate")) == (8999, 49)


def test_busy_scripts_lose_no_action_and_do_not_fork(table):
    command = [DENTED, "do", "friday", *["hit door 1"] * 200]
    scripts = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) for _ in range(3)]
    for script in scripts:
        script.stdout.readline()
    trash_folder(table.path)
    for script in scripts:
        script.communicate()
    table.close()
    assert [script.returncode for script in scripts] == [0] * 3
    assert (sessions.saved(), hp_of("friday")) == ([table.path], 8399)


@pytest.mark.parametrize("is_vacuumed", [False, True])
def test_a_read_only_store_never_rescues(tmp_path, is_vacuumed):
    path = saved("friday", DOOR)
    if is_vacuumed:
        path = vacuumed(path, tmp_path / "copy.dented")
    with Store.open(path, writable=False) as viewer:
        delete_all(path)
        assert not viewer.catch_up()
        assert viewer.log.length() == 1
    assert not path.exists() and not viewer.take_rescue()


def test_the_target_of_a_symbolic_link_is_rescued_behind_the_link(tmp_path):
    real = saved("friday", DOOR)
    link = tmp_path / "link.dented"
    link.symlink_to(real)
    with closing(Saved(link)) as table:
        real.unlink()
        table.run("hit door 2")
        assert table.store.path == link
    assert (link.is_symlink(), hp_of("friday")) == (True, 8998)


def block_folder(path):
    shutil.rmtree(path.parent)
    path.parent.write_text("in the way")


def test_a_rescue_that_fails_refuses_actions_until_it_succeeds(table):
    block_folder(table.path)
    with pytest.raises(StorageTrouble, match="file is gone"):
        table.store.catch_up()
    assert "file is gone" in table.refused("hit door 5")
    assert "Door" in table.run("show")
    table.path.parent.unlink()
    table.run("hit door 2")
    assert hp_of("friday") == 8997


def test_a_rescue_that_fails_on_closing_leaves_the_session_among_its_backups(table):
    block_folder(table.path)
    with pytest.raises(StorageTrouble, match="The whole session is in") as refusal:
        table.close()
    (backup,) = backups.existing(sessions.backup_folder(table.path))
    assert str(backup.path) in str(refusal.value)
    table.path.parent.unlink()
    assert dented("restore", backup.path, "friday").returncode == 0
    assert hp_of("friday") == 8999
