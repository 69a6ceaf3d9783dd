"""Opening a session of an older format, tried with made-up migrations."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from dented.content import sessions
from dented.core.errors import Unreadable
from dented.core.store import backups, schema, sqlite_files
from dented.core.store.integrity_stamp import IntegrityStamp
from dented.core.store.migrations import runner
from tests.support import toy_migration
from tests.support.disks import (
    DOOR,
    Saved,
    bound_by_permissions,
    hp_of,
    is_write_locked,
    replies,
    run_sql,
    saved,
    vacuumed,
)
from tests.support.playing import dented
from tests.support.toy_migration import FORMAT, REAL_FORMAT

ROOT = Path(__file__).parents[4]
NEWER_DENTED = [sys.executable, "-m", "tests.support.toy_migration"]
OLD = (REAL_FORMAT, "Door", 0)
NEW = (FORMAT, "Gate", 1)


@pytest.fixture
def path(monkeypatch):
    """A session of the real format, in a process that has moved on to the made-up one."""
    path = saved("friday", DOOR, "hit door 1")
    monkeypatch.setattr(schema, "FORMAT", FORMAT)
    monkeypatch.setattr(runner, "MIGRATIONS", dict(toy_migration.MIGRATIONS))
    return path


def contents(db):
    """The format, the door's name, and how often the last migration has run."""
    assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    (name,) = db.execute(
        "SELECT json_extract(CAST(value AS TEXT), '$.name') FROM state WHERE key = 'thing 1'"
    ).fetchone()
    runs = 0
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'runs'").fetchone():
        (runs,) = db.execute("SELECT count(*) FROM runs").fetchone()
    return db.execute("PRAGMA user_version").fetchone()[0], name, runs


def on_disk(path):
    with closing(sqlite_files.connect(path, "ro")) as db:
        return contents(db)


def kept(path):
    return backups.existing(sessions.backup_folder(path))


def newer_dented(*words, wrapper=(), **env):
    command = [*wrapper, *NEWER_DENTED, *map(str, words)]
    return subprocess.run(command, cwd=ROOT, env=os.environ | env, capture_output=True, text=True)


def test_there_is_a_migration_out_of_every_older_format():
    assert sorted(runner.MIGRATIONS) == list(range(1, schema.FORMAT))


def test_a_writable_open_backs_up_migrates_and_reclaims_the_space(path):
    with closing(Saved("friday", "hit gate 2")) as table:
        assert table["Gate"]["hp"] == 8997
    assert path.stat().st_size < 100_000
    assert on_disk(path) == NEW
    (backup,) = kept(path)
    assert backup.path.name.endswith(f"-format-{REAL_FORMAT}.dented")
    assert on_disk(backup.path) == OLD


def test_the_file_is_migrated_under_the_write_lock(path, monkeypatch):
    locked = []
    monkeypatch.setattr(toy_migration, "door_to_gate", lambda db: locked.append(is_write_locked(path)))
    sessions.open_store(path, load=False).close()
    assert locked == [True]


def test_the_backup_outlives_the_rotation_and_is_offered_and_restored(path):
    with closing(Saved("friday")) as table:
        (first,) = kept(path)
        for _ in range(5):
            table.run("hit gate 1")
            sessions.back_up(path, table.store.revision, now=True)
    *rotating, last = kept(path)
    assert (len(rotating), last) == (3, first)
    for backup in rotating:
        backup.path.write_bytes(b"torn")
    assert str(first.path) in sessions.backup_offer(path)
    assert newer_dented("restore", first.path, "saturday").returncode == 0
    assert hp_of("saturday", "Gate") == 8999
    assert on_disk(first.path) == OLD


def test_without_a_backup_it_opens_unsaved_and_migrates_at_the_next_write(path, home):
    (home / "backups").write_text("in the way")
    with closing(Saved("friday")) as table:
        assert not table.store.can_save
        assert "Gate" in table.run("show")
        assert "needs a backup" in table.refused("hit gate 1")
        assert on_disk(path) == OLD
        (home / "backups").unlink()
        table.run("hit gate 2")
    assert (on_disk(path), hp_of("friday", "Gate")) == (NEW, 8997)


def test_a_migration_that_fails_changes_nothing_and_leaves_one_backup(path, monkeypatch):
    def fill_the_disk(db):
        db.execute("PRAGMA max_page_count = 50")
        db.execute("CREATE TABLE scaffold AS SELECT randomblob(3000000)")

    monkeypatch.setattr(toy_migration, "count_runs", fill_the_disk)
    for _ in range(2):
        with sessions.open_store(path, load=False) as store:
            assert not store.can_save
    assert (on_disk(path), len(kept(path))) == (OLD, 1)


def test_a_damaged_file_is_not_migrated_whatever_its_stamp_says(path, monkeypatch):
    with path.open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(bytes(4096))
    before = path.read_bytes()
    monkeypatch.setattr(IntegrityStamp, "holds", lambda self: True)
    with pytest.raises(Unreadable, match="is damaged"):
        sessions.open_store(path, load=False)
    assert (path.read_bytes(), kept(path)) == (before, [])


@pytest.mark.parametrize(
    ("statement", "left"),
    [
        ("SELECT revision FROM session", OLD),
        ("UPDATE state", OLD),
        ("CREATE TABLE IF NOT EXISTS runs", OLD),
        ("DROP TABLE scaffold", OLD),
        ("COMMIT", OLD),
        ("VACUUM", NEW),
        ("PRAGMA wal_checkpoint(TRUNCATE)", NEW),
    ],
)
def test_a_kill_leaves_a_whole_old_file_or_a_whole_new_one(path, statement, left):
    assert newer_dented("do", "friday", "show", DIE_AT=statement).returncode == -signal.SIGKILL
    assert on_disk(path) == left
    assert hp_of("friday", "Gate") == 8999
    assert (on_disk(path), [on_disk(backup.path) for backup in kept(path)]) == (NEW, [OLD])


def test_four_processes_that_open_at_once_migrate_once(path):
    command = [*NEWER_DENTED, "do", "friday", "hit gate 1"]
    scripts = [
        subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        for _ in range(4)
    ]
    assert [(script.communicate()[1], script.returncode) for script in scripts] == [(b"", 0)] * 4
    assert (on_disk(path), hp_of("friday", "Gate")) == (NEW, 8995)
    assert [backup.old_format for backup in kept(path) if backup.old_format] == [REAL_FORMAT]


@pytest.mark.parametrize("command", ["log friday", "export friday", "sessions", "restore {path} saturday"])
def test_a_command_that_only_reads_leaves_the_file_as_it_is(path, command):
    before = path.read_bytes()
    done = newer_dented(*(word.format(path=path) for word in command.split()))
    assert (done.returncode, done.stderr) == (0, "")
    assert (path.read_bytes(), sqlite_files.wal_size(path), kept(path)) == (before, 0, [])


def test_a_read_only_file_is_migrated_in_memory(path):
    path.chmod(0o400)
    done = newer_dented(
        "do", "friday", "--json", "--keep-going", "hit gate 1", "show", wrapper=bound_by_permissions()[:-1]
    )
    refused, shown = replies(done.stdout)
    assert "it is read-only" in refused["error"]
    assert shown["state"]["things"][0]["name"] == "Gate"
    assert on_disk(path) == OLD


@pytest.mark.parametrize("is_vacuumed", [False, True])
def test_a_viewer_follows_an_older_dented_then_a_migration_then_a_newer_dented(path, tmp_path, is_vacuumed):
    if is_vacuumed:
        path = vacuumed(path, tmp_path / "copy.dented")
    with sessions.open_store(path, writable=False) as viewer:
        assert dented("do", path, "hit door 2").returncode == 0
        assert viewer.catch_up()
        assert (viewer.world[1].name, viewer.world[1].hp, on_disk(path)) == ("Gate", 8997, OLD)
        saved(path, "hit gate 3")
        assert viewer.catch_up()
        assert (viewer.world[1].hp, viewer.log.length()) == (8994, 4)
        run_sql(path, "PRAGMA user_version = 99")
        with pytest.raises(Unreadable, match="Upgrade Dented"):
            viewer.catch_up()


def test_counting_actions_and_checking_backups_run_no_migration(path):
    runner.MIGRATIONS.clear()
    sessions.back_up(path, 3)
    assert len(backups.usable(sessions.backup_folder(path))) == 1
    with sessions.open_store(path, writable=False, load=False) as store:
        assert (store.game.id, store.count_actions()) == ("pf2e", 2)


@pytest.fixture
def in_memory(path):
    with closing(sqlite_files.connect(path, "ro")) as db, closing(sqlite_files.copy_to_memory(db)) as copy:
        yield copy


def test_a_database_in_memory_is_upgraded_once(in_memory):
    for _ in range(2):
        runner.upgrade(in_memory)
        assert (contents(in_memory), in_memory.in_transaction) == (NEW, False)


def test_a_migration_cannot_commit_part_way(in_memory, monkeypatch):
    monkeypatch.setattr(toy_migration, "count_runs", lambda db: db.executescript("CREATE TABLE runs (run)"))
    with pytest.raises(sqlite3.DatabaseError, match="not authorized"):
        runner.upgrade(in_memory)
    assert contents(in_memory) == OLD
