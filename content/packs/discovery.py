"""Finds the built-in packs and the installed ones."""

import os
from pathlib import Path

from dented.content import paths
from dented.content.packs import cache
from dented.content.packs.model import BUILT_IN, Pack, Problem
from dented.core.rules.games import game_ids
from dented.core.text import clean

# While the pack `NAME` is being replaced, its old version is at `.NAME.previous`.
PREVIOUS_SUFFIX = ".previous"


def built_in(rules: str) -> Pack:
    """Load a game's built-in pack."""
    return cache.load(BUILT_IN / f"{rules}.toml")


def installed() -> list[Pack]:
    """Load every pack in the user's folder, of any game, broken ones included.

    A pack whose id is already in use gains a problem that says so.
    """
    packs = [cache.load(path) for path in installed_paths()]
    id_owners = dict.fromkeys(game_ids(), "a built-in pack")
    for pack in packs:
        if pack.problems:
            continue
        file_name = clean(Path(pack.path).name)
        if pack.id in id_owners:
            message = f"It is also the id of {id_owners[pack.id]}. Change it."
            pack.problems.append(Problem(file_name, message, "pack", "id"))
        elif pack.id:
            id_owners[pack.id] = file_name
    return packs


def installed_paths() -> list[Path]:
    """List the file or folder of each installed pack, in order of name."""
    try:
        present = set(paths.packs().iterdir())
    except OSError:
        return []
    return sorted(path for path in present if _is_installed_pack(path, present))


def _is_installed_pack(path: Path, present: set[Path]) -> bool:
    if path.name.startswith("."):
        is_awaiting_replacement = path.suffix == PREVIOUS_SUFFIX and replacement_path(path) not in present
        if not is_awaiting_replacement:
            return False
    return path.suffix.lower() == ".toml" or os.path.isdir(path)


def previous_path(path: Path) -> Path:
    """Return `.NAME.previous` for `NAME`."""
    return path.with_name(f".{path.name}{PREVIOUS_SUFFIX}")


def replacement_path(previous: Path) -> Path:
    """Return `NAME` for `.NAME.previous`."""
    return previous.with_name(previous.stem.removeprefix("."))
