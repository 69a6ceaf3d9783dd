"""A damaged or newer file is refused untouched, and a backup is offered."""

import shlex
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from dented.content import sessions
from dented.core.errors import Unreadable
from dented.core.store import backups
from tests.support.disks import DOOR, Saved, grown, hp_of, saved
from tests.support.playing import dented

PAGE = 4096


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


DAMAGE = {
    "empty": lambda data: b"",
    "garbage": lambda data: Random(1).randbytes(len(data)),
    "text": lambda data: b"Friday: buy crisps\n",
    "header only": lambda data: data[:100],
    "halved": lambda data: data[: len(data) // PAGE // 2 * PAGE],
    "one byte short": lambda data: data[:-1],
    "a page zeroed": lambda data: zeroed(data, len(data) // PAGE // 2),
}


def assert_refused_untouched(path, message):
    before = path.read_bytes()
    with pytest.raises(Unreadable, match=message):
        sessions.open_store(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "make", [lambda name: saved(name, DOOR, "hit door 1"), grown], ids=["small", "large"]
)
def test_damage_is_refused_untouched(make):
    path = make("friday")
    intact = path.read_bytes()
    for damage in DAMAGE.values():
        path.write_bytes(intact)
        sessions.open_store(path).close()
        path.write_bytes(damage(intact))
        assert_refused_untouched(path, "is damaged.*left untouched")


def test_no_page_of_a_session_can_be_zeroed_unnoticed():
    path = saved("friday", DOOR, *["hit door 1"] * 60)
    intact = path.read_bytes()
    for page in range(len(intact) // PAGE):
        path.write_bytes(zeroed(intact, page))
        assert_refused_untouched(path, "is damaged")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 99", "newer Dented.*Upgrade"),
        ("UPDATE session SET rules = 'chess'", "a game that this Dented lacks"),
        ("PRAGMA application_id = 7", "not a Dented session"),
        ("UPDATE state SET value = x'7b' WHERE key = 'thing 1'", "is damaged"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_untouched(change, message):
    path = saved("friday", DOOR)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(change)
    assert_refused_untouched(path, message)


def test_the_wal_file_of_an_emptied_session_is_kept(tmp_path):
    with closing(Saved("friday", DOOR)) as table:
        wal = shutil.copy(f"{table.path}-wal", tmp_path / "copy.dented-wal")
    (tmp_path / "copy.dented").touch()
    assert_refused_untouched(tmp_path / "copy.dented", "it is empty")
    assert wal.stat().st_size


def test_a_script_is_told_the_command_that_recovers_from_the_newest_usable_backup():
    for _ in range(2):
        path = saved("friday", *([] if sessions.saved() else [DOOR]), "hit door 5")
        sessions.back_up(path, 9 + len(backups.existing(sessions.backup_folder(path))), now=True)
    backups.existing(sessions.backup_folder(path))[0].path.write_bytes(b"torn")
    path.write_bytes(b"torn")
    result = dented("do", "friday", "hit door 1")
    assert (result.returncode, result.stdout) == (1, "")
    assert "There is a backup from" in result.stderr
    assert dented(*shlex.split(result.stderr.splitlines()[-1])[1:]).returncode == 0
    assert (hp_of("friday-recovered"), path.read_bytes()) == (8995, b"torn")
    saved("friday-recovered", "undo")
    assert hp_of("friday-recovered") == 9000
