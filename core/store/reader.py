"""Opening a session file read-only, so that one which proves damaged or newer is left untouched."""

import os
import sqlite3
from _thread import allocate_lock  # `threading` takes a millisecond to import
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from dented.core.errors import StorageTrouble
from dented.core.store import schema, sqlite_files
from dented.core.store.integrity_stamp import IntegrityStamp
from dented.core.store.sqlite_errors import damaged, from_newer_version, primary_code

_SMALLEST_PAGE = 512  # every page size is a multiple of this
_DISK_FAULTS = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL)
_ATTEMPTS = 5

# Held while a thread copies a session file without SQLite, which drops this process's locks on it, and while
# one rolls back a hot journal. Until that is rolled back, no connection has a lock to lose.
hot_journal_lock = allocate_lock()


class FileVersion(NamedTuple):
    """What changes about a session's files whenever anyone saves anything."""

    size: int
    modified: int
    wal_size: int


class Reader(NamedTuple):
    db: sqlite3.Connection
    copied_from: FileVersion | None = None  # set if `db` is a copy in memory, and not the file itself


def file_version(path: Path) -> FileVersion:
    status = path.stat()
    return FileVersion(status.st_size, status.st_mtime_ns, sqlite_files.wal_size(path))


def is_writable(path: Path) -> bool:
    """Say if a session and its sidecars can be written.

    Sidecars take the session's permissions when they are made, so any that lag behind are given them again.
    """
    if not os.access(path, os.W_OK):
        return False
    for file in sqlite_files.sidecars(path):
        if file.exists() and not os.access(file, os.W_OK):
            with suppress(OSError):
                file.chmod(path.stat().st_mode & 0o666)
            if file.exists() and not os.access(file, os.W_OK):
                return False
    return True


def open_reader(path: Path, stamp: IntegrityStamp | None) -> Reader:
    """Check a session file and connect to it. With no `stamp`, checking its pages is left to the caller.

    The result is a copy in memory if the file is not in WAL mode, or there is no room for its sidecars.
    """
    for _ in range(_ATTEMPTS):
        if opened := _try_to_open(path, stamp):
            return opened
    raise StorageTrouble(f"{path} changed while it was being read. Try again.")


def _try_to_open(path: Path, stamp: IntegrityStamp | None) -> Reader | None:
    """Return None if the file had to be copied without a lock, and changed meanwhile."""
    version = file_version(path)
    if is_writable(path) or version.wal_size or sqlite_files.journal_path(path).exists():
        try:
            return _open_with_locks(path, stamp, version)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_READONLY_ROLLBACK:
                return _copy_rolled_back(path, version)
            if primary_code(error) not in _DISK_FAULTS or sqlite_files.wal_size(path):
                raise
    with closing(_connect_checked(path, stamp, "ro&immutable=1")) as db:
        copy = sqlite_files.copy_to_memory(db)
    if version.wal_size or file_version(path) != version:  # that read took no lock, and ignored the WAL
        copy.close()
        return None
    return Reader(copy, version)


def _open_with_locks(path: Path, stamp: IntegrityStamp | None, version: FileVersion) -> Reader:
    db = _connect_checked(path, stamp, "ro")
    if sqlite_files.is_in_wal_mode(db):
        return Reader(db)
    # Otherwise SQLite looks for sidecars by name at every read, and might find those of another file.
    with closing(db):
        return Reader(sqlite_files.copy_to_memory(db), version)


def _copy_rolled_back(path: Path, version: FileVersion) -> Reader | None:
    """Read a file that has a hot journal, by rolling back a temporary copy of the two."""
    import shutil
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / "session"
        with hot_journal_lock:
            try:
                shutil.copyfile(sqlite_files.journal_path(path), sqlite_files.journal_path(scratch))
            except FileNotFoundError:  # someone else has just rolled it back
                return None
            shutil.copyfile(path, scratch)
        if file_version(path) != version:
            return None
        with closing(sqlite_files.connect(scratch, "rw")) as db:
            _check_header(db, path)
            sqlite_files.check_pages(db, path)
            return Reader(sqlite_files.copy_to_memory(db), version)


def _connect_checked(path: Path, stamp: IntegrityStamp | None, mode: str) -> sqlite3.Connection:
    """Connect to a file, or refuse it if it is damaged, newer or not a session."""
    status = path.stat()
    if not status.st_size:  # SQLite would delete the -wal file of an empty one
        raise damaged(path, "it is empty")
    db = sqlite_files.connect(path, mode)
    try:
        _check_header(db, path)
        if status.st_size % _SMALLEST_PAGE and not sqlite_files.wal_size(path):
            raise damaged(path, "it is cut short")
        sqlite_files.limit_cache(db)
        if stamp and not stamp.holds():
            sqlite_files.check_pages(db, path)
            if mode == "ro":
                stamp.record(status)
    except BaseException:
        db.close()
        raise
    return db


def _check_header(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        raise damaged(path, "it has no session header")
    checked_format(db, path)


def checked_format(db: sqlite3.Connection, path: Path) -> int:
    """Return a session's format number, or refuse a session that is newer than this Dented."""
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found < 1:
        raise damaged(path, "it has no format number")
    if found > schema.FORMAT:
        raise from_newer_version(path, f"format {found}; this one reads up to {schema.FORMAT}")
    return found
