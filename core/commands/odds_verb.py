"""What every game's `odds` verb has in common."""

from dented.core.commands.context import CommandContext
from dented.core.commands.parameters.options import option
from dented.core.commands.requests import SolveOdds
from dented.core.dice.odds import Question
from dented.core.events.answers import AboutToSolve
from dented.core.option_types import SIGNED
from dented.core.state.records import T

HELP = "The exact chance that it is broken or down after each try"
ATTACK = option(SIGNED, "Each try is an attack with this modifier", None, "[attack=+N]")


def ask(context: CommandContext[T], thing: T, question: Question) -> SolveOdds:
    """Hand over a question about a thing, to be solved."""
    context.emit(AboutToSolve(context.subject(thing)))
    return SolveOdds(question)
