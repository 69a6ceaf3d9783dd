"""Sidecar files, and sessions that are not in WAL mode."""

import os
import shutil
import subprocess
from contextlib import closing

import pytest

from dented.content import sessions
from dented.core.errors import Refusal
from dented.core.store import sqlite_files
from dented.core.store.store import Store
from tests.support.disks import DOOR, Saved, hp_of, leave_hot_journal, log_of, saved, state_of, vacuumed
from tests.support.playing import DENTED, dented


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


@pytest.fixture(params=["alone", "with a hot journal"])
def copy(request, tmp_path):
    """A session copied by VACUUM INTO."""
    (tmp_path / "copies").mkdir()
    path = vacuumed(saved("friday", DOOR, "hit door 1"), tmp_path / "copies/copy.dented")
    if request.param != "alone":
        leave_hot_journal(path)
    return path


def test_a_vacuumed_copy_is_saved_to_and_followed_by_a_viewer(copy):
    with Store.open(copy, writable=False) as viewer:
        saved(copy, "hit door 2")
        assert viewer.catch_up()
        assert viewer.world[1].hp == 8997
    assert hp_of(copy) == 8997
    assert os.listdir(copy.parent) == [copy.name]


def test_four_scripts_can_save_to_a_vacuumed_copy_at_once(copy):
    command = [DENTED, "do", copy, *["hit door 1"] * 5]
    scripts = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) for _ in range(4)]
    assert [(script.communicate()[1], script.returncode) for script in scripts] == [(b"", 0)] * 4
    assert hp_of(copy) == 8979


def test_reading_a_vacuumed_copy_alters_nothing(copy):
    before = {file: file.read_bytes() for file in copy.parent.iterdir()}
    assert len(log_of(copy)) == 2
    sessions.back_up(copy, 3)
    assert dented("restore", copy, "saturday").returncode == 0
    assert {file: file.read_bytes() for file in copy.parent.iterdir()} == before
    assert hp_of("saturday") == 8999


def test_a_new_session_never_takes_in_an_earlier_ones_journal(tmp_path):
    path = vacuumed(saved("friday", DOOR), tmp_path / "copy.dented")
    leave_hot_journal(path)
    path.unlink()
    with pytest.raises(Refusal, match="-journal holds the last actions of an earlier session"):
        saved(path)
