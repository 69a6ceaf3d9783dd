"""Whether a creature or a hazard can act."""

from typing import Literal

from dented.core.conditions import in_force
from dented.core.rules.helpless import helpless_condition
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.resolution import Resolution
from dented.core.state.world import World

Deeds = Literal["attacks", "reactions"]


def check_can_act(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    """Forbid an action or a reaction by a thing that is down, broken or helpless."""
    if thing.state not in ("up", "intact"):
        resolution.forbid(f"{thing.name} is {thing.state}.")
    if condition := helpless_condition(resolution.world, thing):
        resolution.forbid(f"{thing.name} is {condition}.")


def forbidding_condition(world: World[Pf2eThing], thing: Pf2eThing, deeds: Deeds) -> str:
    """Name a condition that takes away a thing's attacks or its reactions. Give "" if there is none."""
    for each in in_force.conditions_of(world, thing).values():
        if each.rule.forbids == deeds:
            return each.name
    return ""


def check_may_use(resolution: Resolution[Pf2eThing], thing: Pf2eThing, deeds: Deeds) -> None:
    """Forbid an attack or a reaction by a thing whose condition takes those away."""
    if condition := forbidding_condition(resolution.world, thing, deeds):
        resolution.forbid(f"{thing.name} is {condition}, and so has no {deeds}.")
