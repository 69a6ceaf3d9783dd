"""Finds the games. Each is a folder beside this file, whose `game.py` has a `GAME`."""

import os
from importlib import import_module

from dented.core.option_types import choice
from dented.core.rules.interface import Game
from dented.core.state.records import Thing


def game_ids() -> list[str]:
    """List the id of every game."""
    entries = os.scandir(os.path.dirname(__file__))
    return sorted(entry.name for entry in entries if entry.name.isalnum() and entry.is_dir())


def load_game(name: object) -> Game[Thing]:
    """Import a game by its id. Outside its own folder, its things are only known as `Thing`."""
    game_id = choice("rules", game_ids()).read(name)
    game: Game[Thing] = import_module(f"{__package__}.{game_id}.game").GAME
    return game
