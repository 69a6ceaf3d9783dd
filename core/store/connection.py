"""The connection to a session file: read-only at first, and writable once the disk allows."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from dented.core.errors import StorageTrouble, Unreadable
from dented.core.store import backups, reader, schema, sqlite_files
from dented.core.store.integrity_stamp import IntegrityStamp
from dented.core.store.migrations import runner
from dented.core.store.reader import Reader
from dented.core.store.sqlite_errors import NOT_SAVED, FileLost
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
        sqlite_files.limit_cache(db)
        db.execute("SELECT 1 FROM session").fetchall()  # a read in WAL mode makes the sidecars
        return db, WriteLock(sqlite_files.wal_path(path))
    except BaseException:
        db.close()
        raise


class Connection:
    """A connection to one session file.

    `file_db` shows the file in the format that it has, and until it is writable may be a copy in memory.
    `db` always shows it in the present format.
    """

    def __init__(self, path: Path, stamp_folder: Path | None = None) -> None:
        self.path = path
        self.real_path = Path(os.path.realpath(path))
        self._stamp = IntegrityStamp(path, stamp_folder)
        self._lock: WriteLock | None = None  # set once `file_db` is writable
        self._wal = sqlite_files.wal_path(path)
        # Never read: it only keeps the inode from being given to another file while `file_db` is a copy.
        self._inode_holder = sqlite_files.connect(path, "ro&immutable=1")
        self.file_id = sqlite_files.file_id(self.real_path)
        try:
            self.file_db, self._copied_from = reader.open_reader(path, self._stamp)
        except BaseException:
            self._inode_holder.close()
            raise
        self._sidecar_ids = self._identify_sidecars()
        self._migrated: sqlite3.Connection | None = None  # a copy in memory of an older file, made on demand
        self._migrated_from = 0  # the file's `data_version` when that was made
        self._read_format()

    @property
    def db(self) -> sqlite3.Connection:
        if not self.is_outdated:
            return self.file_db
        if not self._migrated:
            self._migrated_from = self._data_version()
            copy = sqlite_files.copy_to_memory(self.file_db)
            runner.upgrade(copy)
            self._migrated = copy
        return self._migrated

    @property
    def is_outdated(self) -> bool:
        return self._format < schema.FORMAT

    def _data_version(self) -> int:
        """Return a number that changes whenever another connection commits."""
        return int(self.file_db.execute("PRAGMA data_version").fetchone()[0])

    def _read_format(self) -> None:
        """Note the file's format, and drop any migrated copy of it."""
        self._format = reader.checked_format(self.file_db, self.path)
        self._drop_migrated()

    def _drop_migrated(self) -> None:
        if self._migrated:
            self._migrated.close()
            self._migrated = None

    def _switch_to(self, source: Reader) -> None:
        self.file_db.close()
        self.file_db, self._copied_from = source
        self._sidecar_ids = self._identify_sidecars()
        self._read_format()

    def refresh(self) -> None:
        """Drop any copy in memory that another writer has put out of date. Call it between transactions."""
        if self._is_copy_stale():
            self._switch_to(reader.open_reader(self.path, self._stamp))
        elif self.is_outdated and (not self._migrated or self._data_version() != self._migrated_from):
            self._read_format()

    def _is_copy_stale(self) -> bool:
        if not self._copied_from or self.has_lost_name():
            return False
        return reader.file_version(self.path) != self._copied_from

    # Files that are moved or deleted

    def _identify_sidecars(self) -> dict[Path, sqlite_files.FileId]:
        """Identify the sidecars that `file_db` has open."""
        found = {}
        if not self._copied_from:
            for file in sqlite_files.sidecars(self.real_path):
                if file_id := sqlite_files.file_id(file):
                    found[file] = file_id
        return found

    def has_lost_name(self) -> bool:
        """Say if the session file was deleted, moved or replaced."""
        return sqlite_files.file_id(self.real_path) != self.file_id

    def owns(self, file: Path) -> bool:
        """Say if a path names one of this connection's sidecars."""
        return file in self._sidecar_ids and sqlite_files.file_id(file) == self._sidecar_ids[file]

    def delete_sidecars(self) -> None:
        """Delete whichever sidecars a lost file left behind. This connection can still read them."""
        for file in self._sidecar_ids:
            if self.owns(file):
                file.unlink(missing_ok=True)

    def check_name(self) -> None:
        """Raise `FileLost` if the session file has lost its name, and would take any write with it."""
        if self.has_lost_name():
            raise FileLost(
                f"{NOT_SAVED}: the session's file was just moved or deleted. Try again. ({self.path})"
            )

    def _check_files(self) -> None:
        """Refuse if the session file or a sidecar has lost its name."""
        # The sidecars come first, so that a folder which goes between the two looks counts as a lost file.
        has_sidecars = all(sqlite_files.file_id(file) == own for file, own in self._sidecar_ids.items())
        self.check_name()
        if self._lock and not has_sidecars:
            raise StorageTrouble(
                f"{NOT_SAVED}: the session's files were moved, deleted or replaced. "
                f"Put them back, or quit and open it again. ({self.path})"
            )

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Hold a read transaction on `file_db`, having given any write in progress time to finish."""
        with ExitStack() as stack:
            if self._lock:
                stack.enter_context(self._lock.attempt(BRIEF_WAIT))
            stack.enter_context(sqlite_files.transaction(self.file_db))
            yield

    # Writing

    def allow_writing(self) -> None:
        """Make the connection writable, or raise the disk's error. Reading works either way."""
        self._check_files()
        if self._lock:
            return
        if not reader.is_writable(self.path):
            if not self._copied_from:  # while one connection is read-only, so are all others in this process
                version = reader.file_version(self.path)
                self._switch_to(Reader(sqlite_files.copy_to_memory(self.file_db), version))
            raise PermissionError(errno.EACCES, "it is read-only")
        self.refresh()
        db, self._lock = _open_writer(self.path)
        self._switch_to(Reader(db))

    @contextmanager
    def write_transaction(self) -> Iterator[None]:
        """Hold the write lock and a transaction, which is rolled back unless the caller commits it."""
        assert self._lock
        with self._lock.held():
            self._check_files()
            with sqlite_files.transaction(self.file_db, "BEGIN IMMEDIATE"):
                yield
            with suppress(OSError):
                if self._wal.stat().st_size > WAL_LIMIT:
                    self._checkpoint("PASSIVE")  # overwriting a WAL syncs faster than growing one

    def migrate(self, backup_folder: Path) -> None:
        """Back up an older file, and bring it to the present format in one transaction."""
        with self.write_transaction():
            self._read_format()
            if not self.is_outdated:  # someone else has just done it
                return
            self._back_up_before_migration(backup_folder)
            runner.upgrade(self.file_db)
            self._check_files()
            self.file_db.execute("COMMIT")
        self._read_format()
        self._reclaim_space()

    def _back_up_before_migration(self, folder: Path) -> None:
        """Take the backup, which also checks every page, whatever the integrity stamp says."""
        revision = self.file_db.execute("SELECT revision FROM session").fetchone()[0]
        try:
            backups.take_before_migration(self.path, folder, revision, self._format)
        except Unreadable:
            raise
        except StorageTrouble as error:
            raise StorageTrouble(
                f"{NOT_SAVED}: this session is of an older format, and needs a backup in {folder} "
                f"before it is upgraded. {error}"
            ) from None

    def _reclaim_space(self) -> None:
        """Shrink a file that is over a quarter empty. VACUUM is a transaction, so a failure costs nothing."""
        assert self._lock
        with self._lock.attempt(BRIEF_WAIT) as is_held, suppress(sqlite3.Error, StorageTrouble):
            if not is_held:
                return
            self._check_files()
            free_pages = self.file_db.execute("PRAGMA freelist_count").fetchone()[0]
            pages = self.file_db.execute("PRAGMA page_count").fetchone()[0]
            if free_pages > pages / 4:
                self.file_db.execute("VACUUM")
            self._checkpoint("TRUNCATE")

    def checkpoint(self) -> bool:
        """Move the latest actions from the WAL into the session file, and say if none are left."""
        if not self._lock:
            return True
        with self._lock.attempt(0) as is_held:
            return is_held and self._checkpoint("TRUNCATE")

    def _checkpoint(self, mode: str) -> bool:
        """Checkpoint without waiting for readers, and say if it finished. The caller holds the write lock."""
        if self.has_lost_name():
            return False
        self.file_db.execute("PRAGMA busy_timeout = 0")
        try:
            with self._stamp.kept():
                was_blocked = self.file_db.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()[0]
            return not was_blocked
        except (sqlite3.Error, OSError):
            return False
        finally:
            self.file_db.execute("PRAGMA busy_timeout = 5000")

    def close(self) -> None:
        """Checkpoint and close, under the write lock.

        If another writer keeps the lock, this closes without it. SQLite then makes no checkpoint, since it
        makes one only on closing the last connection, and never to a file that has lost its name.
        """
        self._drop_migrated()
        self._inode_holder.close()
        lock = self._lock
        self._lock = None
        if not lock:
            self.file_db.close()
            return
        with closing(lock), lock.attempt(BRIEF_WAIT) as is_held:
            if is_held:
                self._checkpoint("TRUNCATE")
            with self._stamp.kept():
                self.file_db.close()
