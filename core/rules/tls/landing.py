"""Applies a hit or a wound to the world, with the check that a creature makes as it starts dying."""

from dented.core.rules.resolution import Resolution
from dented.core.rules.tls import checks
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.events import MaxDefChanged
from dented.core.rules.tls.hits import Body, Harm
from dented.core.rules.tls.model import TlsThing
from dented.core.state.records import replace


def apply(resolution: Resolution[TlsThing], harm: Harm) -> None:
    """Store a harmed body and log its events, with each thing's new state on the last event about it."""
    world = resolution.world
    body = harm.body.settled()
    before = world[body.thing.id]
    last_about = {event.subject.id: event for event in harm.events}
    for event in harm.events:
        thing = body.get(event.subject.id)
        is_last = last_about[thing.id] is event
        resolution.emit(
            replace(event, subject=resolution.update(thing) if is_last else resolution.subject(thing))
        )
    world.put(body.thing, *body.gear)
    if body.thing.max_def != before.max_def:
        resolution.emit(MaxDefChanged(resolution.subject(body.thing), before.max_def, body.thing.max_def))
    if body.thing.life == "dying" and before.life != "dying":
        checks.cling_to_life(resolution, body.thing)


def land(resolution: Resolution[TlsThing], thing_id: int, blow: Blow) -> None:
    """Apply a blow to a thing, unless an earlier target of the same blast has broken it."""
    thing = resolution.world[thing_id]
    if not thing.is_out:
        harm = Harm(Body.around(resolution.world, thing), resolution.dice)
        harm.hit(thing_id, blow)
        apply(resolution, harm)
