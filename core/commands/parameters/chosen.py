"""The parameter `WHO.NAME`, which says who acts and with what."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple

from dented.core import turns
from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.parameter import Later, Parameter, Surroundings
from dented.core.commands.parameters.targets import named
from dented.core.commands.targets import handle, matching, only, resolve
from dented.core.commands.tokenizer import Word
from dented.core.dice.notation import PATTERN
from dented.core.errors import Incomplete, Refusal, Unknown
from dented.core.state.records import T
from dented.core.state.world import World
from dented.core.text import cited, listed, normalize


class Choice(NamedTuple, Generic[T]):
    """A thing, and which of its Strikes, weapons or abilities is meant."""

    thing: T
    position: int | None  # among its `names`; None if none was typed
    is_implied: bool = False  # the line does not name it, but it has the turn


class _Listed(NamedTuple):
    position: int
    name: str


def _fitting(names: Sequence[str], typed: str) -> list[_Listed]:
    """List the names that a word matches. Of several with that whole name, the first; a number is a place."""
    if typed in map(str, range(1, len(names) + 1)):
        return [_Listed(int(typed) - 1, typed)]
    found = matching(typed, [_Listed(*pair) for pair in enumerate(names)])
    is_whole = bool(found) and normalize(found[0].name) == normalize(typed)
    return found[:1] if is_whole else found


class Chosen(Parameter[Choice[T]]):
    """`WHO.NAME`. In a combat, WHO can be left out for whoever has the turn."""

    names_things = True
    noun: str  # what NAME is

    def __init__(self, *, is_optional: bool = False) -> None:
        """An optional one reads as None where the next word is an amount, or there is none."""
        self.is_optional = is_optional
        if is_optional:
            self.usage = f"[WHO.{self.noun.upper()}]"

    def accepts(self, word: Word) -> bool:
        return (word.quoted or word.text[:1].isalpha()) and not PATTERN.match(word.bare)

    def names(self, world: World[T], thing: T) -> list[str]:
        """List what can follow a thing's name and a dot."""
        raise NotImplementedError

    def can_act(self, world: World[T], thing: T) -> bool:
        """Tell whether a thing has what it takes to be WHO."""
        return bool(self.names(world, thing))

    def check(self, choice: Choice[T], names: list[str]) -> None:
        """Refuse a choice that the verb can make nothing of."""

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        actor = turns.current(surroundings.world)
        return map(handle, self.after_dot(surroundings.world, actor)) if actor else ()

    def after_dot(self, world: World[Any], thing: Any) -> Sequence[str]:
        return self.names(world, thing)

    def read(self, args: Args, context: CommandContext[Any], later: Later) -> Any:
        if self.is_optional and not (args.words and self.accepts(args.words[0])):
            return None
        actor = turns.current(context.world)
        typed = self._implied(args, context, actor) if actor else None
        if actor and typed is not None:
            return self._choose(context.world, actor, typed)._replace(is_implied=True)
        return self._read_word(args, context, args.take(f"who, or who.name for a {self.noun}"))

    def _read_word(self, args: Args, context: CommandContext[Any], word: Word) -> Choice[T]:
        """Read a word that has WHO in it."""
        typed = ""
        if "." in word.bare and not context.world.named(word.text):
            dot = word.bare.rindex(".")
            typed = word.text[dot + 1 :]
            end = args.line.rindex(".", word.start, word.end)
            word = Word(word.text[:dot], word.bare[:dot], word.start, end)
        found = named(args, context, word, {})
        if len(found) > 1:
            raise Refusal(f"{cited(word.text)} names several things. Each acts by itself.", word=word.text)
        return self._choose(context.world, context.world[found[0].thing.id], typed)

    def _implied(self, args: Args, context: CommandContext[T], actor: T) -> str | None:
        """Read a line that leaves out WHO: it gives a NAME of the actor's, or just a target, or nothing."""
        world = context.world
        if not self.can_act(world, actor):
            return None
        if not args.words:
            return ""
        word = args.words[0]
        things: list[T] = []
        with suppress(Refusal):
            things = resolve(world, word.split(".")[0])
        names = self.names(world, actor)
        is_whole_name = normalize(word.text) in map(normalize, names)
        is_nothing_else = not things or bool(things[0].owner)
        if (
            "." not in word.bare
            and not word.text.isdecimal()
            and _fitting(names, word.text)
            and (is_whole_name or is_nothing_else)
        ):
            return args.words.pop(0).text
        if len(args.words) > 1 or self.is_optional or not things:
            return None
        is_target = things[0].id != actor.id and not context.command.selection
        return "" if is_target or not self.can_act(world, things[0]) else None

    def _choose(self, world: World[T], thing: T, typed: str) -> Choice[T]:
        names = self.names(world, thing)
        found = _fitting(names, typed) if typed else []
        choice = Choice(thing, only(typed, found, lambda each: each.name).position if found else None)
        if typed and names and not found:
            reason = f"{thing.name} has no {self.noun} {cited(typed)} to roll. It has {listed(names, 'and')}."
            raise Unknown(reason, word=typed, choices=names)
        self.check(choice, names)
        if typed and not found:
            raise Unknown(f"{thing.name} has no {self.noun} {cited(typed)} to roll.", word=typed)
        return choice


def check_has_target(context: CommandContext[T], attacker: T, things: Sequence[T]) -> None:
    """Refuse a Strike whose only target is its attacker's own row, which happens to be selected."""
    if context.used_selection and [attacker] == things:
        raise Incomplete(f"Name whom {attacker.name} strikes, or choose with Tab.")
