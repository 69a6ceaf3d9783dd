"""Applies a blow to its target, and logs the sum."""

from dented.core.rules.pf2e import damage, hit_points, persistent
from dented.core.rules.pf2e.events import Damaged, HpChange
from dented.core.rules.pf2e.hits import Landing
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.resolution import Resolution


def land(resolution: Resolution[Pf2eThing], thing: Pf2eThing, landing: Landing) -> None:
    """Deal what lands at once, and start any persistent damage."""
    if landing.parts:
        steps: damage.Steps = []
        harm = damage.taken(thing, [landing.blow], steps)
        after = hit_points.hurt(thing, harm, landing.blow)
        change = HpChange.between(thing, after)
        resolution.emit(Damaged(resolution.update(after), landing.sum(steps, harm.amount), change))
    persistent.start_from(resolution, thing.id, landing)
