"""No write and no checkpoint ever overlaps another."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from dented.core.errors import StorageTrouble
from dented.core.store import connection, sqlite_files, write_lock
from dented.core.store.store import Store
from dented.core.store.write_lock import WriteLock
from tests.support.disks import DOOR, Saved, hp_of, is_write_locked, saved

HOLD_THE_LOCK = """
import pathlib, sys
from dented.core.store.store import Store
with Store.open(pathlib.Path(sys.argv[1])) as store, store.writing():
    print("holding", flush=True)
    sys.stdin.read()
"""


def test_every_write_checkpoint_and_close_holds_the_lock(monkeypatch):
    path = saved("friday", DOOR)
    seen = set()

    class Traced(sqlite3.Connection):
        def close(self):
            note("close")
            super().close()

    def note(statement):
        for step in ("BEGIN IMMEDIATE", "COMMIT", "PASSIVE", "TRUNCATE", "close"):
            if step in statement:
                seen.add((step, is_write_locked(path)))

    def connect(database, connect=sqlite3.connect, **options):
        if not database.endswith("mode=rw"):
            return connect(database, **options)
        db = connect(database, factory=Traced, **options)
        db.set_trace_callback(note)
        return db

    monkeypatch.setattr(sqlite3, "connect", connect)
    monkeypatch.setattr(connection, "WAL_LIMIT", 50_000)
    with closing(Saved("friday", *["hit door 1"] * 5)) as table:
        assert table.store.checkpoint()
        assert not is_write_locked(path)
    assert seen == {(step, True) for step in ("BEGIN IMMEDIATE", "COMMIT", "PASSIVE", "TRUNCATE", "close")}


def test_sqlite_never_checkpoints_on_its_own(monkeypatch):
    monkeypatch.setattr(connection, "WAL_LIMIT", 10**9)
    path = saved("friday", DOOR)
    before = path.read_bytes()
    with closing(Saved("friday", *["hit door 1"] * 200)):
        assert sqlite_files.wal_size(path) > 1_100 * 4096
        assert path.stat().st_size == len(before)


def test_a_checkpoint_copies_nothing_while_another_connection_writes():
    with closing(Saved("friday", DOOR)) as table, Store.open(table.path) as other:
        before = table.path.stat().st_mtime_ns
        with other.writing():
            assert not table.store.checkpoint()
            assert table.path.stat().st_mtime_ns == before
        assert table.store.checkpoint()


def test_the_wal_stays_small_during_a_long_script_with_a_viewer(monkeypatch):
    monkeypatch.setattr(connection, "WAL_LIMIT", 200_000)
    with closing(Saved("friday", DOOR)) as table, Store.open(table.path, writable=False) as viewer:
        for _ in range(200):
            table.run("hit door 1")
            viewer.catch_up()
            assert sqlite_files.wal_size(table.path) < 300_000
    assert hp_of("friday") == 8800


def test_a_writer_gives_up_at_the_deadline_and_a_killed_holder_blocks_nobody(monkeypatch):
    monkeypatch.setattr(write_lock, "TIMEOUT", 0.05)
    with closing(Saved("friday", DOOR)) as table:
        command = [sys.executable, "-c", HOLD_THE_LOCK, table.path]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
            assert holder.stdout.readline() == b"holding\n"
            with pytest.raises(StorageTrouble, match="another program has kept it locked"):
                table.run("hit door 1")
            holder.kill()
        table.run("hit door 2")
    assert hp_of("friday") == 8998


def test_closing_leaves_the_checkpoint_to_a_holder_that_never_lets_go(monkeypatch):
    monkeypatch.setattr(connection, "BRIEF_WAIT", 0.01)
    table = Saved("friday", DOOR)
    with Store.open(table.path) as other, other.writing():
        before = table.path.stat().st_mtime_ns
        table.close()
        assert table.path.stat().st_mtime_ns == before
    assert hp_of("friday") == 9000


def test_the_lock_shuts_out_another_descriptor_in_the_same_process(tmp_path):
    (tmp_path / "wal").touch()
    with closing(WriteLock(tmp_path / "wal")) as first, closing(WriteLock(tmp_path / "wal")) as second:
        with first.held():
            assert not second.acquire(0)
        assert second.acquire(0)


def test_threads_that_write_checkpoint_and_close_lose_nothing_and_leave_one_file():
    path = saved("friday", DOOR)

    def play(_):
        with closing(Saved("friday")) as table:
            for _ in range(25):
                table.run("hit door 1")
                table.store.checkpoint()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(8)))
    assert os.listdir(path.parent) == [path.name]
    assert hp_of("friday") == 8800
