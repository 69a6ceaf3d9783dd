"""Opening a session file read-only, so that one which proves damaged or newer is left untouched."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from dented.core.errors import StorageTrouble, Unreadable
from dented.core.store import schema, sqlite_files
from dented.core.store.integrity_stamp import IntegrityStamp
from dented.core.store.sqlite_errors import damaged, primary_code

_SMALLEST_PAGE = 512  # every page size is a multiple of this
_DISK_FAULTS = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL)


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

    SQLite needs room for sidecars even to read a file in WAL mode. Without it, this copies it into memory.
    """
    version = file_version(path)
    if is_writable(path) or sqlite_files.wal_size(path):
        try:
            return Reader(connect_checked(path, stamp))
        except sqlite3.Error as error:
            if primary_code(error) not in _DISK_FAULTS or sqlite_files.wal_size(path):
                raise
    with closing(connect_checked(path, stamp, "ro&immutable=1")) as db:
        copy = sqlite_files.copy_to_memory(db)
    if version.wal_size or file_version(path) != version:  # that read took no lock, and ignored the WAL
        copy.close()
        raise StorageTrouble(f"{path} changed while it was being read. Try again.")
    return Reader(copy, version)


def connect_checked(path: Path, stamp: IntegrityStamp | None, mode: str = "ro") -> sqlite3.Connection:
    """Connect to a file, or refuse it if it is damaged, newer or not a session."""
    status = path.stat()
    if not status.st_size:  # SQLite would delete the -wal file of an empty one
        raise damaged(path, "it is empty")
    db = sqlite_files.connect(path, mode)
    try:
        if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
            raise damaged(path, "it has no session header")
        found = db.execute("PRAGMA user_version").fetchone()[0]
        if found > schema.FORMAT:
            raise Unreadable(
                f"{path} comes from a newer Dented (format {found}; this one reads up to {schema.FORMAT}). "
                "It was left untouched. Upgrade Dented to open it."
            )
        if status.st_size % _SMALLEST_PAGE and not sqlite_files.wal_size(path):
            raise damaged(path, "it is cut short")
        if stamp and not stamp.holds():
            sqlite_files.check_pages(db, path)
            if mode == "ro":
                stamp.record(status)
    except BaseException:
        db.close()
        raise
    return db
