"""Finds what keeps a thing from acting, in any game whose conditions have the key `helpless`."""

from dented.core.conditions import in_force
from dented.core.state.records import T
from dented.core.state.world import World


def helpless_condition(world: World[T], thing: T) -> str:
    """Name a condition, stored or implied, that keeps a thing from acting. Give "" if there is none."""
    if thing.conditions:
        for each in in_force.conditions_of(world, thing).values():
            if each.rule.helpless:
                return each.name
    return ""


def helpless_by(world: World[T], thing: T) -> str:
    """Name a creature's state unless it is up, or else any condition that keeps a thing from acting."""
    if thing.is_creature and thing.state != "up":
        return thing.state
    return helpless_condition(world, thing)
