"""Reads the lines of `add` that packs hold: an entry's gear, and an encounter's things."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from dented.core.catalogue import ScopedCatalogue
from dented.core.commands.args import EVERYWHERE, Args, Syntax
from dented.core.commands.context import CommandContext, Environment
from dented.core.commands.parameter import Context, Group
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.history.steps import CommandRecord
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.core.state.world import World

V = TypeVar("V")
ADD_EXAMPLE = "add wood x3 as Crate"


def empty_scene(game: Game[Thing], catalogue: ScopedCatalogue) -> Context:
    """Make a context with nothing in its world, in which a pack's lines can be tried."""
    context = CommandContext(Environment(game, catalogue.whole, RollPolicy()), World(), CommandRecord(""))
    context.catalogue = catalogue
    return context


@cache
def _parser(parameters: Callable[..., Any], game: Game[Thing]) -> tuple[Group[Any], Syntax]:
    group = Group(parameters).bound("add", game)
    return group, group.syntax("add", ADD_EXAMPLE)


def read_line(parameters: Callable[..., V], context: Context, line: str, *, ignoring: str = "") -> V:
    """Read a line by a function's parameters, leaving out the clause that starts with `ignoring`."""
    group, syntax = _parser(parameters, context.game)
    args = Args(syntax, line)
    args.clauses.pop(ignoring, None)
    group.prepare(args, context)
    value: V = group.read(args, context, ())
    args.finish()
    for name in EVERYWHERE:
        if name in args.options:
            raise Refusal(f"'{name}' has no meaning in a pack. Leave it out.", keys=[name])
    return value
