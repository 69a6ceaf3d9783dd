"""Automatic copies of a session, for the day that its file is damaged."""

import re
import time
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from dented.core.store import files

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
    matches = ((path, _NAME.fullmatch(path.name)) for path in folder.glob("*.dented"))
    return sorted(
        (Backup(int(match[1]), int(match[2]), path) for path, match in matches if match), reverse=True
    )


def is_due(folder: Path, revision: int, *, now: bool = False) -> bool:
    """After five minutes, or after enough actions that copying a long session stays cheap for each."""
    newest = next(iter(existing(folder)), None)
    if newest is None or revision < newest.revision:
        return revision > 1
    behind = revision - newest.revision
    is_old = now or time.time() - newest.time / 1000 > _SECONDS
    return behind >= (1 if is_old else max(_ACTIONS, revision // 20))


def copy(source: Path, destination: Path) -> None:
    """Copy a session that may be in use. A damaged one is refused, so it never displaces a sound backup."""
    with (
        files.trouble(source, "The session cannot be copied"),
        closing(files.open_checked(source)) as original,
        files.new_database(destination) as db,
    ):
        original.backup(db)
        files.check_pages(db, source)


def take(source: Path, folder: Path, revision: int) -> None:
    copy(source, folder / f"{time.time_ns() // 1_000_000}-r{revision}.dented")
    stale = [backup.path for backup in existing(folder)[KEPT:]]
    with suppress(OSError):
        stale += [
            path for path in folder.glob(".*.partial*") if time.time() - path.stat().st_mtime > _SECONDS
        ]
        for path in stale:
            for suffix in ("", "-wal", "-shm"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
