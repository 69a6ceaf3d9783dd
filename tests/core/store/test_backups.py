import time
from contextlib import closing

import pytest

from dented.content import sessions
from dented.core.errors import Refusal, Unreadable
from dented.core.store import backups
from tests.support.disks import DOOR, Saved, hp_of, saved


def kept(path):
    return backups.existing(sessions.backup_folder(path))


def play_and_back_up(table, count):
    for _ in range(count):
        table.run("hit door 1")
        sessions.back_up(table.path, table.store.revision)


def test_a_backup_is_never_twenty_actions_behind_and_three_are_kept():
    with closing(Saved("friday", DOOR)) as table:
        for _ in range(70):
            play_and_back_up(table, 1)
            assert hp_of(kept(table.path)[0].path) - table["Door"]["hp"] < 20
    assert len(kept(table.path)) == 3


def test_the_newest_backup_is_kept_when_the_clock_goes_back(monkeypatch):
    with closing(Saved("friday", DOOR)) as table:
        play_and_back_up(table, 45)
        monkeypatch.setattr(time, "time_ns", lambda: 10**18)
        table.run("hit door 100")
        sessions.back_up(table.path, table.store.revision, now=True)
        assert hp_of(kept(table.path)[0].path) == table["Door"]["hp"]


def test_a_damaged_session_never_displaces_a_backup():
    path = saved("friday", DOOR)
    sessions.back_up(path, 2)
    before = kept(path)
    path.write_bytes(path.read_bytes()[:8192])
    with pytest.raises(Unreadable):
        sessions.back_up(path, 99)
    assert kept(path) == before != []


def test_a_deleted_session_is_offered_back_and_its_namesake_leaves_its_backups_alone(home):
    path = saved("friday", DOOR, "hit door 500")
    sessions.back_up(path, 3)
    path.unlink()
    with pytest.raises(Refusal, match=r"There is a backup(.|\n)*dented restore .* friday$"):
        sessions.start_or_open(path)
    with closing(Saved("friday", DOOR)) as table:
        assert not sessions.backup_offer(path)
        play_and_back_up(table, 65)
    (earlier,) = (home / "backups" / ".earlier").glob("friday-*/*.dented")
    assert hp_of(earlier) == 8500


def test_backups_are_found_however_the_path_is_spelled(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "link").symlink_to("games")
    sessions.back_up(saved(tmp_path / "games/friday.dented", DOOR), 2)
    assert kept(tmp_path / "link/friday.dented") == kept(tmp_path / "games/../games/friday.dented") != []
