"""Making files that appear whole and private, and putting the disk's complaints into words."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from dented.core.errors import Refusal, StorageTrouble, Unreadable
from dented.core.store import integrity_stamp

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_BUSY: "another program has kept it locked. Wait for that to finish",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only. Make both writable",
    sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only, full or missing. Make both writable",
}


def damaged(path: Path, how: object) -> Unreadable:
    integrity_stamp.remove(path)
    return Unreadable(f"{path} is damaged, or is not a Dented session ({how}). It was left untouched.")


def code_of(error: sqlite3.Error) -> int | None:
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


@contextmanager
def trouble(path: Path, doing: str) -> Iterator[None]:
    """Turn any fault of the disk or the file into a refusal that names it."""
    try:
        yield
    except sqlite3.Error as error:
        if (code := code_of(error)) is None or code in _DAMAGE:
            raise damaged(path, error) from None
        cause = _CAUSES.get(code, f"{error}. Check that the disk has room and can be written to")
        raise StorageTrouble(f"{doing}: {cause}, then try again. ({path})") from None
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise damaged(path, error) from None
    except OSError as error:
        fix = "Check the free space, and the permissions of the file and its folder"
        raise StorageTrouble(f"{doing}: {error.strerror}. {fix}, then try again. ({path})") from None


def connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True, isolation_level=None)


def check_pages(db: sqlite3.Connection, path: Path) -> None:
    if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def companions(path: Path) -> tuple[Path, Path]:
    """The -wal and -shm files that SQLite keeps beside a session."""
    real = os.path.realpath(path)
    return Path(f"{real}-wal"), Path(f"{real}-shm")


def unfolded(path: Path) -> int:
    """How many bytes of a session lie in its -wal file."""
    with suppress(OSError):
        return companions(path)[0].stat().st_size
    return 0


def private_folder(folder: Path) -> None:
    """Make a folder, and any above it, for the owner alone."""
    if not folder.is_dir():
        private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        _allow(folder, 0o700)


def _allow(path: Path, mode: int) -> None:
    """Give back what a umask took from the owner, on a file system that has permissions."""
    with suppress(OSError):
        path.chmod(mode)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def sync(path: Path) -> None:
    with _opened(path) as descriptor:
        os.fsync(descriptor)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    with _opened(folder) as descriptor:
        with suppress(OSError):  # not every file system can lock a folder
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


class Exists(Refusal):
    """A file is already there."""


def _clear_companions(path: Path) -> None:
    """SQLite would take an earlier session's -wal file for part of the new one."""
    if unfolded(path):
        raise Refusal(
            f"{path}-wal holds the last actions of an earlier session of that name. "
            "Move it to wherever that session went, or delete it."
        )
    for file in companions(path):
        file.unlink(missing_ok=True)


def _publish(partial: Path, path: Path) -> None:
    """Give a file a name that is free. The caller holds the folder's lock."""
    taken = Exists(f"{path} already exists. Choose another name.")
    if os.path.lexists(path):
        raise taken
    _clear_companions(path)
    try:
        os.link(partial, path)
    except FileExistsError:
        raise taken from None
    except OSError:  # a file system without hard links, as on a memory stick
        os.rename(partial, path)


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A private file to fill. It appears at `path` whole or not at all."""
    private_folder(path.parent)
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    partial.touch(mode=0o600, exist_ok=False)
    try:
        _allow(partial, 0o600)
        yield partial
        sync(partial)
        if overwrite:
            os.replace(partial, path)
        else:
            with _locked(path.parent):
                _publish(partial, path)
        with suppress(OSError):  # not every file system can sync a folder
            sync(path.parent)
    finally:
        for file_left in (partial, *companions(partial)):
            with suppress(OSError):
                file_left.unlink()


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    with new_file(path) as partial, closing(connect(partial, "rw")) as db:
        # Nobody can see this file yet, and `new_file` syncs it once it is whole.
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        yield db
        db.execute("PRAGMA journal_mode = WAL")
