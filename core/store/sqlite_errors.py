"""Turning the errors of SQLite and the disk into refusals that name a cause and a fix."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from dented.core.errors import NewerFormat, StorageTrouble, Unreadable
from dented.core.store import integrity_stamp
from dented.core.store.write_lock import LockTimeout

NOT_SAVED = "Not saved, so not done"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_BUSY: "another program has kept it locked. Wait for that to finish",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only. Make both writable",
    sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only, full or missing. Make both writable",
}


class FileLost(StorageTrouble):
    """A session's file lost its name during a write, which was rolled back. The next write rescues it."""


def damaged(path: Path, how: object) -> Unreadable:
    """Make the refusal for a damaged file, and see that its next opening checks every page."""
    integrity_stamp.revoke(path)
    return Unreadable(f"{path} is damaged, or is not a Dented session ({how}). It was left untouched.")


def from_newer_version(path: Path, evidence: object) -> NewerFormat:
    """Make the refusal for a file that only a later Dented can read."""
    return NewerFormat(
        f"{path} comes from a newer Dented ({evidence}). It was left untouched. Upgrade Dented to open it."
    )


def primary_code(error: sqlite3.Error) -> int | None:
    """Return SQLite's result code without its extended part, or None if the error is Python's own."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    if code is None:
        return None
    return code & 0xFF


@contextmanager
def translate_errors(path: Path, failure: str) -> Iterator[None]:
    """Turn any fault of the disk or the file into a refusal. `failure` says what could not be done."""
    try:
        yield
    except sqlite3.Error as error:
        code = primary_code(error)
        if code is None or code in _DAMAGE:
            raise damaged(path, error) from None
        cause = _CAUSES.get(code, f"{error}. Check that the disk has room and can be written to")
        raise StorageTrouble(f"{failure}: {cause}, then try again. ({path})") from None
    except LockTimeout:
        raise StorageTrouble(f"{failure}: {_CAUSES[sqlite3.SQLITE_BUSY]}, then try again. ({path})") from None
    except msgspec.ValidationError as error:  # well-formed, but not of our types
        raise from_newer_version(path, error) from None
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise damaged(path, error) from None
    except OSError as error:
        fix = "Check the free space, and the permissions of the file and its folder"
        raise StorageTrouble(f"{failure}: {error.strerror}. {fix}, then try again. ({path})") from None
