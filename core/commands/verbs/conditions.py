"""Verbs that start and end conditions."""

from collections.abc import Iterable, Sequence
from typing import Any

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Parameter, Surroundings, declared
from dented.core.commands.parameters.options import option
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import optional_value
from dented.core.commands.tokenizer import Word
from dented.core.commands.verb import verb
from dented.core.errors import Ambiguous, Refusal
from dented.core.events.turns import ConditionEnded, ConditionSet
from dented.core.option_types import POSITIVE
from dented.core.rules.interface import Game
from dented.core.spelling import near_miss
from dented.core.state.records import Condition, Thing
from dented.core.state.world import World
from dented.core.text import checked_name, cited, listed, normalize, word_starts

Later = Sequence[Parameter[Any]]


class _NewCondition(Parameter[str]):
    """The name of a known condition, or any other that is not a near miss for one."""

    usage = "NAME"

    def __init__(self, known: tuple[str, ...] = ()) -> None:
        self.words = known

    def bound(self, name: str, game: Game[Thing]) -> Parameter[str]:
        return _NewCondition(tuple(game.conditions))

    def prepare(self, args: Args, context: Context) -> None:
        args.join(self.words)

    def claims(self, words: Sequence[Word]) -> int:
        is_followed_by_value = bool(words) and words[-1].bare.lstrip("+-").isdigit()
        return 2 if is_followed_by_value else 1

    def read(self, args: Args, context: Context, later: Later) -> str:
        typed = args.take("a condition").text
        if context.used_selection and context.world.named(typed) and typed not in self.words:
            raise args.lacks("a condition after the target")
        name = checked_name(typed).lower()
        if name[0].isdigit():
            raise Refusal(f"{cited(name)} is not a condition. Put its name before its value.", word=name)
        for known in self.words:
            if normalize(known) == normalize(name):
                return known
        if meant := near_miss(name, self.words):
            context.forbid(f"Unknown condition {cited(name)}.", word=name, suggestion=meant)
        return name


@verb("cond", "Turns", "Give a condition of any name", "cond orc dazzled rounds=2")
def give_condition(
    context: Context,
    things: list[Thing] = targets(),
    name: str = declared(_NewCondition()),
    value: int | None = optional_value("[VALUE]", POSITIVE),
    rounds: int | None = option(POSITIVE, "Counts down as its bearer's turn ends", None, "[rounds=N]"),
) -> None:
    if value is None and context.game.conditions.get(name):
        value = 1
    condition = Condition(name, value, rounds)
    for thing in things:
        after = context.game.turns.give_condition(context, thing, condition)
        context.emit(ConditionSet(context.update(after), condition))


def _names_in_use(world: World[Thing]) -> list[str]:
    names = (condition.name for thing in world.here("has_conditions") for condition in thing.conditions)
    return list(dict.fromkeys(names))


class _PresentCondition(Parameter[str]):
    """The name of a condition that a target has, or the start of it."""

    usage = "NAME"

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        return [name.replace(" ", "-") for name in _names_in_use(surroundings.world)]

    def prepare(self, args: Args, context: Context) -> None:
        args.join(_names_in_use(context.world))

    def claims(self, words: Sequence[Word]) -> int:
        return 1

    def read(self, args: Args, context: Context, later: Later) -> str:
        return args.take("a condition").text


def _matching(thing: Thing, typed: str) -> list[str]:
    """Match a thing's conditions by the whole name, or else by the start of any of its words."""
    plain = normalize(typed)
    names = [condition.name for condition in thing.conditions]
    if exact := [name for name in names if normalize(name) == plain]:
        return exact
    return [
        name
        for name in names
        if any(start.startswith(plain) for start in (normalize(name), *word_starts(name)))
    ]


@verb("uncond", "Turns", "Remove a condition", "uncond orc dazzled")
def end_condition(
    context: Context, things: list[Thing] = targets(), typed: str = declared(_PresentCondition())
) -> None:
    for thing in things:
        found = _matching(thing, typed)
        if len(found) > 1:
            raise Ambiguous(f"{cited(typed)} could be {listed(found)}. Say which.", word=typed, choices=found)
        if found and typed:
            after = context.game.turns.end_condition(thing, found[0])
            context.emit(ConditionEnded(context.update(after), found[0]))
    if not context.events:
        present = [condition.name for thing in things for condition in thing.conditions]
        names = listed((thing.name for thing in things), "and")
        has = listed(present, "and") or "no conditions"
        raise Refusal(f"{names}: {cited(typed)} is not there; found {has}.", word=typed, choices=present)
