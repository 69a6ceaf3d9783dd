"""Keeps the cover of whoever is behind a thing in step with that thing's state."""

from dented.core.rules.resolution import Resolution
from dented.core.rules.tls.fight_events import CoverChanged
from dented.core.rules.tls.model import TlsThing
from dented.core.state.records import replace
from dented.core.state.world import World


def shelter_of(world: World[TlsThing], thing: TlsThing) -> TlsThing | None:
    """Give what a thing is behind, if that is still in the same scene."""
    shelter = world.get(thing.behind) if thing.behind else None
    return shelter if shelter and world.root(shelter).scene == thing.scene else None


def follow(resolution: Resolution[TlsThing]) -> None:
    """Update and log the cover of everything whose shelter a command has changed, or taken away."""
    world = resolution.world
    assert world.under
    changed = world.changed()
    affected = [thing.id for thing in changed if thing.behind]
    shelters = {
        thing.id
        for thing in changed
        if thing.cover != "none" or ((earlier := world.under.get(thing.id)) and earlier.cover != "none")
    }
    if shelters:
        affected += [thing.id for thing in world.anywhere("is_behind") if thing.behind in shelters]
    for thing in filter(None, map(world.get, dict.fromkeys(affected))):
        shelter = shelter_of(world, thing)
        after = replace(thing, shelter=shelter.cover_now) if shelter else exposed(thing)
        if after.shelter != thing.shelter:
            resolution.emit(
                CoverChanged(resolution.subject(thing), after.shelter, shelter.name if shelter else "")
            )
        world.put(after)


def exposed(thing: TlsThing) -> TlsThing:
    """Copy a thing as it is once it is behind nothing."""
    return replace(thing, behind=0, shelter="none")
