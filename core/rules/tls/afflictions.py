"""What bleeding and the lack of air do to a creature as its turns pass."""

from dented.core.conditions import in_force
from dented.core.dice.rolls import Throw
from dented.core.rules.resolution import Resolution
from dented.core.rules.tls import checks, landing
from dented.core.rules.tls.damage import Blow, Portion
from dented.core.rules.tls.decisions import Advantage
from dented.core.rules.tls.fight_events import BloodRolled, CheckRolled
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import SUPPLY_DROPS_AT
from dented.core.state.records import Condition, replace

_ONE_VIT = Blow(vit=Portion(1))
_MOST_BLOOD_ROLLS = 100  # in a turn, whatever value was typed


def bleed(resolution: Resolution[TlsThing], thing: TlsThing) -> None:
    """Roll the blood die once for each source. A low roll costs 1 VIT, and shrinks the die."""
    world = resolution.world
    for each in in_force.conditions_of(world, thing).values():
        if not each.rule.blood_die:
            continue
        for _ in range(min(each.points, _MOST_BLOOD_ROLLS)):
            thing = world[thing.id]
            if thing.is_out:
                return
            sides = thing.blood_die(each.rule.blood_die)
            throw = Throw("blood", f"{thing.name}'s blood die", sides, thing=thing.id)
            roll = resolution.dice.roll(throw, by_pc=thing.pc, opposing=True)
            bleeds = roll.total <= SUPPLY_DROPS_AT
            resolution.emit(BloodRolled(resolution.subject(thing), roll, bleeds))
            if bleeds:
                world.put(replace(thing, blood_lost=thing.blood_lost + 1))
                resolution.show_players(thing, "wounded")
                landing.land(resolution, thing.id, _ONE_VIT)


def suffocate(resolution: Resolution[TlsThing], thing: TlsThing, condition: Condition) -> None:
    """Make a check that is 1 harder each turn. Failing knocks a creature out, and after that costs 1 VIT."""
    world = resolution.world
    target = condition.dc or in_force.rule_for(world, condition).suffocates
    thing = thing.with_condition(replace(condition, dc=target + 1))
    world.put(thing)
    result = checks.fortitude(resolution, thing, target, condition.name, Advantage())
    if result is None:
        return
    fails = result.total < target
    after = replace(thing, life="unconscious") if fails and thing.life == "up" else thing
    resolution.emit(CheckRolled(resolution.update(after), "FORT", result, target, condition.name))
    if fails and thing.life != "up":
        landing.land(resolution, thing.id, _ONE_VIT)
