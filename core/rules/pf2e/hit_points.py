"""Losing and regaining Hit Points: breaking, dying and recovery."""

from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.state.records import Condition


def death_at(thing: Pf2eThing) -> int:
    return 4 - thing.value_of("doomed")


def kill(thing: Pf2eThing) -> Pf2eThing:
    return thing.but(hp=0, dead=True, conditions=())


def with_dying(thing: Pf2eThing, value: int) -> Pf2eThing:
    if value >= death_at(thing):
        return kill(thing)
    return thing.having(Condition("dying", value)) if value > 0 else stabilised(thing)


def stabilised(thing: Pf2eThing) -> Pf2eThing:
    """No longer dying, and wounded for it."""
    if not thing.condition("dying"):
        return thing
    thing = thing.without("dying").having(Condition("wounded", thing.value_of("wounded") + 1))
    return thing if thing.max_hp else thing.having(Condition("unconscious"))


def fall(thing: Pf2eThing, *, severe: bool = False, nonlethal: bool = False) -> Pf2eThing:
    """A creature at 0 HP. `severe` is a critical hit, or a critically failed save."""
    if nonlethal and thing.living:
        return thing
    if thing.pc and thing.living:
        return with_dying(thing, 1 + severe + thing.value_of("wounded"))
    return kill(thing)


def lose(
    thing: Pf2eThing, damage: int, *, crit: bool = False, severe: bool = False, nonlethal: bool = False
) -> Pf2eThing:
    """Take damage that nothing is left to reduce."""
    if not damage:
        return thing
    if thing.temp_hp:
        absorbed = min(thing.temp_hp, damage)
        thing = thing.but(temp_hp=thing.temp_hp - absorbed, hp=max(0, thing.hp - damage + absorbed))
    else:
        thing = thing.but(hp=max(0, thing.hp - damage))
    if thing.kind != "creature":
        return thing
    if crit and thing.broken_ac is not None:
        thing = thing.but(cracked=True)
    if thing.max_hp and damage >= 2 * thing.max_hp:
        return kill(thing)
    if thing.condition("dying"):
        return with_dying(thing, thing.value_of("dying") + 1 + (crit or severe))
    if thing.max_hp and not thing.hp:
        return fall(thing, severe=crit or severe, nonlethal=nonlethal)
    return thing


def regain(thing: Pf2eThing, amount: int) -> Pf2eThing:
    if not amount:
        return thing
    hp = min(thing.max_hp, thing.hp + amount)
    thing = stabilised(thing).without("unconscious") if thing.is_creature else thing
    return thing.but(hp=hp, cracked=thing.cracked and hp < thing.max_hp)


def change(before: Pf2eThing, after: Pf2eThing) -> str:
    """What a loss or a gain did, for the log."""
    parts = []
    if before.temp_hp != after.temp_hp:
        parts.append(f"{before.temp_hp} → {after.temp_hp} temp HP")
    if before.hp != after.hp:
        parts.append(f"{before.hp} → {after.hp} HP")
    for name in ("dying", "wounded"):
        if after.value_of(name) not in (0, before.value_of(name)):
            parts.append(f"{name} {after.value_of(name)}")
    if after.armor_broken != before.armor_broken and not after.dead:
        parts.append(f"its armor {'breaks' if after.armor_broken else 'is mended'}")
    return ", ".join(parts)
