"""Whether a creature or a hazard can act."""

from dented.core.rules.helpless import helpless_condition
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.resolution import Resolution


def check_can_act(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    """Forbid an action or a reaction by a thing that is down, broken or helpless."""
    if thing.state not in ("up", "intact"):
        resolution.forbid(f"{thing.name} is {thing.state}.")
    if condition := helpless_condition(resolution.world, thing):
        resolution.forbid(f"{thing.name} is {condition}.")
