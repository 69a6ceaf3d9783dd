"""Checks: a decision roll that succeeds if it equals or beats its target."""

from dented.core.conditions import in_force
from dented.core.rules.resolution import Resolution
from dented.core.rules.tls import decisions
from dented.core.rules.tls.decisions import Advantage
from dented.core.rules.tls.fight_events import CheckDue, CheckRolled
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.sums import Decision
from dented.core.rules.tls.vocabulary import Statistic
from dented.core.state.records import replace
from dented.core.state.world import World


def roll(
    resolution: Resolution[TlsThing],
    thing: TlsThing,
    statistic: Statistic,
    modifier: int,
    advantage: Advantage,
    prompt: str,
) -> Decision:
    """Make a thing's decision roll, with what its conditions add."""
    world = resolution.world
    throw = advantage.throw(statistic, f"{world.label(thing)}'s {prompt}, before modifiers", thing.id)
    # A preview's high end is the worst for whoever is harmed, so this die counts as a defender's.
    rolled = resolution.dice.roll(throw, by_pc=world.in_party(thing), opposing=True)
    return Decision.of(rolled, modifier, advantage.bonus(world), decisions.reasons(world, thing, statistic))


def fortitude(
    resolution: Resolution[TlsThing], thing: TlsThing, target: int, against: str, advantage: Advantage
) -> Decision | None:
    """Make a FORT check. With no FORT on record it only reminds the GM, and gives None."""
    if thing.fort is None:
        resolution.emit(CheckDue(resolution.subject(thing), target, against))
        return None
    return roll(resolution, thing, "fort", thing.fort, advantage, f"FORT check against {target}")


def dying_target(world: World[TlsThing], thing: TlsThing) -> int:
    """Give the target of a dying creature's next check, which is 1 higher each time."""
    return int(world.built_in.row("numbers", "dying-target")) + thing.dying_checks


def cling_to_life(resolution: Resolution[TlsThing], thing: TlsThing) -> None:
    """Make a dying creature's check. Failure kills."""
    world = resolution.world
    target = dying_target(world, thing)
    cannot_breathe = any(each.rule.suffocates for each in in_force.conditions_of(world, thing).values())
    advantage = Advantage(loses=("minor",) if cannot_breathe else ())
    result = fortitude(resolution, thing, target, "dying", advantage)
    after = replace(thing, dying_checks=thing.dying_checks + 1)
    if result is None:
        world.put(after)
        return
    if result.total < target:
        after = replace(after, life="dead")
    resolution.emit(CheckRolled(resolution.update(after), "FORT", result, target, "dying"))
