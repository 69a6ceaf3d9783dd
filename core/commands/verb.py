"""The declaration of a verb. Parsing, completion, the menu, help and the reference all read it."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Literal, NamedTuple

from dented.core.commands.args import Args, Syntax
from dented.core.commands.context import CommandContext
from dented.core.commands.parameter import Context, Group, Parameter
from dented.core.commands.requests import Request
from dented.core.option_types import Option
from dented.core.rules.interface import Game
from dented.core.state.records import Thing

Topic = Literal["Damage", "Mending", "Things", "Turns", "Scenes", "History", "Questions"]
Handler = Callable[..., Request | None]
Offers = Callable[[CommandContext[Any]], list[int]]


class Declaration(NamedTuple):
    """A verb as it is declared, for any game."""

    name: str
    topic: Topic
    help: str
    example: str
    handler: Handler
    offers: Offers | None


def verb(
    name: str, topic: Topic, help: str, example: str = "", *, offers: Offers | None = None
) -> Callable[[Handler], Declaration]:
    """Declare a function as a verb. It takes a `CommandContext`, then its typed parameters.

    It changes the context's draft and emits events, which makes an action; or it returns a request.
    `offers` lists the things that could do it when nothing follows the verb, best first.
    """
    return lambda handler: Declaration(name, topic, help, example or name, handler, offers)


class Verb:
    """A verb of one game."""

    def __init__(self, declaration: Declaration, game: Game[Thing]) -> None:
        self.name = declaration.name
        self.topic = declaration.topic
        self.help = declaration.help
        self.example = declaration.example
        self.offers = declaration.offers
        self._handler = declaration.handler
        self._game = game

    @cached_property
    def _group(self) -> Group[Request | None]:
        return Group(self._handler).bound(self.name, self._game)

    @cached_property
    def parameters(self) -> list[Parameter[Any]]:
        return list(self._group.leaves())

    @cached_property
    def syntax(self) -> Syntax:
        return self._group.syntax(self.name, self.example)

    @property
    def usage(self) -> str:
        return self.syntax.usage

    @property
    def options(self) -> Mapping[str, Option]:
        return self.syntax.options

    @property
    def takes_saves(self) -> bool:
        """Whether each of its targets can have a save."""
        return any(parameter.takes_saves for parameter in self.parameters)

    @property
    def sections(self) -> tuple[str, ...]:
        """The sections of the packs from which it takes an entry, if it does."""
        return tuple(section for parameter in self.parameters for section in parameter.sections)

    def run(self, context: Context, args: Args) -> Request | None:
        """Read the parameters, and call the verb's function with them."""
        self._group.prepare(args, context)
        values = self._group.values(args, context)
        args.finish()
        return self._handler(context, **values)
