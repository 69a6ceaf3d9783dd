"""The checks that every game's hit starts with."""

from collections.abc import Sequence

from dented.core import turns
from dented.core.commands.context import CommandContext
from dented.core.errors import Refusal
from dented.core.events.things import PassedOver
from dented.core.state.records import T
from dented.core.state.world import World


def hittable(context: CommandContext[T], things: Sequence[T]) -> list[T]:
    """Give the targets that are not past harm. One that is does not spoil a blast on the others."""
    game = context.game
    left = [thing for thing in things if not game.is_out(thing)]
    if len(left) < len(things):
        for thing in filter(game.is_out, things):
            passed_over = PassedOver(context.subject(thing), thing.state)
            if not left:
                raise Refusal(passed_over.text()).advising(game.display.remedy(thing))
            context.emit(passed_over)
    first_with_caution: dict[str, T] = {}
    for thing in left:
        if thing.impervious:
            check_not_impervious(context, thing)
        elif thing.caution:
            first_with_caution.setdefault(thing.caution, thing)
    for caution, thing in first_with_caution.items():
        context.cautions.append(f"{thing.name}: {caution}" if len(things) > 1 else caution)
    return left


def whoever_is_striking(world: World[T], things: Sequence[T]) -> T | None:
    """Give whoever has the turn, unless a hit on these things would land on its own side."""
    actor = turns.current(world)
    for owner in map(world.root, things):
        if actor and (owner.is_creature or owner.id == actor.id) and owner.pc == actor.pc:
            return None
    return actor


def check_not_impervious(context: CommandContext[T], thing: T) -> None:
    """Forbid a hit on an impervious thing."""
    if thing.impervious:
        context.forbid(f"{context.world.label(thing)} is impervious.")
