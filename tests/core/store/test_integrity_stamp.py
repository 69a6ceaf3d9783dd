"""A large session is checked in full only when something else has written to it."""

import os
import shutil

import pytest

from dented.content import paths, sessions
from dented.core.errors import Unreadable
from dented.core.store import sqlite_files
from dented.core.store.sqlite_errors import damaged
from tests.support.disks import grown, hp_of, saved


@pytest.fixture
def path():
    path = grown("friday")
    if path.stat().st_mtime_ns % 1_000_000 == 0:
        pytest.skip("this file system keeps coarse times")
    return path


@pytest.fixture
def checks(path, monkeypatch):
    """The files whose pages have been checked."""
    checked = []
    monkeypatch.setattr(sqlite_files, "check_pages", lambda db, path: checked.append(path))
    return checked


def test_a_large_session_is_not_read_whole_again_after_its_own_writes(path, checks):
    for _ in range(3):
        saved("friday", "hit door 1")
    assert not checks
    os.utime(path)
    saved("friday")
    assert checks == [path]


def test_opening_read_only_stamps_a_session_without_altering_it(path, checks):
    os.utime(path)
    before = path.stat()
    for _ in range(2):
        sessions.open_store(path, writable=False).close()
    after = path.stat()
    assert (after.st_mtime_ns, after.st_ctime_ns) == (before.st_mtime_ns, before.st_ctime_ns)
    assert checks == [path]


def test_damage_is_found_even_if_the_modification_time_is_put_back(path):
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(before.st_size // 8192 * 4096)
        file.write(bytes(4096))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(Unreadable, match="is damaged"):
        sessions.open_store(path, load=False)


def test_damage_found_in_play_makes_the_next_opening_check_every_page(path, checks):
    damaged(path, "a page of the log is torn")
    saved("friday")
    assert checks == [path]


def test_a_session_opens_when_its_stamp_cannot_be_kept(path):
    shutil.rmtree(paths.integrity_stamps())
    paths.integrity_stamps().write_text("in the way")
    assert hp_of("friday") == 8999
