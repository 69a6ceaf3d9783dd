"""Losing and regaining Hit Points: breaking, dying and recovery."""

from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.state.records import Condition, replace

_DEATH_AT = 4


def death_at(thing: Pf2eThing) -> int:
    """Give the value of dying at which a creature dies."""
    return _DEATH_AT - thing.value_of("doomed")


def kill(thing: Pf2eThing) -> Pf2eThing:
    """Make a creature dead, or a construct destroyed."""
    return replace(thing, hp=0, dead=True, conditions=())


def with_dying(thing: Pf2eThing, value: int) -> Pf2eThing:
    """Set a creature's dying value, which may kill or stabilize it."""
    if value >= death_at(thing):
        return kill(thing)
    if value > 0:
        return thing.with_condition(Condition("dying", value))
    return stabilize(thing)


def stabilize(thing: Pf2eThing) -> Pf2eThing:
    """End a creature's dying condition, and add 1 to its wounded."""
    if not thing.condition("dying"):
        return thing
    wounded = Condition("wounded", thing.value_of("wounded") + 1)
    thing = thing.without_conditions("dying").with_condition(wounded)
    return thing if thing.max_hp else thing.with_condition(Condition("unconscious"))


def drop_to_zero(thing: Pf2eThing, *, severe: bool = False, nonlethal: bool = False) -> Pf2eThing:
    """Apply what reaching 0 HP does to a creature. `severe` is a critical hit or a critically failed save."""
    if nonlethal and thing.living:
        return thing
    if thing.pc and thing.living:
        return with_dying(thing, _dying_gained(severe) + thing.value_of("wounded"))
    return kill(thing)


def _dying_gained(severe: bool) -> int:
    return 2 if severe else 1


def lose(
    thing: Pf2eThing, damage: int, *, crit: bool = False, severe: bool = False, nonlethal: bool = False
) -> Pf2eThing:
    """Take damage that has passed every defense, from temporary HP first."""
    if not damage:
        return thing
    absorbed = min(thing.temp_hp, damage)
    thing = replace(thing, temp_hp=thing.temp_hp - absorbed, hp=max(0, thing.hp - damage + absorbed))
    if thing.kind != "creature":
        return thing
    if crit and thing.broken_ac is not None:
        thing = replace(thing, cracked=True)
    if thing.max_hp and damage >= 2 * thing.max_hp:  # massive damage
        return kill(thing)
    if thing.condition("dying"):
        return with_dying(thing, thing.value_of("dying") + _dying_gained(crit or severe))
    if thing.at_zero_hp:
        return drop_to_zero(thing, severe=crit or severe, nonlethal=nonlethal)
    return thing


def regain(thing: Pf2eThing, amount: int) -> Pf2eThing:
    """Restore HP, which also wakes and stabilizes a creature."""
    if not amount:
        return thing
    hp = min(thing.max_hp, thing.hp + amount)
    if thing.is_creature:
        thing = stabilize(thing).without_conditions("unconscious")
    return replace(thing, hp=hp, cracked=thing.cracked and hp < thing.max_hp)
