"""A new database never takes in what an earlier one left beside its name."""

import shutil
from contextlib import closing

import pytest

from dented.core.errors import Refusal
from dented.core.store import sqlite_files
from dented.core.store.store import Store
from tests.support.disks import DOOR, Saved, saved, state_of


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
    assert sqlite_files.sidecars(path)[0].exists()
    path.unlink()
    assert state_of("friday")["things"] == []
