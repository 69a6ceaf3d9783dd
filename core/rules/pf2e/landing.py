"""Applies a blow to its target, and logs the sum."""

from dented.core.rules.pf2e import damage, hit_points, persistent
from dented.core.rules.pf2e.events import BrokenOutright, Damaged, HpChange
from dented.core.rules.pf2e.hits import Landing
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.resolution import Resolution
from dented.core.state.records import replace


def break_to_threshold(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    """Lower a thing's HP to its Broken Threshold, which it must have."""
    assert thing.bt
    after = replace(thing, hp=min(thing.hp, thing.bt))
    resolution.emit(BrokenOutright(resolution.update(after), HpChange.between(thing, after)))


def land(resolution: Resolution[Pf2eThing], thing: Pf2eThing, landing: Landing) -> None:
    """Deal what lands at once, and start any persistent damage."""
    if landing.parts:
        steps: damage.Steps = []
        harm = damage.taken(thing, [landing.blow], steps)
        after = hit_points.hurt(thing, harm, landing.blow)
        change = HpChange.between(thing, after)
        resolution.emit(Damaged(resolution.update(after), landing.sum(steps, harm.amount), change))
    persistent.start_from(resolution, thing.id, landing)
