"""Making and opening session files, and putting the disk's complaints into words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from dented.core.errors import Refusal, StorageTrouble, Unreadable
from dented.core.store.schema import APPLICATION_ID, FORMAT

# A check reads every page, so larger files get theirs when they are backed up.
_CHECKED_ON_OPENING = 2_000_000
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, None)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_BUSY: "another program has kept it locked. Wait for that to finish",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only. Make both writable",
    sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only, full or missing. Make both writable",
}


def damaged(path: Path, how: object) -> Unreadable:
    return Unreadable(f"{path} is damaged, or is not a Dented session ({how}). It was left untouched.")


@contextmanager
def trouble(path: Path, doing: str) -> Iterator[None]:
    """Turn any fault of the disk or the file into a refusal that names it."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", None)
        if (code := code and code & 0xFF) in _DAMAGE:
            raise damaged(path, error) from None
        cause = _CAUSES.get(code, f"{error}. Check that the disk has room and can be written to")
        raise StorageTrouble(f"{doing}: {cause}, then try again. ({path})") from None
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise damaged(path, error) from None
    except OSError as error:
        fix = "Check the folder's permissions and free space"
        raise StorageTrouble(f"{doing}: {error.strerror}. {fix}, then try again. ({path})") from None


def connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True, isolation_level=None)


def check_pages(db: sqlite3.Connection, path: Path) -> None:
    if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def open_checked(path: Path) -> sqlite3.Connection:
    """A read-only connection, which cannot alter a file that turns out to be damaged or newer."""
    size = path.stat().st_size
    db = connect(path, "ro")
    try:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise damaged(path, "it has no session header")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise Unreadable(
                f"{path} comes from a newer Dented (format {version}; this one reads up to {FORMAT}). "
                "It was left untouched. Upgrade Dented to open it."
            )
        if size < _CHECKED_ON_OPENING:
            check_pages(db, path)
    except BaseException:
        db.close()
        raise
    return db


def private_folder(folder: Path) -> None:
    """Make a folder, and any above it, for the owner alone."""
    if not folder.is_dir():
        private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Exists(Refusal):
    """A file is already there."""


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A private file to fill. It appears at `path` whole or not at all."""
    private_folder(path.parent)
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    partial.touch(mode=0o600, exist_ok=False)
    try:
        yield partial
        sync(partial)
        try:
            (os.replace if overwrite else os.link)(partial, path)
        except FileExistsError:
            raise Exists(f"{path} already exists. Choose another name.") from None
        sync(path.parent)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    with new_file(path) as partial, closing(connect(partial, "rw")) as db:
        # Nobody can see this file yet, and `new_file` syncs it once it is whole.
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        yield db
        db.execute("PRAGMA journal_mode = WAL")
