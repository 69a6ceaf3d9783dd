"""The checks that every game's hit starts with."""

from collections.abc import Sequence

from dented.core.commands.context import CommandContext
from dented.core.errors import Refusal
from dented.core.events.things import PassedOver
from dented.core.state.records import T


def hittable(context: CommandContext[T], things: Sequence[T]) -> list[T]:
    """Give the targets that are not past harm. One that is does not spoil a blast on the others."""
    game = context.game
    left = [thing for thing in things if not game.is_out(thing)]
    for thing in things:
        if game.is_out(thing):
            passed_over = PassedOver(context.subject(thing), thing.state)
            if not left:
                raise Refusal(passed_over.text()).advising(game.display.remedy(thing))
            context.emit(passed_over)
        else:
            check_not_impervious(context, thing)
            if thing.caution and not thing.impervious and thing.caution not in context.cautions:
                context.cautions.append(thing.caution)
    return left


def check_not_impervious(context: CommandContext[T], thing: T) -> None:
    """Forbid a hit on an impervious thing."""
    if thing.impervious:
        context.forbid(f"{context.world.label(thing)} is impervious.")
