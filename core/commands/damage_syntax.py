"""Damage as it is typed, `2d6+3 slashing 4 fire`, and the checks that every game's hit starts with."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.dice import notation
from dented.core.errors import Incomplete, Refusal
from dented.core.state.records import T
from dented.core.text import cited, listed, unknown

_JOINED = re.compile(rf"({notation.PATTERN.pattern})([a-z]*)", re.IGNORECASE)


class Amount(Struct, frozen=True):
    dice: notation.Dice
    type: str = ""


def read_damage(args: Args, types: Sequence[str], short: Mapping[str, str] | None = None) -> list[Amount]:
    """Take all the remaining words."""
    line = re.sub(r"(?<=[0-9])\s*\+\s*|(?<=[0-9])\s*(-)\s+", _sign, " ".join(w.text for w in args.words))
    args.words.clear()
    amounts: list[Amount] = []
    for word in line.replace(", ", " ").split():
        if joined := _JOINED.fullmatch(word):
            if joined[2].lower() == "d":
                raise Incomplete(f"{cited(word)} needs a number of sides, as in {word}6.")
            amounts.append(Amount(notation.parse(joined[1])))
            word = joined[2]
            if not word:
                continue
        if word[0] == "-":
            raise Refusal("Damage cannot be negative. Use 'heal' or 'repair' to give points back.")
        if not word[0].isalpha():
            error = Incomplete if word[-1] in "+-" else Refusal
            raise error(f"{cited(word)} is not a number or dice. Write it as 12 or 2d6+3.")
        if not amounts:
            raise Refusal(f"{cited(word)} is not an amount. Put a number or dice first: {args.verb.example}")
        kind = _type(args, word.lower(), types, short or {})
        if amounts[-1].type:
            raise Refusal(f"'{kind}' needs an amount of its own before it, as in 4 {kind}.")
        amounts[-1] = Amount(amounts[-1].dice, kind)
    if not amounts:
        raise args.lacks("an amount of damage")
    notation.check_count(sum(amount.dice.number for amount in amounts))
    return amounts


def _sign(match: re.Match[str]) -> str:
    return match[1] or "+"


def _type(args: Args, word: str, types: Sequence[str], short: Mapping[str, str]) -> str:
    found = [short[word]] if word in short else [kind for kind in types if kind.startswith(word)]
    if len(found) > 1:
        raise Refusal(f"{cited(word)} could be {listed(found)}. Type more of it.")
    if not found:
        if word in args.verb.options:
            raise args.needs_value(word)
        refusal = unknown("damage type or option", word, [*types, *args.verb.options, "anyway"])
        raise Refusal(f"{refusal} The types are {listed(types, 'and', 20)}.")
    return found[0]


def hittable(play: CommandContext[T], aims: Sequence[tuple[T, str]]) -> list[tuple[T, str]]:
    """The targets that are not past harm. One that is does not spoil a blast on the others."""
    game, world = play.game, play.world
    left = [(thing, save) for thing, save in aims if not game.is_out(thing)]
    for thing, _ in aims:
        if game.is_out(thing):
            past = f"{world.label(thing)} is already {game.state(thing)}."
            if not left:
                raise Refusal(f"{past} {game.remedy(thing)}")
            play.say(past)
        elif thing.impervious:
            play.forbid(f"{world.label(thing)} is impervious.")
        elif thing.caution and thing.caution not in play.cautions:
            play.cautions.append(thing.caution)
    return left
