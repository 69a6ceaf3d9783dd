"""Numbering of copies. A number is never reused in a scene, and each owner's gear counts apart."""

import re

from dented.core.state.records import Counter, T, Thing
from dented.core.state.world import World
from dented.core.text import normalize, spelling

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,6})")


def split(name: str) -> tuple[str, int]:
    """Split a name from its number: `Crate 3` gives Crate and 3. A name with no number gives 0."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 0)


def is_taken(world: World[T], place: int, name: str, except_by: int = 0) -> bool:
    """Tell whether something in a place has this name. Names that differ by an accent are not the same."""
    others = (thing for thing in world.named_in(place, name) if thing.id != except_by)
    return any(spelling(thing.name) == spelling(name) for thing in others)


def _counter_key(place: int, base: str) -> str:
    return f"count {place} {normalize(base)}"


def _retired_key(place: int, name: str) -> str:
    return f"count {place} retired {normalize(name)}"


def _last_number(world: World[T], place: int, base: str) -> int:
    counter = world.read(_counter_key(place, base))
    return counter.last if isinstance(counter, Counter) else 0


def reserve(world: World[T], place: int, name: str) -> str:
    """Record that a name's number is in use, so that later copies count on from it."""
    base, number = split(name)
    if number > _last_number(world, place, base):
        world.write(_counter_key(place, base), Counter(number))
    return name


def next_in_series(world: World[T], place: int, base: str, at_least: int = 1) -> str:
    """Reserve the next numbered name. An unnumbered namesake counts as number 1."""
    number = max(at_least, _last_number(world, place, base) + 1)
    if number == 1 and is_taken(world, place, base):
        number = 2
    while is_taken(world, place, f"{base} {number}"):
        number += 1
    return reserve(world, place, f"{base} {number}")


def retire(world: World[T], thing: Thing) -> None:
    """Keep a departing thing's numbered name from ever being given to a new thing in its place."""
    _, number = split(thing.name)
    if number:
        world.write(_retired_key(thing.place, thing.name), Counter(1))


def claim(world: World[T], place: int, name: str, *, returning: bool = False) -> str:
    """Reserve a name if it is free in a place, or else the next of its series.

    A thing that only changes hands is `returning`, and keeps its name wherever nothing else has it.
    """
    base, number = split(name)
    if number:
        was_used = world.read(_retired_key(place, name)) is not None
    else:
        was_used = _last_number(world, place, base) > 0
    if is_taken(world, place, name) or (was_used and not returning):
        return next_in_series(world, place, base)
    return reserve(world, place, name)
