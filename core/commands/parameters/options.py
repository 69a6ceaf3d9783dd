"""Parameters that are written as `key=value`, or as a bare flag."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Parameter, declared
from dented.core.option_types import FLAG, Keys, Option, Value
from dented.core.rules.interface import Game
from dented.core.state.records import Thing

V = TypeVar("V")
D = TypeVar("D")


class OneOption(Parameter[V]):
    """An option that has the name of the function's parameter."""

    place = "option"

    def __init__(self, option: Option, default: V, usage: str, name: str = "") -> None:
        self.option = option
        self.default = default
        self.usage = usage
        self.name = name

    def bound(self, name: str, game: Game[Thing]) -> Parameter[V]:
        return OneOption(self.option, self.default, self.usage, name)

    def options(self) -> Mapping[str, Option]:
        return {self.name: self.option}

    def read(self, args: Args, context: Context, later: Sequence[Parameter[Any]]) -> V:
        value: V = args.options.get(self.name, self.default)
        return value


def option(value: Value[V], help: str, default: D, usage: str = "[options]") -> V | D:
    """Declare `name=value`."""
    return declared(OneOption(Option(value, help), default, usage))


def flag(help: str) -> bool:
    """Declare a word that switches something on."""
    return option(FLAG, help, False)


class _ThingKeys(Parameter[Keys]):
    place = "option"

    def __init__(self, *, new: bool, keys: Mapping[str, Option] | None = None) -> None:
        self.new = new
        self.keys = keys or {}
        self.keywords = tuple(self.keys)
        self.usage = "[key=value]" if new else "key=value"

    def bound(self, name: str, game: Game[Thing]) -> Parameter[Keys]:
        return _ThingKeys(new=self.new, keys=game.thing_keys(new=self.new))

    def options(self) -> Mapping[str, Option]:
        return self.keys

    def read(self, args: Args, context: Context, later: Sequence[Parameter[Any]]) -> Keys:
        if not (self.new or args.options):
            args.finish()
            raise args.lacks("a key and a value")
        return args.options


def thing_keys(*, new: bool) -> Keys:
    """Declare the game's keys for a thing. Unless the thing is `new`, at least one is needed."""
    return declared(_ThingKeys(new=new))
