"""The connection to a session file: checked before it can write, and able to wait out a bad disk."""

import errno
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from dented.core import atomic_files
from dented.core.errors import StorageTrouble, Unreadable
from dented.core.store import integrity_stamp
from dented.core.store.schema import APPLICATION_ID, FORMAT

_PATIENCE = 10.0
_BLOCK = 512  # every page size is a multiple of this
_DISK_FAULTS = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL)


def _checked(path: Path, mode: str = "ro") -> sqlite3.Connection:
    """A read-only connection, which cannot alter a file that turns out to be damaged or newer."""
    status = path.stat()
    if not status.st_size:  # SQLite would delete the -wal file of an empty one
        raise atomic_files.damaged(path, "it is empty")
    db = atomic_files.connect(path, mode)
    try:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise atomic_files.damaged(path, "it has no session header")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise Unreadable(
                f"{path} comes from a newer Dented (format {version}; this one reads up to {FORMAT}). "
                "It was left untouched. Upgrade Dented to open it."
            )
        if status.st_size % _BLOCK and not atomic_files.unfolded(path):
            raise atomic_files.damaged(path, "it is cut short")
        if not integrity_stamp.holds(path):
            atomic_files.check_pages(db, path)
            if mode == "ro":
                integrity_stamp.put(path, status)
    except BaseException:
        db.close()
        raise
    return db


def _copy(db: sqlite3.Connection) -> sqlite3.Connection:
    """Trade a connection for a copy in memory."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    with closing(db):
        db.backup(copy)
    return copy


def _stamp(path: Path) -> tuple[int, ...]:
    """Changes whenever anyone saves anything."""
    status = path.stat()
    return status.st_size, status.st_mtime_ns, atomic_files.unfolded(path)


def _identity(*paths: Path) -> list[tuple[int, int]]:
    return [(status.st_dev, status.st_ino) for status in map(os.stat, paths)]


def _is_writable(path: Path) -> bool:
    """The files beside a session take its permissions when they are made, so they follow it here."""
    if not os.access(path, os.W_OK):
        return False
    for file in atomic_files.companions(path):
        if file.exists() and not os.access(file, os.W_OK):
            with suppress(OSError):
                file.chmod(path.stat().st_mode & 0o666)
            if file.exists() and not os.access(file, os.W_OK):
                return False
    return True


class Connection:
    """SQLite cannot even read a shared file without room beside it. Until there is some, `db` is a copy."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.can_write = False
        self._files: tuple[Path, ...] = (path,)
        self._identity = _identity(path)
        self._copied: tuple[int, ...] = ()  # the file's stamp, while `db` is a copy in memory
        self.db = self._reader()

    def _reader(self) -> sqlite3.Connection:
        path, stamp = self.path, _stamp(self.path)
        if _is_writable(path) or atomic_files.unfolded(path):
            try:
                db, self._copied = _checked(path), ()
                return db
            except sqlite3.Error as error:
                if atomic_files.code_of(error) not in _DISK_FAULTS or atomic_files.unfolded(path):
                    raise
        copy = _copy(_checked(path, "ro&immutable=1"))
        if stamp[-1] or _stamp(path) != stamp:  # that read took no lock, and passed over the -wal file
            copy.close()
            raise StorageTrouble(f"{path} changed while it was being read. Try again.")
        self._copied = stamp
        return copy

    def _use(self, db: sqlite3.Connection) -> None:
        self.db.close()
        self.db = db

    def follow(self) -> None:
        """Leave a copy that someone else's writing has put out of date."""
        if self._copied and _stamp(self.path) != self._copied:
            self._check_place()
            self._use(self._reader())

    def allow_writing(self) -> None:
        """Raises the disk's complaint if it is still in the way. Reading works either way."""
        self._check_place()
        if self.can_write:
            return
        if not _is_writable(self.path):
            if not self._copied:  # while one connection is read-only, so are all others in this process
                self._copied, self.db = _stamp(self.path), _copy(self.db)
            raise PermissionError(errno.EACCES, "it is read-only")
        if self._copied:
            self._use(_checked(self.path))
            self._copied = ()
        db = atomic_files.connect(self.path, "rw")
        db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; SELECT 1 FROM session")
        self._use(db)
        self._files = (self.path, *atomic_files.companions(self.path))
        self._identity, self.can_write = _identity(*self._files), True

    def _check_place(self) -> None:
        """Whatever is written to a file that has lost its name is lost with it."""
        with suppress(FileNotFoundError):
            if _identity(*self._files) == self._identity:
                return
        raise StorageTrouble(
            f"Not saved, so not done: the session's files were moved, deleted or replaced. "
            f"Put them back, or quit and open it again. ({self.path})"
        )

    def begin(self) -> None:
        """Take the one writer's place. SQLite's own waiting would let a busy script starve a dashboard."""
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                self._at_once("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if atomic_files.code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.0005)

    def _at_once(self, statement: str) -> list[tuple[int, ...]]:
        self.db.execute("PRAGMA busy_timeout = 0")
        try:
            return self.db.execute(statement).fetchall()
        finally:
            self.db.execute("PRAGMA busy_timeout = 5000")

    def checkpoint(self) -> bool:
        """Move the latest actions from the -wal file into the session file, and say if none are left."""
        if not self.can_write:
            return True
        with suppress(sqlite3.Error), integrity_stamp.kept(self.path):
            return not self._at_once("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]
        return False

    def close(self) -> None:
        self.checkpoint()
        with integrity_stamp.kept(self.path):
            self.db.close()
