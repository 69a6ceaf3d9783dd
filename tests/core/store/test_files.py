"""Making, moving and sharing session files."""

import errno
import os
import shutil
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from dented.content import sessions
from dented.core import atomic_files
from dented.core.errors import Refusal, StorageTrouble
from dented.core.store import store
from dented.core.store.store import Store
from tests.support.disks import DOOR, Saved, bound_by_permissions, hp_of, log_of, replies, saved, state_of
from tests.support.playing import DENTED


@pytest.mark.parametrize("umask", [0o000, 0o022, 0o277])
def test_sessions_and_backups_are_private_under_any_umask(home, umask):
    usual = os.umask(umask)
    try:
        table = Saved("friday", DOOR)
        sessions.back_up(table.path, 2)
    finally:
        os.umask(usual)
    with closing(table):
        made = [*(home / "sessions").iterdir(), *(home / "backups").glob("*/*")]
        assert len(made) == 4
        assert {stat.S_IMODE(path.stat().st_mode) for path in made} == {0o600}
        assert {stat.S_IMODE(path.parent.stat().st_mode) for path in made} == {0o700}


def test_four_scripts_can_start_one_session_at_once():
    commands = [[DENTED, "do", "new", "--rules", "tls", f"note {n}"] for n in range(4)]
    scripts = [subprocess.Popen(c, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) for c in commands]
    assert [(script.communicate()[1], script.returncode) for script in scripts] == [(b"", 0)] * 4
    assert sorted(text for text, _ in log_of("new")) == [f"Note: {n}" for n in range(4)]


def test_without_hard_links_exactly_one_creator_wins(tmp_path, monkeypatch):
    def no_links(*_):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    def create(_):
        with suppress(atomic_files.Exists):
            store.create(tmp_path / "stick/friday.dented", "pf2e")
            return True

    monkeypatch.setattr(os, "link", no_links)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(create, range(8))).count(True) == 1
    assert os.listdir(tmp_path / "stick") == ["friday.dented"]
    assert hp_of(saved(tmp_path / "stick/friday.dented", DOOR)) == 9000


def test_a_new_session_never_takes_in_an_earlier_ones_wal_file(tmp_path):
    with closing(Saved("friday", DOOR)) as table:
        wal = shutil.copy(f"{table.path}-wal", tmp_path / "next.dented-wal")
    before = wal.read_bytes()
    with pytest.raises(Refusal, match="holds the last actions of an earlier session"):
        saved(tmp_path / "next.dented")
    assert wal.read_bytes() == before


def test_the_empty_files_that_a_reader_leaves_do_not_block_the_name():
    path = saved("friday", DOOR)
    Store.open(path, writable=False).close()
    assert atomic_files.companions(path)[0].exists()
    path.unlink()
    assert state_of("friday")["things"] == []


def test_the_file_alone_is_whole_after_a_script_even_while_players_watch(tmp_path):
    path = saved("friday", DOOR)
    with Store.open(path, writable=False):
        subprocess.run([DENTED, "do", "friday", "hit door 7"], check=True, capture_output=True)
        assert hp_of(shutil.copy(path, tmp_path / "alone.dented")) == 8993


@pytest.mark.parametrize("ending", ["", "-wal", "-shm"])
def test_nothing_is_saved_into_a_file_that_has_lost_its_name(tmp_path, ending):
    with closing(Saved("friday", DOOR)) as table:
        os.rename(f"{table.path}{ending}", tmp_path / "away")
        with pytest.raises(StorageTrouble, match="moved, deleted or replaced"):
            table.run("hit door 1")
        os.rename(tmp_path / "away", f"{table.path}{ending}")
        table.run("hit door 2")
    assert hp_of("friday") == 8998


def test_a_read_only_session_answers_questions_and_refuses_actions():
    path = saved("friday", DOOR)
    path.chmod(0o400)
    words = ["do", "friday", "--json", "--keep-going", "hit door 1", "show"]
    refused, shown = replies(subprocess.run([*bound_by_permissions(), *words], capture_output=True).stdout)
    assert refused["error"].startswith("Not saved, so not done: it is read-only")
    assert shown["state"]["things"][0]["hp"] == 9000
    assert os.listdir(path.parent) == [path.name]
