"""What every game's `stabilize` and `rest` have in common."""

from collections.abc import Sequence

from dented.core.commands.context import CommandContext
from dented.core.conditions import changing, in_force
from dented.core.errors import Refusal
from dented.core.state.records import T, highest_by_name
from dented.core.text import listed


def dying_among(context: CommandContext[T], things: Sequence[T]) -> list[T]:
    """Give the targets that are dying, or refuse if there are none."""
    dying = [thing for thing in things if thing.state == "dying"]
    if not dying:
        names = listed(map(context.world.label, things), "and", most=4)
        raise Refusal(f"{names} {'is' if len(things) == 1 else 'are'} not dying.")
    return dying


def check_no_combat(context: CommandContext[T]) -> None:
    """Refuse to pass time while turns are being taken."""
    if context.world.scene.round:
        raise Refusal("A combat is under way. Use 'next' to pass a turn, or 'end' it first.")


def begin_rest(context: CommandContext[T], thing: T) -> None:
    """Refuse a thing that cannot rest, and end or lower the conditions that a rest does."""
    world = context.world
    is_out = context.game.is_out(thing)
    if is_out or not thing.is_creature:
        what = thing.state if thing.is_creature else "not a creature"
        raise Refusal(f"{world.label(thing)} is {what}, so it cannot rest.")
    if thing.state == "dying":
        context.forbid(f"{thing.name} is dying. Use 'stabilize' or 'heal' first.")
    for name, condition in highest_by_name(thing.conditions).items():
        if effect := in_force.rule_for(world, condition).rest:
            after = changing.lowered(world[thing.id], name, 1 if effect == "falls" else condition.points)
            changing.report(context.game.turns.apply_conditions, context, after, name)
