"""Opening, checking and making SQLite files, and finding the sidecar files that SQLite keeps beside them.

Never open a database or its -shm file except through SQLite while this process is connected to it: closing
any descriptor of a file drops all the POSIX locks that the process has on it.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dented.core import atomic_files
from dented.core.errors import Refusal, StorageTrouble
from dented.core.store import write_lock
from dented.core.store.sqlite_errors import damaged, primary_code

FileId = tuple[int, int]  # device and inode


def connect(path: Path, mode: str) -> sqlite3.Connection:
    """Connect to an existing file. `mode` is that of an SQLite URI, such as ro or rw."""
    db = sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True, isolation_level=None)
    db.execute("PRAGMA wal_autocheckpoint = 0")  # a checkpoint is safe only under our own write lock
    return db


def limit_cache(db: sqlite3.Connection) -> None:
    """Keep few pages in memory, since the system caches the file too. This reads the file's schema."""
    db.execute("PRAGMA cache_size = -256")  # in KB


def copy_to_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None)
    db.backup(copy)
    return copy


def check_pages(db: sqlite3.Connection, path: Path) -> None:
    """Read every page, and refuse the file if one is damaged."""
    verdict = db.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def is_in_wal_mode(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA journal_mode").fetchone()[0] == "wal")


def switch_to_wal_mode(db: sqlite3.Connection, path: Path) -> None:
    """Put a file in WAL mode. If two connections try at once, SQLite turns one away without waiting."""
    deadline = time.monotonic() + write_lock.TIMEOUT
    while not is_in_wal_mode(db):
        try:
            if db.execute("PRAGMA journal_mode = WAL").fetchone()[0] != "wal":
                raise StorageTrouble(f"SQLite cannot share {path} where it is. Move it to a local disk.")
        except sqlite3.OperationalError as error:
            if primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(write_lock.POLL_INTERVAL)


def file_id(path: Path) -> FileId | None:
    """Identify the file that has this name now, if any has."""
    try:
        status = os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino


def wal_path(path: Path) -> Path:
    return Path(f"{os.path.realpath(path)}-wal")


def journal_path(path: Path) -> Path:
    """Return the path of the rollback journal, which a database has only while it is not in WAL mode."""
    return Path(f"{os.path.realpath(path)}-journal")


def sidecars(path: Path) -> tuple[Path, Path]:
    """Return the paths of a database's -wal and -shm files."""
    real = os.path.realpath(path)
    return Path(f"{real}-wal"), Path(f"{real}-shm")


def size_of(file: Path) -> int:
    """Return a file's size in bytes, or 0 if there is no such file."""
    try:
        return file.stat().st_size
    except OSError:
        return 0


def wal_size(path: Path) -> int:
    return size_of(wal_path(path))


def _clear_sidecars(path: Path) -> None:
    """Free a name of an earlier database's sidecars, which SQLite would apply to the new one."""
    for file in (wal_path(path), journal_path(path)):
        if size_of(file):
            raise Refusal(
                f"{file} holds the last actions of an earlier session of that name. "
                "Move it to wherever that session went, or delete it."
            )
    for file in (*sidecars(path), journal_path(path)):
        file.unlink(missing_ok=True)


@contextmanager
def new_database(path: Path, prepare: Callable[[], None] | None = None) -> Iterator[sqlite3.Connection]:
    """Yield an empty database to fill, which then appears at `path` whole and in WAL mode, or not at all.

    `prepare` runs once the name is known to be free, just before the database takes it.
    """

    def take_name() -> None:
        if prepare:
            prepare()
        _clear_sidecars(path)

    with atomic_files.new_file(path, prepare=take_name) as partial:
        try:
            with closing(connect(partial, "rw")) as db:
                # Nobody can see this file yet, and `new_file` syncs it once it is whole.
                db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
                yield db
                db.execute("PRAGMA journal_mode = WAL")
        finally:
            for file in sidecars(partial):
                with suppress(OSError):
                    file.unlink()


@contextmanager
def transaction(db: sqlite3.Connection, begin: str = "BEGIN") -> Iterator[None]:
    """Hold a transaction, which is rolled back unless the caller commits it."""
    db.execute(begin)
    try:
        yield
    finally:
        with suppress(sqlite3.Error):
            db.rollback()
