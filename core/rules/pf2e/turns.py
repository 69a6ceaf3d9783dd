"""What Pathfinder does as conditions come and go, and turns pass. See `interface.TurnHooks`."""

from dented.core.conditions import changing, in_force
from dented.core.conditions.durations import ACTIONS
from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.events.turns import StillInDanger
from dented.core.rules.pf2e import going_down, hit_points, statistics
from dented.core.rules.pf2e.events import HpChange, ShieldLowered
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.turn_events import ActionsCounted, Means, Recovered, RecoveryRolled
from dented.core.rules.pf2e.vocabulary import PERSISTENT, Degree, degree_of
from dented.core.rules.resolution import Resolution
from dented.core.state.records import Condition, replace
from dented.core.state.world import World
from dented.core.text import normalize

_CHANGE_TO_DYING: dict[Degree, int] = {
    "critical failure": 2,
    "failure": 1,
    "success": -1,
    "critical success": -2,
}

side = going_down.side
follow_up = going_down.follow_up


def check_condition(resolution: Resolution[Pf2eThing], thing: Pf2eThing, name: str) -> None:
    """Refuse a name that is not a condition, and forbid one that the thing is immune to."""
    label = resolution.world.label(thing)
    if name in ("broken", "destroyed", "dead"):
        raise Refusal(f"'{name}' is a state, not a condition. Use 'set' with state={name}.", word=name)
    if name.startswith(PERSISTENT.strip()):
        raise Refusal("Persistent damage has its own command, as in: persist orc 1d6 fire", word=name)
    if name == "dying" and (not thing.living or thing.dead):
        raise Refusal(f"{label} is not a living creature, so it cannot be dying.")
    listed = (*thing.immune, *(each.name for each in thing.partly_immune if not each.exceptions))
    if thing.is_immune(name) or normalize(name) in map(normalize, listed):
        resolution.forbid(f"{label} is immune to {name}.")


def apply_conditions(before: Pf2eThing, after: Pf2eThing) -> Pf2eThing:
    """Apply drained, and what dying and doomed lead to. Ending dying adds to wounded."""
    dying = after.value_of("dying")
    if before.condition("dying") and not dying:
        after = hit_points.stabilize(after.with_condition(Condition("dying", 1)))
    is_worse = dying > before.value_of("dying") or after.value_of("doomed") > before.value_of("doomed")
    if is_worse and after.living and dying >= hit_points.death_at(after):
        return hit_points.with_dying(after, dying)
    return hit_points.with_drain(after)


def initiative_modifier(world: World[Pf2eThing], thing: Pf2eThing, typed: int | None = None) -> int | None:
    """Give the modifier that was typed, or else a creature's Perception or a hazard's Stealth."""
    if typed is not None:
        return typed
    return statistics.current(world, thing, "stealth" if thing.is_hazard else "perception")


def aftermath(resolution: Resolution[Pf2eThing]) -> None:
    """Do nothing: each verb applies all that follows from it."""


def begin_turn(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    """Lower its shields, then apply regeneration, its recovery check and the count of its actions."""
    world = resolution.world
    for shield in world.gear(thing):
        if shield.raised:
            resolution.emit(ShieldLowered(resolution.update(replace(shield, raised=False)), expired=True))
    mend(resolution, thing, rounds=1, rounds_off=0)
    _roll_recovery(resolution, world[thing.id])
    _count_actions(resolution, world[thing.id])


def mend(resolution: Resolution[Pf2eThing], thing: Pf2eThing, rounds: int, rounds_off: int) -> None:
    """Apply some rounds of fast healing, and of regeneration but for those in which it was off."""
    if thing.regenerates:
        _regain(resolution, thing, "regeneration", thing.regeneration * max(0, rounds - rounds_off))
    _regain(resolution, resolution.world[thing.id], "fast healing", thing.fast_healing * rounds)


def _regain(resolution: Resolution[Pf2eThing], thing: Pf2eThing, means: Means, amount: int) -> None:
    is_unhurt = thing.max_hp and thing.hp >= thing.most_healed_to
    if amount and not (is_unhurt or thing.is_out):
        after = hit_points.regain(thing, amount)
        resolution.emit(Recovered(resolution.update(after), means, amount, HpChange.between(thing, after)))


def _roll_recovery(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    dying = thing.value_of("dying")
    if not dying:
        return
    dc = hit_points.recovery_dc(thing)
    throw = Throw("recovery", f"{thing.name}'s recovery check, DC {dc}", 20, thing=thing.id)
    roll = resolution.dice.roll(throw, by_pc=thing.pc)
    degree = degree_of(roll.total, dc, roll.total)
    after = hit_points.with_dying(thing, dying + _CHANGE_TO_DYING[degree])
    resolution.emit(
        RecoveryRolled(resolution.update(after), roll, dc, degree, HpChange.between(thing, after))
    )


def _count_actions(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    """Say how many actions it has, if conditions change that. Losses overlap, and so do gains."""
    world = resolution.world
    causes = [each for each in in_force.conditions_of(world, thing).values() if each.rule.actions]
    if not causes:
        return
    available = ACTIONS + max(0, *(each.rule.actions * each.points for each in causes))
    losses = {}
    for each in causes:
        if each.rule.spent and each.value is None:  # it was given for a duration, and takes them all
            losses[each.name] = available
        elif each.rule.actions < 0:
            losses[each.name] = min(available, -each.rule.actions * each.points)
    names = tuple(str(Condition(each.name, each.value)) for each in causes)
    if thing.state not in ("dying", "unconscious"):
        left = available - max(losses.values(), default=0)
        resolution.emit(ActionsCounted(resolution.subject(thing), left, names))
    for each in causes:
        if each.rule.spent and each.value and each.name in losses and thing.condition(each.name):
            after = changing.lowered(world[thing.id], each.name, losses[each.name])
            changing.report(apply_conditions, resolution, after, each.name)


def end_turn(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    """Deal its persistent damage."""
    from dented.core.rules.pf2e import persistent  # with all that a hit needs, which the first frame does not

    persistent.deal(resolution, thing)


def end_combat(resolution: Resolution[Pf2eThing]) -> None:
    """Lower every shield, and name whoever is still in danger."""
    world = resolution.world
    world.put(*(replace(item, raised=False) for item in world.here("is_owned") if item.raised))
    name_those_in_danger(resolution)


def name_those_in_danger(resolution: Resolution[Pf2eThing]) -> None:
    """Log whatever is dying or taking persistent damage."""
    for thing in resolution.world.here("has_conditions"):
        dangers = tuple(str(each) for each in thing.highest_conditions if each.dice or each.name == "dying")
        if dangers and not thing.is_out:
            resolution.emit(StillInDanger(resolution.subject(thing), dangers))
