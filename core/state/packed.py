"""Scenery that is kept as it was stored until someone looks at it, in a third of the memory."""

from typing import ClassVar

from msgspec import Struct

from dented.core.state.records import Thing


class PackedThing(Struct, frozen=True, gc=False):
    """A piece of scenery as JSON, with just enough beside it to list it and to find it by name."""

    id: int
    name: str
    scene: int
    stored: bytes

    owner: ClassVar[int] = 0
    listed_after: ClassVar[int] = 0

    @property
    def place(self) -> int:
        return -self.scene

    @property
    def seniority(self) -> tuple[int, ...]:
        return (self.id,)


# A thing, as far as a list of names needs it. `world[listed.id]` gives the whole of it.
Listed = Thing | PackedThing


def packed_if_scenery(thing: Thing, stored: bytes) -> Listed:
    """Pack a thing that is in none of `layer.INDEXES`. Any other is given as it is."""
    if thing.owner or thing.conditions or thing.seats or thing.pc or thing.behind or thing.listed_after:
        return thing
    if thing.takes_turns:
        return thing
    return PackedThing(thing.id, thing.name, thing.scene, stored)
