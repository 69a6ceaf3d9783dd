"""AC, saves and the other statistics as they stand, with the reason for each modifier."""

from collections.abc import Iterator, Sequence

from dented.core.conditions import in_force, modifiers
from dented.core.conditions.modifiers import Reason
from dented.core.errors import Refusal
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import STATISTICS, Degree, Statistic, degree_of
from dented.core.state.world import World


def reasons(
    world: World[Pf2eThing], thing: Pf2eThing, statistic: Statistic, extra: Sequence[Reason] = ()
) -> list[Reason]:
    """List each modifier that counts toward a statistic, with any `extra` ones for one roll."""
    if statistic == "ac" and (statue := thing.statue):
        return [Reason(statue.ac - (thing.ac or 0), statue.condition)]
    found = list(_from_gear(world, thing)) if statistic == "ac" else []
    if thing.adjusted:
        found.append(Reason(thing.adjusted.numbers, thing.adjusted.name))
    return modifiers.stack([*found, *in_force.reasons_for(world, thing, STATISTICS[statistic]), *extra])


def total(
    world: World[Pf2eThing], thing: Pf2eThing, statistic: Statistic, extra: Sequence[Reason] = ()
) -> int:
    """Add up the modifiers to a statistic."""
    return sum(reason.amount for reason in reasons(world, thing, statistic, extra))


def _from_gear(world: World[Pf2eThing], thing: Pf2eThing) -> Iterator[Reason]:
    """Yield what shields and broken armor do to AC."""
    if thing.ac is not None and thing.broken_ac is not None and thing.armor_broken:
        yield Reason(thing.broken_ac - thing.ac, "broken armor")
    if not thing.is_creature:
        return
    for item in world.gear(thing):
        if item.raised and item.state == "intact" and thing.state == "up":
            yield Reason(item.bonus, "raised shield", "circumstance")
        if item.kind == "armor" and item.state != "intact":
            yield Reason(-item.broken_penalty, "broken armor", "status")
        if item.kind == "armor" and item.state == "destroyed":
            yield Reason(-item.bonus, f"{item.name} destroyed")


def recorded(thing: Pf2eThing) -> dict[Statistic, int | None]:
    """Give the statistics that a thing can have on record, before any modifier."""
    return {
        "ac": thing.ac,
        "fort": thing.fort,
        "ref": thing.ref,
        "will": thing.will,
        "perception": thing.perception,
        "stealth": thing.stealth,
    }


def current(
    world: World[Pf2eThing], thing: Pf2eThing, statistic: Statistic, extra: Sequence[Reason] = ()
) -> int | None:
    """Give a statistic with its modifiers, or None if the thing has none on record."""
    base = recorded(thing).get(statistic)
    if base is None and not (statistic == "ac" and thing.statue):
        return None
    return (base or 0) + total(world, thing, statistic, extra)


def ac_of_target(world: World[Pf2eThing], thing: Pf2eThing, extra: Sequence[Reason] = ()) -> int | None:
    """Give the AC that an attack meets. A part with none of its own is as hard to hit as the whole."""
    owner = world.root(thing)
    return current(world, owner if thing.ac is None and not owner.is_creature else thing, "ac", extra)


def required_ac(world: World[Pf2eThing], thing: Pf2eThing, extra: Sequence[Reason] = ()) -> int | None:
    """Give the AC that an attack meets, refusing a creature that has none. None is an automatic hit."""
    ac = ac_of_target(world, thing, extra)
    if ac is None and thing.is_creature:
        raise Refusal(f"{thing.name} has no AC. Give it one with 'set', or use 'hit'.", keys=["ac"])
    return ac


def attack_degree(total: int, ac: int | None, natural: int) -> Degree:
    """Give an attack's degree of success. A thing with no AC is always hit, and never critically."""
    return "success" if ac is None else degree_of(total, ac, natural)
