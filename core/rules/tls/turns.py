"""What These Lucky Stars does as conditions come and go, and turns pass. See `interface.TurnHooks`."""

from collections.abc import Sequence
from typing import get_args

from dented.core.conditions import in_force
from dented.core.errors import Refusal
from dented.core.events.turns import StillInDanger
from dented.core.rules.resolution import Resolution
from dented.core.rules.tls import checks, cover, decisions
from dented.core.rules.tls.events import DefRecovered, MaxDefChanged
from dented.core.rules.tls.fight_events import PointsCounted
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import LIVES, ObjectState
from dented.core.state.records import InitiativeSlot, replace
from dented.core.state.world import World


def check_condition(resolution: Resolution[TlsThing], thing: TlsThing, name: str) -> None:
    """Refuse a condition that has the name of a state."""
    if name in (*LIVES, *get_args(ObjectState)) and name != "depleted":
        raise Refusal(f"'{name}' is a state here. Use 'set' with state={name.split()[0]}.", word=name)


def apply_conditions(before: TlsThing, after: TlsThing) -> TlsThing:
    """Leave a thing as it is: `stats.settle` applies what its conditions do to its numbers."""
    return after


def follow_up(resolution: Resolution[TlsThing], earlier: Sequence[TlsThing]) -> None:
    """Do nothing: what a condition leads to is in its rule."""


def aftermath(resolution: Resolution[TlsThing]) -> None:
    """Log each max DEF that a condition has moved, and let cover follow what gives it."""
    world = resolution.world
    assert world.under
    for thing in world.changed():
        before = world.under.get(thing.id)
        if before and before.def_shift != thing.def_shift and before.max_def != thing.max_def:
            resolution.emit(MaxDefChanged(resolution.subject(thing), before.max_def, thing.max_def))
    cover.follow(resolution)


def side(thing: TlsThing, slot: InitiativeSlot) -> int:
    """Put the side that started the fight first in a tie."""
    return 0 if slot.first else 1


def initiative_modifier(world: World[TlsThing], thing: TlsThing, typed: int | None = None) -> int | None:
    """Give the modifier that was typed, or else a thing's own, with what its conditions add."""
    modifier = thing.init_bonus if typed is None else typed
    return None if modifier is None else modifier + decisions.shift(world, thing, "initiative")


def begin_turn(resolution: Resolution[TlsThing], thing: TlsThing) -> None:
    """Count a creature's action points, and make its checks against dying and the lack of air."""
    if not thing.is_creature:
        return
    world = resolution.world
    if thing.life == "up":
        resolution.emit(_count_points(world, thing))
    elif thing.life == "dying":
        checks.cling_to_life(resolution, thing)
    for condition in thing.conditions:
        if in_force.rule_for(world, condition).suffocates and not world[thing.id].is_out:
            from dented.core.rules.tls import afflictions  # with all that a hit needs

            afflictions.suffocate(resolution, world[thing.id], condition)


def _count_points(world: World[TlsThing], thing: TlsThing) -> PointsCounted:
    usual = world.built_in.row("numbers", "action-points")
    causes = [each for each in in_force.conditions_of(world, thing).values() if each.rule.actions]
    points = usual + sum(each.rule.actions * each.points for each in causes)
    return PointsCounted(max(0, points), usual, tuple(each.name for each in causes))


def end_turn(resolution: Resolution[TlsThing], thing: TlsThing) -> None:
    """Roll a bleeding creature's blood die."""
    if thing.is_creature and thing.conditions:
        from dented.core.rules.tls import afflictions  # with all that a hit needs

        afflictions.bleed(resolution, thing)


def dangers(world: World[TlsThing], thing: TlsThing) -> tuple[str, ...]:
    """List what could kill a creature if turns went on."""
    if not thing.is_creature or thing.is_out:
        return ()
    found = ["dying"] if thing.life == "dying" else []
    for condition in thing.conditions:
        rule = in_force.rule_for(world, condition)
        if rule.blood_die or rule.suffocates:
            found.append(str(condition))
    return tuple(found)


def end_combat(resolution: Resolution[TlsThing]) -> None:
    """Refill the DEF of every living creature, bring all out of cover, and name whoever is in danger."""
    world = resolution.world
    world.put(*map(cover.exposed, world.here("is_behind")))
    for thing in world.actors():
        if thing.is_creature and thing.life != "dead" and thing.defense < thing.max_def:
            subject = resolution.update(replace(thing, defense=thing.max_def))
            resolution.emit(DefRecovered(subject, thing.defense, thing.max_def))
        if found := dangers(world, thing):
            resolution.emit(StillInDanger(resolution.subject(thing), found))
