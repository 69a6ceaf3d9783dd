"""Writes what `save` gives to the user's own pack."""

from typing import Any

from dented.core.catalogue import Saving
from dented.core.rules.game import Game


def save(game: Game[Any], saving: Saving) -> str:
    raise NotImplementedError
