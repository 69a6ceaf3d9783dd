"""What follows when a creature is knocked out: it falls, and moves in the turn order."""

from collections.abc import Sequence

from dented.core import turns
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.turn_events import KnockedOut
from dented.core.rules.resolution import Resolution
from dented.core.state.records import Condition, InitiativeSlot, replace


def side(thing: Pf2eThing, slot: InitiativeSlot) -> int:
    """Put foes before the party in a tie."""
    return 1 if thing.pc else 0


def _is_knocked_out(before: Pf2eThing, after: Pf2eThing) -> bool:
    if not after.is_creature or after.dead:
        return False
    if after.at_zero_hp and not before.at_zero_hp:
        return True
    return bool(after.condition("dying")) and not before.condition("dying")


def follow_up(resolution: Resolution[Pf2eThing], earlier: Sequence[Pf2eThing]) -> None:
    """Deal with those who have been knocked out since they were as given."""
    world = resolution.world
    scene = world.scene
    moving = []
    for before in earlier:
        thing = world[before.id]
        if not _is_knocked_out(before, thing):
            continue
        falls = not (thing.condition("prone") or thing.is_immune("prone"))
        if falls:
            world.put(thing.with_condition(Condition("prone")))
        raised = [shield for shield in world.gear(thing) if shield.raised]
        world.put(*(replace(shield, raised=False) for shield in raised))
        moves = bool(scene.turn and scene.turn != thing.id and thing.slot(scene.id))
        if moves:
            moving.append(world[thing.id])
        if falls or raised or moves:
            resolution.emit(KnockedOut(resolution.subject(thing), falls, bool(raised), moves))
    if moving:
        turns.insert(side, world, moving, turns.reached(side, world), after=False)
