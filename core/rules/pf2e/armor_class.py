"""Armor Class as it stands, with conditions, shields and broken armor counted in."""

from collections.abc import Sequence
from typing import NamedTuple

from dented.core.errors import Refusal
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import Degree, degree_of
from dented.core.state.world import World

_OFF_GUARD = -2


class Modifier(NamedTuple):
    """A bonus or a penalty, and its reason."""

    amount: int
    reason: str


def modifiers(thing: Pf2eThing, gear: Sequence[Pf2eThing]) -> list[Modifier]:
    """List each reason that a thing's AC differs from the recorded one."""
    if thing.ac is None:
        return []
    carried = gear if thing.is_creature else ()
    ruined = [item for item in carried if item.kind == "armor" and item.state != "intact"]
    found = []
    if thing.broken_ac is not None and thing.armor_broken:
        found.append(Modifier(thing.broken_ac - thing.ac, "broken armor"))
    found += [Modifier(-item.bonus, f"{item.name} destroyed") for item in ruined if item.state == "destroyed"]

    if raised := [item.bonus for item in carried if item.raised and item.state == "intact"]:
        found.append(Modifier(max(raised), "raised shield"))

    status_penalties = [Modifier(-item.broken_penalty, "broken armor") for item in ruined]
    status_penalties += [
        Modifier(-thing.value_of(name), name) for name in ("frightened", "sickened", "clumsy")
    ]
    found.append(min(status_penalties))

    if thing.condition("off-guard"):
        found.append(Modifier(_OFF_GUARD, "off-guard"))
    elif thing.condition("prone"):
        found.append(Modifier(_OFF_GUARD, "prone"))
    return [modifier for modifier in found if modifier.amount]


def current(thing: Pf2eThing, gear: Sequence[Pf2eThing]) -> int | None:
    """Give a thing's AC with its modifiers, or None if it has none."""
    if thing.ac is None:
        return None
    return thing.ac + sum(modifier.amount for modifier in modifiers(thing, gear))


def of_target(world: World[Pf2eThing], thing: Pf2eThing) -> int | None:
    """Give the AC that an attack meets. A part with none of its own is as hard to hit as the whole."""
    owner = world.root(thing)
    subject = owner if thing.ac is None and not owner.is_creature else thing
    return current(subject, world.gear(subject))


def required(world: World[Pf2eThing], thing: Pf2eThing) -> int | None:
    """Give the AC that an attack meets, refusing a creature that has none. None is an automatic hit."""
    ac = of_target(world, thing)
    if ac is None and thing.is_creature:
        raise Refusal(f"{thing.name} has no AC. Give it one with 'set', or use 'hit'.", keys=["ac"])
    return ac


def attack_degree(total: int, ac: int | None, natural: int) -> Degree:
    """Give an attack's degree of success. A thing with no AC is always hit, and never critically."""
    return "success" if ac is None else degree_of(total, ac, natural)
