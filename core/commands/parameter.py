"""The base of a verb's typed parameters, and the reading of a function's parameters from a line.

A verb is a function whose defaults declare its parameters:

    def heal(context, things: list[Thing] = targets("WHO"), amount: Dice = dice("N", "an amount")): ...

Each default is really a `Parameter`, but is typed as the value that it reads, so mypy checks the function.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, Literal, Protocol, TypeVar, cast

from dented.core.catalogue import InstalledPacks
from dented.core.commands.args import Args, Syntax
from dented.core.commands.context import CommandContext
from dented.core.commands.tokenizer import Word
from dented.core.option_types import Option
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.core.state.world import World

V = TypeVar("V")
Context = CommandContext[Thing]
Later = Sequence["Parameter[Any]"]  # the parameters that are read after this one


class Surroundings(Protocol):
    """What completions are drawn from. A `Session` is one."""

    game: Game[Thing]
    packs: InstalledPacks

    @property
    def world(self) -> World[Thing]:
        """The present state."""


class Parameter(Generic[V]):
    """One thing that a verb reads from its line. Parsing, completion, help and the reference all ask it."""

    place: Literal["position", "clause", "option"] = "position"
    usage: str = ""  # how it is written in the verb's usage
    is_optional: bool = False
    takes_rest: bool = False  # it takes any number of words
    is_raw: bool = False  # it takes the rest of the line as text, with no options in it
    takes_saves: bool = False  # each of its targets can have a save
    names_things: bool = False  # it is completed with the names of things
    sections: tuple[str, ...] = ()  # it names an entry from these sections of the packs
    clause: str = ""  # the keyword that it follows
    keywords: tuple[str, ...] = ()  # words that it takes, which are therefore not names
    words: tuple[str, ...] = ()  # words to offer and to suggest for it

    def bound(self, name: str, game: Game[Thing]) -> "Parameter[V]":
        """Give the parameter as it is under this name, in this game."""
        return self

    def options(self) -> Mapping[str, Option]:
        """Give the `key=value` options that it reads."""
        return {}

    def prepare(self, args: Args, context: Context) -> None:
        """Rearrange the words before any parameter reads them."""

    def claims(self, words: Sequence[Word]) -> int:
        """Count the last words that it needs and that could pass for a target."""
        return 0

    def accepts(self, word: Word) -> bool:
        """Tell whether an optional parameter would take this word."""
        return True

    def read(self, args: Args, context: Context, later: Later) -> V:
        """Take its words and give its value."""
        raise NotImplementedError

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        """List words that could come next. It `is_begun` if it has taken a word already."""
        return self.words

    def after_dot(self, world: World[Thing], thing: Thing) -> Sequence[str]:
        """List what can follow a thing's name and a dot, if that is not its gear."""
        return ()

    def leaves(self) -> Iterator["Parameter[Any]"]:
        """Yield itself, or for a group each of its members."""
        yield self


def declared(parameter: Parameter[V]) -> V:
    """Type a parameter as the value that it reads, to stand as a function's default."""
    return cast(V, parameter)


class Group(Parameter[V]):
    """The parameters that a function declares. Its value is what the function makes of theirs."""

    def __init__(
        self, function: Callable[..., V], members: Mapping[str, Parameter[Any]] | None = None
    ) -> None:
        self.function = function
        self.members = members or _declared_by(function)

    def bound(self, name: str, game: Game[Thing]) -> "Group[V]":
        return Group(self.function, {key: member.bound(key, game) for key, member in self.members.items()})

    def leaves(self) -> Iterator[Parameter[Any]]:
        for member in self.members.values():
            yield from member.leaves()

    def prepare(self, args: Args, context: Context) -> None:
        for member in self.members.values():
            member.prepare(args, context)

    def claims(self, words: Sequence[Word]) -> int:
        return sum(member.claims(words) for member in self.members.values())

    def values(self, args: Args, context: Context) -> dict[str, Any]:
        """Read each member, in the order that they are declared."""
        members = list(self.members.values())
        return {
            name: member.read(args, context, members[index + 1 :])
            for index, (name, member) in enumerate(self.members.items())
        }

    def read(self, args: Args, context: Context, later: Later) -> V:
        return self.function(**self.values(args, context))

    def syntax(self, name: str, example: str) -> Syntax:
        """Gather the members' words, options and usage."""
        leaves = list(self.leaves())
        parts = []
        for place in ("position", "clause", "option"):
            parts += [leaf.usage for leaf in leaves if leaf.place == place and leaf.usage]
        return Syntax(
            name,
            arguments=" ".join(dict.fromkeys(parts)),
            example=example,
            options={key: option for leaf in leaves for key, option in leaf.options().items()},
            clauses=tuple(leaf.clause for leaf in leaves if leaf.clause),
            words=tuple(word for leaf in leaves for word in leaf.words),
            is_raw=any(leaf.is_raw for leaf in leaves),
        )


def _declared_by(function: Callable[..., object]) -> dict[str, Parameter[Any]]:
    defaults = function.__defaults__ or ()
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    return dict(zip(names[len(names) - len(defaults) :], defaults, strict=True))


def group(function: Callable[..., V]) -> V:
    """Declare all the parameters of another function, which makes one value of them. Verbs can share it."""
    return declared(Group(function))
