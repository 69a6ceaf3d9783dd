"""The refusal of a verb none of whose targets has what it works on."""

from collections.abc import Sequence

from dented.core.errors import Refusal
from dented.core.state.records import T
from dented.core.state.world import World
from dented.core.text import listed


def none_has(world: World[T], things: Sequence[T], what: str) -> Refusal:
    """Make a refusal such as `Ilse and Moss have no supply die.`"""
    names = listed(map(world.label, things), "and", most=4)
    return Refusal(f"{names} {'has' if len(things) == 1 else 'have'} no {what}.")
