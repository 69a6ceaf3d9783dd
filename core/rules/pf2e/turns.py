"""What Pathfinder does as conditions come and go, and turns pass. See `interface.TurnHooks`."""

from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.events.turns import ConditionEnded, ConditionSet
from dented.core.rules.pf2e import hit_points, persistent
from dented.core.rules.pf2e.events import HpChange, RecoveryRolled, ShieldLowered
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import PERSISTENT, Degree, degree_of
from dented.core.rules.resolution import Resolution
from dented.core.state.records import Condition, InitiativeSlot, replace
from dented.core.text import normalize

_CHANGE_TO_DYING: dict[Degree, int] = {
    "critical failure": 2,
    "failure": 1,
    "success": -1,
    "critical success": -2,
}


def give_condition(resolution: Resolution[Pf2eThing], thing: Pf2eThing, condition: Condition) -> Pf2eThing:
    """Give a thing a condition unless it is immune. Dying or doomed can kill it."""
    label = resolution.world.label(thing)
    name = condition.name
    if name in ("broken", "destroyed", "dead"):
        raise Refusal(f"'{name}' is a state, not a condition. Use 'set' with state={name}.", word=name)
    if name.startswith(PERSISTENT.strip()):
        raise Refusal("Persistent damage has its own command, as in: persist orc 1d6 fire", word=name)
    if normalize(name) == "flatfooted":
        resolution.forbid("Flat-footed is off-guard in the Remaster, and only that name lowers AC.")
    if name == "dying" and (not thing.living or thing.dead):
        raise Refusal(f"{label} is not a living creature, so it cannot be dying.")
    if thing.is_immune(name) or normalize(name) in map(normalize, thing.immune):
        resolution.forbid(f"{label} is immune to {name}.")
    thing = thing.with_condition(condition)
    if name in ("dying", "doomed") and thing.living and thing.value_of("dying") >= hit_points.death_at(thing):
        return hit_points.kill(thing)
    return thing


def end_condition(thing: Pf2eThing, name: str) -> Pf2eThing:
    """End a condition. Ending dying adds to wounded."""
    return hit_points.stabilize(thing) if name == "dying" else thing.without_conditions(name)


def side(thing: Pf2eThing, slot: InitiativeSlot) -> int:
    """Put foes before the party in a tie."""
    return 1 if thing.pc else 0


def begin_turn(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    """Lower its shields, and roll its recovery check if it is dying."""
    for shield in resolution.world.gear(thing):
        if shield.raised:
            resolution.emit(ShieldLowered(resolution.update(replace(shield, raised=False)), expired=True))
    if dying := thing.value_of("dying"):
        dc = 10 + dying
        throw = Throw("recovery", f"{thing.name}'s recovery check, DC {dc}", 20, thing=thing.id)
        roll = resolution.dice.roll(throw, by_pc=thing.pc)
        degree = degree_of(roll.total, dc, roll.total)
        after = hit_points.with_dying(thing, dying + _CHANGE_TO_DYING[degree])
        resolution.emit(
            RecoveryRolled(resolution.update(after), roll, dc, degree, HpChange.between(thing, after))
        )


def end_turn(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    """Deal its persistent damage, and lower frightened by 1."""
    persistent.deal(resolution, thing)
    thing = resolution.world[thing.id]
    frightened = thing.condition("frightened")
    if frightened is None:
        return
    if left := thing.value_of("frightened") - 1:
        after = thing.with_condition(replace(frightened, value=left))
        resolution.emit(ConditionSet(resolution.update(after), Condition("frightened", left)))
    else:
        resolution.emit(
            ConditionEnded(resolution.update(thing.without_conditions("frightened")), "frightened")
        )


def end_combat(resolution: Resolution[Pf2eThing]) -> None:
    """Lower every shield."""
    world = resolution.world
    world.put(*(replace(item, raised=False) for item in world.here("is_owned") if item.raised))
