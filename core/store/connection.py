"""The connection to a session file: read-only at first, and writable once the disk allows."""

import errno
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from dented.core.errors import StorageTrouble
from dented.core.store import reader, sqlite_files
from dented.core.store.integrity_stamp import IntegrityStamp
from dented.core.store.reader import Reader
from dented.core.store.sqlite_errors import primary_code

_LOCK_TIMEOUT = 10.0


class Connection:
    """A connection to one session file. While the disk is full or read-only, `db` may be a copy in memory."""

    def __init__(self, path: Path, stamp_folder: Path | None = None) -> None:
        self.path = path
        self._stamp = IntegrityStamp(path, stamp_folder)
        self.can_write = False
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
        if self.can_write:
            return
        if not reader.is_writable(self.path):
            if not self._copied_from:  # while one connection is read-only, so are all others in this process
                version = reader.file_version(self.path)
                self._switch_to(Reader(sqlite_files.copy_to_memory(self.db), version))
            raise PermissionError(errno.EACCES, "it is read-only")
        if self._copied_from:
            self._switch_to(Reader(reader.connect_checked(self.path, self._stamp)))
        db = sqlite_files.connect(self.path, "rw")
        db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; SELECT 1 FROM session")
        self._switch_to(Reader(db))
        for file in (self.path, *sqlite_files.sidecars(self.path)):
            self._file_ids[file] = sqlite_files.file_id(file)
        self.can_write = True

    def _check_in_place(self) -> None:
        """Refuse if a file was moved, deleted or replaced, since what is written to it would be lost."""
        for file, file_id in self._file_ids.items():
            if sqlite_files.file_id(file) != file_id:
                raise StorageTrouble(
                    "Not saved, so not done: the session's files were moved, deleted or replaced. "
                    f"Put them back, or quit and open it again. ({self.path})"
                )

    def begin(self) -> None:
        """Begin a write transaction. It polls, as SQLite's backoff lets a busy script starve a dashboard."""
        deadline = time.monotonic() + _LOCK_TIMEOUT
        while True:
            try:
                self._execute_without_waiting("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.0005)

    def _execute_without_waiting(self, statement: str) -> list[tuple[int, ...]]:
        self.db.execute("PRAGMA busy_timeout = 0")
        try:
            return self.db.execute(statement).fetchall()
        finally:
            self.db.execute("PRAGMA busy_timeout = 5000")

    def checkpoint(self) -> bool:
        """Move the latest actions from the WAL into the session file, and say if none are left."""
        if not self.can_write:
            return True
        with suppress(sqlite3.Error), self._stamp.kept():
            was_blocked = self._execute_without_waiting("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]
            return not was_blocked
        return False

    def close(self) -> None:
        self.checkpoint()
        with self._stamp.kept():
            self.db.close()
