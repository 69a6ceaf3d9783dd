"""Reads stored events."""

from collections.abc import Callable
from functools import cache
from typing import Any, Union

import msgspec

from dented.core.events import history, public, things, turns
from dented.core.events.base import Event, events_in
from dented.core.rules.interface import Game
from dented.core.state.records import Thing


def event_types(game: Game[Thing]) -> tuple[type[Event], ...]:
    """List every kind of event that a session of this game can hold."""
    return tuple(dict.fromkeys((*events_in(things, turns, history, public), *game.events)))


@cache
def decoder(game: Game[Thing]) -> Callable[[bytes | msgspec.Raw], tuple[Event, ...]]:
    """Give the function that reads a JSON array of this game's events."""
    any_event: Any = Union[event_types(game)]  # noqa: UP007  (`|` cannot join a tuple of types)
    return msgspec.json.Decoder(tuple[any_event, ...]).decode
