"""Parameters that are written as `key=value`, or as a bare flag."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, declared
from dented.core.dice.notation import plain_signs
from dented.core.option_types import FLAG, SIGNED, Keys, Option, Value
from dented.core.rules.interface import Game
from dented.core.state.records import Thing, replace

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
        return type(self)(self.option, self.default, self.usage, name)

    def options(self) -> Mapping[str, Option]:
        return {self.name: self.option}

    def read(self, args: Args, context: Context, later: Later) -> V:
        value: V = args.options.get(self.name, self.default)
        return value


def option(value: Value[V], help: str, default: D, usage: str = "[options]") -> V | D:
    """Declare `name=value`."""
    return declared(OneOption(Option(value, help), default, usage))


def flag(help: str) -> bool:
    """Declare a word that switches something on."""
    return option(FLAG, help, False)


class _Unavailable(Parameter[None]):
    place = "option"

    def read(self, args: Args, context: Context, later: Later) -> None:
        return None


class _OnlyIn(_Unavailable):
    def __init__(self, make: Callable[[Game[Thing]], Any]) -> None:
        self.make = make

    def bound(self, name: str, game: Game[Thing]) -> Parameter[Any]:
        parameter: Parameter[Any] = self.make(game) or _Unavailable()
        return parameter.bound(name, game)


def by_game(make: Callable[[Game[Thing]], V | None]) -> V | None:
    """Declare an option that depends on the game. In one for which `make` gives None, it reads as None."""
    return declared(_OnlyIn(make))


class Shift(NamedTuple):
    """A signed number in `set`, which changes a value."""

    by: int
    lowest: int

    def applied_to(self, value: object) -> int:
        """Give the new value. One that is not on record counts as 0."""
        return max(self.lowest, self.by + (value if isinstance(value, int) else 0))


def _shiftable(key: Option) -> Option:
    """Let a key for a number take `+2` or `-2` as a change, and `=-2` as the value itself."""
    lowest = key.value.lowest
    if lowest is None:
        return key

    def read(raw: object) -> object:
        text = plain_signs(str(raw))
        if text.startswith("+") or (text.startswith("-") and not key.minus_is_value):
            return Shift(SIGNED.read(text), lowest)
        return key.value.read(text.removeprefix("="))

    return replace(key, value=replace(key.value, read=read))


class _ThingKeys(Parameter[Keys]):
    place = "option"

    def __init__(self, *, new: bool, keys: Mapping[str, Option] | None = None) -> None:
        self.new = new
        self.keys = keys or {}
        self.keywords = tuple(self.keys)
        self.usage = "[key=value]" if new else "key=value"

    def bound(self, name: str, game: Game[Thing]) -> Parameter[Keys]:
        keys = game.thing_keys(new=self.new)
        if not self.new:
            keys = {name: _shiftable(key) for name, key in keys.items()}
        return _ThingKeys(new=self.new, keys=keys)

    def options(self) -> Mapping[str, Option]:
        return self.keys

    def read(self, args: Args, context: Context, later: Later) -> Keys:
        if not (self.new or args.options):
            args.finish()
            raise args.lacks("a key and a value")
        return args.options


def thing_keys(*, new: bool) -> Keys:
    """Declare the game's keys for a thing. Unless the thing is `new`, at least one is needed."""
    return declared(_ThingKeys(new=new))
