"""The connection to a session file: read-only at first, and writable once the disk allows."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dented.core.errors import StorageTrouble
from dented.core.store import reader, sqlite_files
from dented.core.store.integrity_stamp import IntegrityStamp
from dented.core.store.reader import Reader
from dented.core.store.write_lock import WriteLock

WAL_LIMIT = 4_000_000  # in bytes; a write that leaves the WAL larger is followed by a checkpoint
BRIEF_WAIT = 2.0  # seconds to wait for the write lock, where it is safe to go on without it


def _open_writer(path: Path) -> tuple[sqlite3.Connection, WriteLock]:
    db = sqlite_files.connect(path, "rw")
    try:
        db.execute("PRAGMA fullfsync = ON")
        with reader.hot_journal_lock:
            db.execute("PRAGMA application_id").fetchall()  # the first read rolls back a hot journal
        db.execute("PRAGMA synchronous = FULL")
        sqlite_files.switch_to_wal_mode(db, path)
        # SQLite cuts the WAL back to this when it restarts it, so a larger one needs a checkpoint.
        db.execute(f"PRAGMA journal_size_limit = {WAL_LIMIT}")
        db.execute("SELECT 1 FROM session").fetchall()  # a read in WAL mode makes the sidecars
        return db, WriteLock(sqlite_files.wal_path(path))
    except BaseException:
        db.close()
        raise


class Connection:
    """A connection to one session file. Until it is writable, `db` may be a copy in memory."""

    def __init__(self, path: Path, stamp_folder: Path | None = None) -> None:
        self.path = path
        self._stamp = IntegrityStamp(path, stamp_folder)
        self._lock: WriteLock | None = None  # set once `db` is writable
        self._wal = sqlite_files.wal_path(path)
        self._file_ids = {path: sqlite_files.file_id(path)}
        self.db, self._copied_from = reader.open_reader(path, self._stamp)

    def _switch_to(self, source: Reader) -> None:
        self.db.close()
        self.db, self._copied_from = source

    def refresh(self) -> None:
        """Read the file again if `db` is a copy that another writer has put out of date."""
        if self._copied_from and reader.file_version(self.path) != self._copied_from:
            self._check_in_place()
            self._switch_to(reader.open_reader(self.path, self._stamp))

    def allow_writing(self) -> None:
        """Make the connection writable, or raise the disk's error. Reading works either way."""
        self._check_in_place()
        if self._lock:
            return
        if not reader.is_writable(self.path):
            if not self._copied_from:  # while one connection is read-only, so are all others in this process
                version = reader.file_version(self.path)
                self._switch_to(Reader(sqlite_files.copy_to_memory(self.db), version))
            raise PermissionError(errno.EACCES, "it is read-only")
        self.refresh()
        db, self._lock = _open_writer(self.path)
        self._switch_to(Reader(db))
        for file in (self.path, *sqlite_files.sidecars(self.path)):
            self._file_ids[file] = sqlite_files.file_id(file)

    def _check_in_place(self) -> None:
        """Refuse if a file was moved, deleted or replaced, since what is written to it would be lost."""
        for file, file_id in self._file_ids.items():
            if sqlite_files.file_id(file) != file_id:
                raise StorageTrouble(
                    "Not saved, so not done: the session's files were moved, deleted or replaced. "
                    f"Put them back, or quit and open it again. ({self.path})"
                )

    @contextmanager
    def write_transaction(self) -> Iterator[None]:
        """Hold the write lock and a transaction, which is rolled back unless the caller commits it."""
        assert self._lock
        with self._lock.held():
            self._check_in_place()
            self.db.execute("BEGIN IMMEDIATE")
            try:
                yield
            finally:
                with suppress(sqlite3.Error):
                    self.db.rollback()
            with suppress(OSError):
                if self._wal.stat().st_size > WAL_LIMIT:
                    self._checkpoint("PASSIVE")  # overwriting a WAL syncs faster than growing one

    def checkpoint(self) -> bool:
        """Move the latest actions from the WAL into the session file, and say if none are left."""
        if not self._lock:
            return True
        with self._lock.attempt(0) as is_held:
            return is_held and self._checkpoint("TRUNCATE")

    def _checkpoint(self, mode: str) -> bool:
        """Checkpoint without waiting for readers, and say if it finished. The caller holds the write lock."""
        self.db.execute("PRAGMA busy_timeout = 0")
        try:
            with self._stamp.kept():
                was_blocked = self.db.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()[0]
            return not was_blocked
        except (sqlite3.Error, OSError):
            return False
        finally:
            self.db.execute("PRAGMA busy_timeout = 5000")

    def close(self) -> None:
        """Checkpoint and close, under the write lock.

        If another writer keeps the lock, this closes without it. SQLite then makes no checkpoint, since it
        makes one only on closing the last connection.
        """
        lock = self._lock
        self._lock = None
        if not lock:
            self.db.close()
            return
        with closing(lock), lock.attempt(BRIEF_WAIT) as is_held:
            if is_held:
                self._checkpoint("TRUNCATE")
            with self._stamp.kept():
                self.db.close()
