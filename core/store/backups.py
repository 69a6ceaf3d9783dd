"""Automatic copies of a session, for the day that its file is damaged."""

import re
import time
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from dented.core import atomic_files
from dented.core.errors import Refusal
from dented.core.store.connection import Connection

KEPT = 3
_NAME = re.compile(r"([0-9]+)-r([0-9]+)\.dented")
_SECONDS = 300
_ACTIONS = 20


class Backup(Struct, frozen=True, order=True):
    time: int  # in milliseconds
    revision: int
    path: Path

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.time / 1000))


def existing(folder: Path) -> list[Backup]:
    """Newest first."""
    try:
        matches = [(path, _NAME.fullmatch(path.name)) for path in folder.iterdir()]
    except OSError:
        return []
    return sorted(
        (Backup(int(match[1]), int(match[2]), path) for path, match in matches if match), reverse=True
    )


def sound(folder: Path) -> list[Backup]:
    """Those that open, newest first. What damaged a session may have reached its backups."""
    found = []
    for backup in existing(folder):
        with suppress(Refusal), atomic_files.trouble(backup.path, ""), closing(Connection(backup.path)):
            found.append(backup)
    return found


def retire(folder: Path) -> None:
    """Set aside the backups of an earlier session, so that its namesake neither offers nor displaces them."""
    if found := existing(folder):
        aside = folder.parent / ".earlier" / f"{folder.name}-{found[0].time}"
        with atomic_files.trouble(
            folder, "The backups of an earlier session of that name cannot be set aside"
        ):
            atomic_files.private_folder(aside.parent)
            with suppress(FileNotFoundError):  # someone else has just done it
                folder.rename(aside)


def is_due(folder: Path, revision: int, *, now: bool = False) -> bool:
    """After five minutes, or after enough actions that copying a long session stays cheap for each."""
    newest = next(iter(existing(folder)), None)
    if newest is None or revision < newest.revision:
        return revision > 1
    behind = revision - newest.revision
    is_old = now or abs(time.time() - newest.time / 1000) > _SECONDS
    return behind >= (1 if is_old else max(_ACTIONS, revision // 20))


def copy(source: Path, destination: Path) -> None:
    """Copy a session that may be in use. A damaged one is refused, so it never displaces a sound backup."""
    with (
        atomic_files.trouble(source, "The session cannot be copied"),
        closing(Connection(source)) as original,
        atomic_files.new_database(destination) as db,
    ):
        original.db.backup(db)
        atomic_files.check_pages(db, source)


def take(source: Path, folder: Path, revision: int) -> None:
    # It sorts as the newest even if the clock has been put back.
    now = max([time.time_ns() // 1_000_000, *(backup.time + 1 for backup in existing(folder))])
    with suppress(atomic_files.Exists):  # someone else has just taken it
        copy(source, folder / f"{now}-r{revision}.dented")
    stale = [backup.path for backup in existing(folder)[KEPT:]]
    with suppress(OSError):
        stale += [
            path for path in folder.glob(".*.partial*") if time.time() - path.stat().st_mtime > _SECONDS
        ]
        for path in stale:
            for file in (path, *atomic_files.companions(path)):
                file.unlink(missing_ok=True)
