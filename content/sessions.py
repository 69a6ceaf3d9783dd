"""From what a user calls a session to its file, its backups and an open store."""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

from dented.content import paths
from dented.core.atomic_files import Exists, check_name
from dented.core.errors import Refusal, Unreadable
from dented.core.platform_calls import shell_line
from dented.core.rules.games import game_ids, load_game
from dented.core.spelling import nearest
from dented.core.state.records import Thing
from dented.core.state.world import World
from dented.core.store import backups
from dented.core.store import store as database
from dented.core.store.log import WholeLog
from dented.core.store.rescue import recovery_paths
from dented.core.store.store import Store
from dented.core.text import checked_name, cited, clean, listed

SUFFIX = ".dented"
_LONGEST_NAME = 200  # in bytes, which leaves room for SQLite's own suffixes


def path_of(session: str) -> Path:
    """Find a session's file. A word with a slash or a database's suffix is a path; others are names."""
    if "/" in session or os.sep in session or re.search(r"\.(dented|db|sqlite3?)$", session, re.IGNORECASE):
        path = Path(os.path.expanduser(session)).absolute()
        check_name(path.name)
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file. Give a session's name, or the path of its file.")
        return path
    name = checked_name(session)
    if name != session.strip() or name.startswith(".") or len(name.encode()) > _LONGEST_NAME:
        raise Refusal(f"{cited(session)} cannot name a session. Use a short, plain name, such as friday.")
    check_name(name)
    # The folder is listed, since on Windows and macOS a file exists in every letter case.
    namesakes = [
        path for path in paths.sessions().glob(f"*{SUFFIX}") if path.stem.casefold() == name.casefold()
    ]
    exact = [path for path in namesakes if path.stem == name]
    return max(exact or namesakes, key=last_written, default=paths.sessions() / f"{name}{SUFFIX}")


def saved() -> list[Path]:
    """List the named sessions, last played first."""
    return sorted(paths.sessions().glob(f"*{SUFFIX}"), key=last_written, reverse=True)


def last_written(path: Path) -> float:
    """Return when a session was last saved to, or 0 if that is unknown."""
    times = [0.0]
    for file in (path, Path(f"{path}-wal")):
        with suppress(OSError):
            status = file.stat()
            if status.st_size:
                times.append(status.st_mtime)
    return max(times)


def name_of(path: Path) -> str:
    """Return what a user types for this session: its name, or else its path."""
    if path.parent == paths.sessions():
        return clean(path.stem)
    return clean(str(path))


def backup_folder(path: Path) -> Path:
    """Return the folder for a session's backups, which is the same however its path is spelled."""
    path = Path(os.path.realpath(path.parent)) / os.path.normcase(path.name)
    if path.parent == Path(os.path.realpath(paths.sessions())) and path.suffix == SUFFIX:
        return paths.backups() / path.stem
    return paths.backups() / f"{path.stem[:50]}-{zlib.crc32(bytes(path)):08x}"


def back_up(path: Path, revision: int, *, now: bool = False) -> None:
    """Take a backup if one is due, or with `now` if anything has changed since the last."""
    folder = backup_folder(path)
    if backups.is_due(folder, revision, now=now):
        backups.take(path, folder, revision)


def recovery_path(path: Path) -> Path:
    """Return the first free path of NAME-recovered, NAME-recovered-2 and so on."""
    return next(candidate for candidate in recovery_paths(path) if not candidate.exists())


def open_store(path: Path, *, writable: bool = True, load: bool = True, offer: bool = True) -> Store:
    """Open a session. With `offer`, a refusal suggests a similar name or a backup."""
    if not path.exists():
        raise _no_such_session(path, offer=offer)
    try:
        return Store.open(
            path,
            writable=writable,
            load=load,
            stamp_folder=paths.integrity_stamps(),
            backup_folder=backup_folder,
        )
    except Unreadable as refusal:
        if offer:
            refusal.reason += backup_offer(path)
        raise


def _no_such_session(path: Path, *, offer: bool) -> Refusal:
    hint = "'dented play NAME' starts one."
    if offer:
        if guess := nearest(path.stem, [other.stem for other in saved()]):
            hint = f"Did you mean {cited(guess)}?"
        hint += backup_offer(path)
    return Refusal(f"There is no session {cited(name_of(path))}. {hint}")


def backup_offer(path: Path) -> str:
    """Return the lines that tell how to restore a session's newest usable backup, if it has one."""
    found = backups.usable(backup_folder(path))
    if not found:
        return ""
    destination = recovery_path(path) if path.exists() else path
    command = shell_line(["dented", "restore", str(found[0].path), name_of(destination)])
    return f"\nThere is a backup from {found[0].when}. To carry on from it, run:\n  {command}"


def create(
    path: Path, rules: str, world: World[Thing] | None = None, history: WholeLog | None = None
) -> None:
    """Make a session, and set aside the backups of any earlier one of that name."""
    if not path.exists():
        backups.retire(backup_folder(path))
    database.create(path, rules, world, history)


def start_or_open(path: Path, rules: str | None = None, *, offer: bool = True) -> Store:
    """Open a session, or start it if `rules` says which game."""
    if not path.exists():
        if not rules:
            choices = listed(f"--rules {game}" for game in game_ids())
            missing = f"There is no session {cited(name_of(path))} yet. To start it, add {choices}."
            raise Refusal(missing + backup_offer(path))
        with suppress(Exists):  # someone else has just made it
            create(path, load_game(rules).id)
    store = open_store(path, offer=offer)
    if rules and rules != store.game.id:
        store.close()
        raise Refusal(
            f"{name_of(path)} plays {store.game.id}, not {rules}. Leave out --rules, or use a new name."
        )
    return store
