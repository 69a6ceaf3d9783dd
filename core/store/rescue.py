"""Rescuing a session whose file was deleted, moved or replaced while it was open.

The open connection can still read the whole file, so it writes a copy: at the session's own path if that is
free, or else at NAME-recovered. The copy records a fingerprint of the lost file, by which every other process
that has that file open knows the copy from an unrelated session, and moves to it.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from dented.core.atomic_files import Exists
from dented.core.store import backups, sqlite_files
from dented.core.store.connection import Connection
from dented.core.text import series

BackupFolder = Callable[[Path], Path]  # from a session's path to the folder for its backups


class Rescue(Struct, frozen=True):
    """A session's file was lost, and play goes on in a copy."""

    path: Path
    lost_path: Path  # the same as `path`, unless another session has taken it


def recovery_paths(path: Path) -> Iterator[Path]:
    """Yield NAME-recovered, NAME-recovered-2 and so on."""
    for name in series(f"{path.stem}-recovered"):
        yield path.with_name(name + path.suffix)


def rescue(lost: Connection, backup_folder: BackupFolder | None) -> Path:
    """Return the path of a lost file's copy, which this writes unless another process already has."""
    with lost.snapshot():
        if os.path.lexists(lost.real_path):  # whoever opened that file would apply our WAL to it
            lost.delete_sidecars()
        fingerprint = _fingerprint(lost)
        while True:
            destination = _free_path(lost)  # chosen first, so that a copy which appears meanwhile is found
            if found := _find_copy(lost, fingerprint):
                return found
            with suppress(Exists):
                _write_copy(lost, fingerprint, destination, backup_folder)
                return destination


def save_as_backup(lost: Connection, folder: Path) -> Path:
    """Write a lost file among its backups, for when it cannot be rescued where it was."""
    with lost.snapshot():
        revision = lost.file_db.execute("SELECT revision FROM session").fetchone()[0]
        path = backups.next_path(folder, revision)
        with sqlite_files.new_database(path) as db:
            lost.file_db.backup(db)
            sqlite_files.check_pages(db, lost.path)
    return path


class RescueFinder:
    """Waits, for a read-only store, until someone else has rescued its lost file."""

    def __init__(self) -> None:
        self._seen: list[tuple[Path, int]] = []

    def look(self, lost: Connection) -> Path | None:
        """Return the path of the copy if there is one. This is cheap while no candidate has changed."""
        candidates = [(path, path.stat().st_ctime_ns) for path in _candidates(lost)]
        if candidates == self._seen:
            return None
        self._seen = candidates
        with lost.snapshot():
            return _find_copy(lost, _fingerprint(lost))


def _fingerprint(lost: Connection) -> str:
    """Identify a file by its inode and all its rows, since inodes are used again."""
    import hashlib

    digest = hashlib.sha256(repr(lost.file_id).encode())
    tables = lost.file_db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for (table,) in tables:
        rows = lost.file_db.execute(f'SELECT * FROM "{table}"')
        while batch := rows.fetchmany(1_000):
            digest.update(msgspec.msgpack.encode(batch))
    return digest.hexdigest()


def _own_path(lost: Connection) -> Path:
    """Return the lost file's path, as the user spelled it if that still leads there."""
    if Path(os.path.realpath(lost.path)) == lost.real_path:
        return lost.path
    return lost.real_path


def _free_path(lost: Connection) -> Path:
    def is_free(path: Path) -> bool:
        if os.path.lexists(os.path.realpath(path)):
            return False
        logs = (sqlite_files.wal_path(path), sqlite_files.journal_path(path))
        return all(lost.owns(file) or not sqlite_files.size_of(file) for file in logs)

    if is_free(_own_path(lost)):
        return _own_path(lost)
    return next(path for path in recovery_paths(lost.path) if is_free(path))


def _candidates(lost: Connection) -> list[Path]:
    """List the files that might be a copy of the lost one, and are safe to open."""
    paths = [_own_path(lost)]
    with suppress(OSError):
        for path in sorted(lost.path.parent.iterdir()):
            if path.name.startswith(f"{lost.path.stem}-recovered") and path.suffix == lost.path.suffix:
                paths.append(path)
    # SQLite would delete the -wal file of an empty one, and would apply ours to any other.
    return [
        path for path in paths if sqlite_files.size_of(path) and not lost.owns(sqlite_files.wal_path(path))
    ]


def _find_copy(lost: Connection, fingerprint: str) -> Path | None:
    for path in _candidates(lost):
        with suppress(sqlite3.Error), closing(sqlite_files.connect(path, "ro")) as db:
            if db.execute("SELECT 1 FROM rescued_from WHERE fingerprint = ?", (fingerprint,)).fetchone():
                return path
    return None


def _write_copy(lost: Connection, fingerprint: str, path: Path, backup_folder: BackupFolder | None) -> None:
    def take_over_name() -> None:
        lost.delete_sidecars()
        if backup_folder and path != _own_path(lost):
            backups.retire(backup_folder(path))

    with sqlite_files.new_database(Path(os.path.realpath(path)), prepare=take_over_name) as db:
        lost.file_db.backup(db)
        sqlite_files.check_pages(db, lost.path)
        db.execute("CREATE TABLE IF NOT EXISTS rescued_from (fingerprint TEXT NOT NULL)")
        db.execute("INSERT INTO rescued_from VALUES (?)", (fingerprint,))
