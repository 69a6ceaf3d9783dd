"""Numbering of copies. A number is never reused in a scene, and each owner's gear counts apart."""

import re
from typing import Any, cast

from dented.core.state.records import Counter, Thing
from dented.core.state.world import World
from dented.core.text import normalize

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,6})")


def split(name: str) -> tuple[str, int]:
    """`Crate 3` gives Crate and 3; a name with no number gives 0."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 0)


def is_taken(world: World[Any], place: int, name: str, but: int = 0) -> bool:
    return any(thing.place == place and thing.id != but for thing in world.find("name", normalize(name)))


def _key(place: int, base: str) -> str:
    return f"count {place} {normalize(base)}"


def _last(world: World[Any], place: int, base: str) -> int:
    counter = cast(Counter | None, world.read(_key(place, base)))
    return counter.last if counter else 0


def reserve(world: World[Any], place: int, name: str) -> str:
    base, number = split(name)
    if number > _last(world, place, base):
        world.write(_key(place, base), Counter(number))
    return name


def numbered(world: World[Any], place: int, base: str, at_least: int = 1) -> str:
    number = max(at_least, _last(world, place, base) + 1)
    if number == 1 and is_taken(world, place, base):
        number = 2
    while is_taken(world, place, f"{base} {number}"):
        number += 1
    return reserve(world, place, f"{base} {number}")


def retire(world: World[Any], thing: Thing) -> None:
    """Its number stays its own, even if someone asks for it by name."""
    if split(thing.name)[1]:
        world.write(_retired_key(thing.place, thing.name), Counter(1))


def _retired_key(place: int, name: str) -> str:
    return f"count {place} retired {normalize(name)}"


def claim(world: World[Any], place: int, name: str, *, returning: bool = False) -> str:
    """The name itself if it is free there, or else the next of its series.

    A thing that only changes hands is `returning`, and keeps its name wherever nothing else has it.
    """
    base, number = split(name)
    used = world.read(_retired_key(place, name)) if number else _last(world, place, base)
    if is_taken(world, place, name) or (used and not returning):
        return numbered(world, place, base)
    return reserve(world, place, name)
