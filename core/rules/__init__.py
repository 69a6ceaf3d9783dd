"""The games. Each folder here is one, and exports it as `GAME`."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from dented.core.option_types import choice

if TYPE_CHECKING:
    from dented.core.rules.interface import Game


def game_ids() -> list[str]:
    return sorted(entry.name for entry in os.scandir(__path__[0]) if entry.name.isalnum() and entry.is_dir())


def load_game(name: object) -> "Game[Any]":
    game: Game[Any] = import_module(f"{__name__}.{choice('rules', game_ids()).read(name)}").GAME
    return game
