"""Automatic copies of a session, for the day that its file is damaged."""

import re
import time
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from dented.core import atomic_files
from dented.core.errors import Refusal
from dented.core.store import sqlite_files
from dented.core.store.integrity_stamp import IntegrityStamp
from dented.core.store.reader import open_reader
from dented.core.store.sqlite_errors import translate_errors

KEPT = 3
_NAME = re.compile(r"(?P<time>[0-9]+)-r(?P<revision>[0-9]+)(-format-(?P<format>[0-9]+))?\.dented")
_SECONDS_BETWEEN = 300
_ACTIONS_BETWEEN = 20


class Backup(Struct, frozen=True, order=True):
    time: int  # in milliseconds
    revision: int
    path: Path
    old_format: int = 0  # set if it was taken before a migration, which keeps it out of the rotation

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.time / 1000))


def existing(folder: Path) -> list[Backup]:
    """List the backups in a folder, newest first."""
    try:
        paths = list(folder.iterdir())
    except OSError:
        return []
    found = []
    for path in paths:
        if match := _NAME.fullmatch(path.name):
            found.append(Backup(int(match["time"]), int(match["revision"]), path, int(match["format"] or 0)))
    return sorted(found, reverse=True)


def usable(folder: Path) -> list[Backup]:
    """List the backups that open, newest first. What damaged a session may have reached its backups."""
    found = []
    for backup in existing(folder):
        with suppress(Refusal), translate_errors(backup.path, "The backup cannot be opened"):
            open_reader(backup.path, IntegrityStamp(backup.path)).db.close()
            found.append(backup)
    return found


def retire(folder: Path) -> None:
    """Set aside the backups of an earlier session, so that its namesake neither offers nor displaces them."""
    found = existing(folder)
    if not found:
        return
    aside = folder.parent / ".earlier" / f"{folder.name}-{found[0].time}"
    with translate_errors(folder, "The backups of an earlier session of that name cannot be set aside"):
        atomic_files.private_folder(aside.parent)
        with suppress(FileNotFoundError):  # someone else has just done it
            folder.rename(aside)


def is_due(folder: Path, revision: int, *, now: bool = False) -> bool:
    """Say if a session needs a backup: after five minutes, or after enough actions.

    A longer session waits for more actions, so that the cost of copying it stays small for each.
    """
    found = existing(folder)
    if not found or revision < found[0].revision:
        return revision > 1
    newest = found[0]
    actions_behind = revision - newest.revision
    if now or abs(time.time() - newest.time / 1000) > _SECONDS_BETWEEN:
        return actions_behind > 0
    return actions_behind >= max(_ACTIONS_BETWEEN, revision // 20)


def copy(source: Path, destination: Path) -> None:
    """Copy a session that may be in use. A damaged one is refused, so it never displaces a good backup."""
    with (
        translate_errors(source, "The session cannot be copied"),
        closing(open_reader(source, stamp=None).db) as original,
        sqlite_files.new_database(destination) as db,
    ):
        sqlite_files.limit_cache(db)
        original.backup(db)
        sqlite_files.check_pages(db, source)


def take(source: Path, folder: Path, revision: int) -> None:
    """Back up a session, and delete all but the newest backups."""
    with suppress(atomic_files.Exists):  # someone else has just taken it
        copy(source, next_path(folder, revision))
    with suppress(OSError):
        rotating = [backup for backup in existing(folder) if not backup.old_format]
        for backup in rotating[KEPT:]:
            _delete(backup.path)
        for partial in list(folder.glob(".*.partial*")):  # left by a process that was killed
            if time.time() - partial.stat().st_mtime > _SECONDS_BETWEEN:
                partial.unlink()


def take_before_migration(source: Path, folder: Path, revision: int, old_format: int) -> None:
    """Take a backup that is kept for good. It replaces only the same one from a migration that failed."""
    earlier = existing(folder)
    copy(source, folder / f"{_next_time(folder)}-r{revision}-format-{old_format}.dented")
    for backup in earlier:
        if backup.revision == revision and backup.old_format == old_format:
            with suppress(OSError):
                _delete(backup.path)


def next_path(folder: Path, revision: int) -> Path:
    return folder / f"{_next_time(folder)}-r{revision}.dented"


def _next_time(folder: Path) -> int:
    """Return the time for a new backup's name. It sorts as the newest even if the clock has been put back."""
    now = time.time_ns() // 1_000_000
    if found := existing(folder):
        return max(now, found[0].time + 1)
    return now


def _delete(path: Path) -> None:
    for file in (path, *sqlite_files.sidecars(path)):
        file.unlink(missing_ok=True)
