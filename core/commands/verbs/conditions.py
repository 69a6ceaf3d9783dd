"""Verbs that start and end conditions."""

from typing import Any

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.verb import Verb
from dented.core.errors import Refusal
from dented.core.option_types import POSITIVE, Option
from dented.core.rules.interface import Game
from dented.core.state.records import Condition, T
from dented.core.text import checked_name, cited, listed, near_miss, normalize, word_starts


def _name(play: CommandContext[Any], typed: str) -> str:
    name = checked_name(typed).lower()
    if name[0].isdigit():
        raise Refusal(f"{cited(name)} is not a condition. Put its name before its value.")
    if known := next((word for word in play.game.conditions if normalize(word) == normalize(name)), None):
        return known
    if meant := near_miss(name, play.game.conditions):
        play.forbid(f"Unknown condition {cited(name)}. Did you mean '{meant}'?")
    return name


def cond(play: CommandContext[T], args: Args) -> None:
    args.join(play.game.conditions)
    has_value = bool(args.words) and args.words[-1].bare.lstrip("+-").isdigit()
    things = args.targets(play, spare=1 + has_value)
    typed = args.take("a condition").text
    if (
        args.used_selection
        and play.world.find("name", normalize(typed))
        and typed not in play.game.conditions
    ):
        raise args.lacks("a condition after the target")
    name = _name(play, typed)
    value = args.read("a value", POSITIVE) if args.words else 1 if play.game.conditions.get(name) else None
    condition = Condition(name, value, args.options.get("rounds"))
    for thing in things:
        play.report(play.game.afflict(play, thing, condition), str(condition))


def uncond(play: CommandContext[T], args: Args) -> None:
    args.join(c.name for thing in play.world.find("affected", True) for c in thing.conditions)
    things = args.targets(play, spare=1)
    typed = args.take("a condition").text
    for thing in things:
        names = [condition.name for condition in thing.conditions]
        exact = [name for name in names if normalize(name) == normalize(typed)]
        found = exact or [
            n for n in names if any(s.startswith(normalize(typed)) for s in (normalize(n), *word_starts(n)))
        ]
        if len(found) > 1:
            raise Refusal(f"{cited(typed)} could be {listed(found)}. Say which.")
        if found and typed:
            play.report(play.game.relieve(thing, found[0]), f"{found[0]} ends")
    if not play.lines:
        has = listed((c.name for thing in things for c in thing.conditions), "and") or "no conditions"
        raise Refusal(f"{listed((t.name for t in things), 'and')}: {cited(typed)} is not there; found {has}.")


def verbs(game: Game[Any]) -> list[Verb]:
    known = tuple(game.conditions)
    return [
        Verb(
            "cond",
            "Turns",
            "T NAME [VALUE] [rounds=N]",
            "Give a condition of any name",
            "cond orc dazzled rounds=2",
            cond,
            {"rounds": Option(POSITIVE, "Counts down as its bearer's turn ends")},
            words=known,
        ),
        Verb("uncond", "Turns", "T NAME", "Remove a condition", "uncond orc dazzled", uncond, words=known),
    ]
