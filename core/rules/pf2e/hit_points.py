"""Losing and regaining Hit Points: breaking, dying and recovery."""

from dented.core.conditions.changing import with_copy
from dented.core.rules.pf2e.damage import Blow, Harm
from dented.core.rules.pf2e.defenses import is_met
from dented.core.rules.pf2e.model import Pf2eThing, with_implied
from dented.core.rules.pf2e.vocabulary import PERSISTENT, REGENERATION_OFF
from dented.core.state.records import Condition, ConditionRule, highest_by_name, replace

_DEATH_AT = 4
_RECOVERY_DC = 10
_OFF_FOR_NOW = ConditionRule(ending="regeneration is on again")


def death_at(thing: Pf2eThing) -> int:
    """Give the value of dying at which a creature dies."""
    return _DEATH_AT + (1 if thing.diehard else 0) - thing.value_of("doomed")


def recovery_dc(thing: Pf2eThing) -> int:
    """Give the DC of a dying creature's recovery check."""
    return _RECOVERY_DC + thing.value_of("dying") - (1 if thing.toughness else 0)


def kill(thing: Pf2eThing) -> Pf2eThing:
    """Make a creature dead, or a construct destroyed."""
    return replace(
        thing, hp=0, dead=True, conditions=(), max_hp=thing.max_hp + thing.drained_hp, drained_hp=0
    )


def with_dying(thing: Pf2eThing, value: int) -> Pf2eThing:
    """Set a creature's dying value, which may kill or stabilize it. Regeneration stops it short of death."""
    if thing.regenerates and value > 0 and death_at(thing) > 0:
        return thing.with_condition(Condition("dying", max(1, min(value, death_at(thing) - 1))))
    if value >= death_at(thing):
        return kill(thing)
    if value > 0:
        return thing.with_condition(Condition("dying", value))
    return stabilize(thing)


def stabilize(thing: Pf2eThing, *, wounds: bool = True) -> Pf2eThing:
    """End a creature's dying condition, and if that `wounds` it, add 1 to its wounded."""
    if not thing.condition("dying"):
        return thing
    thing = thing.without_conditions("dying")
    if wounds:
        thing = thing.with_condition(Condition("wounded", thing.value_of("wounded") + 1))
    return thing if thing.max_hp else with_copy(thing, Condition("unconscious"))


def drop_to_zero(thing: Pf2eThing, *, severe: bool = False, nonlethal: bool = False) -> Pf2eThing:
    """Apply what reaching 0 HP does to a creature. `severe` is a critical hit or a critically failed save."""
    if nonlethal and thing.living:
        return thing
    if thing.living and (thing.pc or thing.regenerates):
        return with_dying(thing, _dying_gained(severe) + thing.value_of("wounded"))
    return kill(thing)


def _dying_gained(severe: bool) -> int:
    return 2 if severe else 1


def hurt(thing: Pf2eThing, harm: Harm, blow: Blow) -> Pf2eThing:
    """Take damage that has passed every defense, from temporary HP first."""
    amount = harm.amount
    if not amount:
        return thing
    absorbed = min(thing.temp_hp, amount)
    thing = replace(
        thing, temp_hp=thing.temp_hp - absorbed, hp=max(0, thing.hp - amount + absorbed), rested=0
    )
    if thing.kind != "creature":
        return thing
    if blow.crit and thing.broken_ac is not None:
        thing = replace(thing, cracked=True)
    if thing.regeneration and any(is_met(phrase, harm.words) for phrase in thing.regeneration_stopped_by):
        thing = thing.with_condition(
            Condition(REGENERATION_OFF, clock="through", by=thing.id, rule=_OFF_FOR_NOW)
        )
    thing = with_segments_lost(thing)

    is_massive = thing.max_hp and amount >= 2 * thing.max_hp
    if is_massive or (thing.at_zero_hp and "death" in harm.words and not thing.is_immune("death")):
        return kill(thing)
    severe = blow.crit or blow.save == "critical failure"
    if thing.condition("dying"):
        if thing.at_zero_hp and thing.regeneration and not (thing.regenerates or thing.pc):
            return kill(thing)
        return with_dying(thing, thing.value_of("dying") + _dying_gained(severe))
    if thing.at_zero_hp:
        return drop_to_zero(thing, severe=severe, nonlethal=blow.nonlethal)
    return _woken(thing) if thing.hp and thing.state == "unconscious" else thing


def _woken(thing: Pf2eThing) -> Pf2eThing:
    """End unconscious, and any condition that implies it."""
    asleep = [
        each
        for each in thing.conditions
        if any(other.name == "unconscious" for other in with_implied([each]))
    ]
    return with_drain(thing.without_conditions(*(each.name for each in asleep))) if asleep else thing


def with_segments_lost(thing: Pf2eThing) -> Pf2eThing:
    """Take a segment from a troop for each threshold that its HP have fallen below."""
    if not (thing.troop and thing.max_hp):
        return thing
    passed = sum(thing.hp < threshold for threshold in thing.troop_thresholds)
    return replace(thing, lost_segments=max(thing.lost_segments, passed))


def regain(thing: Pf2eThing, amount: int) -> Pf2eThing:
    """Restore HP, which also wakes and stabilizes a creature. Full HP end bleeding."""
    if not amount:
        return thing
    hp = max(thing.hp, min(thing.most_healed_to, thing.hp + amount))
    if thing.is_creature:
        thing = _woken(stabilize(thing))
    if thing.max_hp and hp == thing.max_hp:
        thing = thing.without_conditions(f"{PERSISTENT}bleed")
    return replace(thing, hp=hp, cracked=thing.cracked and hp < thing.max_hp)


def with_drain(thing: Pf2eThing) -> Pf2eThing:
    """Make HP and max HP agree with conditions such as drained. HP do not return with max HP."""
    every = highest_by_name(tuple(with_implied(thing.conditions))).values()
    draining = (each for each in every if each.rule and each.rule.drains and not thing.is_immune(each.name))
    points = sum(each.rule.drains * each.points for each in draining if each.rule)
    full = thing.max_hp + thing.drained_hp
    drained_hp = min(points * max(1, thing.level), max(0, full - 1)) if thing.is_creature else 0
    if drained_hp == thing.drained_hp:
        return thing
    hp = max(0, thing.hp - max(0, drained_hp - thing.drained_hp))
    after = with_segments_lost(replace(thing, max_hp=full - drained_hp, drained_hp=drained_hp, hp=hp))
    return drop_to_zero(after) if thing.hp and not hp else after
