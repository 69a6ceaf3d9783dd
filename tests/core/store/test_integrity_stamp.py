"""A large session is checked in full only when something else has written to it."""

import os

import pytest

from dented.core.store import sqlite_files
from tests.support.disks import grown, saved


def test_a_large_session_is_not_read_whole_again_after_its_own_writes(monkeypatch):
    path = grown("friday")
    if path.stat().st_mtime_ns % 1_000_000 == 0:
        pytest.skip("this file system keeps coarse times")
    checks = []
    monkeypatch.setattr(sqlite_files, "check_pages", lambda db, path: checks.append(path))
    for _ in range(3):
        saved("friday", "hit door 1")
    assert not checks
    os.utime(path)
    saved("friday")
    assert checks == [path]
