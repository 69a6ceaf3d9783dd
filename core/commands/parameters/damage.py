"""Damage as it is typed, printed or said: `2d6+3 slashing plus 4 fire`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Parameter, Surroundings, declared
from dented.core.dice import notation
from dented.core.dice.notation import Amount, Dice
from dented.core.errors import Ambiguous, Incomplete, Refusal
from dented.core.spelling import unknown
from dented.core.text import cited, listed

V = TypeVar("V")
_AMOUNT_AND_WORD = re.compile(rf"({notation.PATTERN.pattern})([a-z]*)", re.IGNORECASE)
_SPACED_SIGN = re.compile(r"(?<=[0-9)]) ?([-+*/]) ?| (?=\))|(?<=\() ")
_PLUS_AFTER_WORD = re.compile(r"(?<=[a-z])(?<![0-9]k[hl]) ?\+ ?(?=\S)", re.IGNORECASE)
_SPLIT_DICE = re.compile(r"(?<![0-9a-z])([0-9]+) (d[0-9]+)", re.IGNORECASE)
_FILLER = ("plus", "and", "damage")


def damage_words(args: Args) -> list[Dice | str]:
    """Take all the words that are left, as amounts and the words in lower case that follow each."""
    text = notation.plain_signs(" ".join(word.text for word in args.take_all())).removesuffix(".")
    text = _SPACED_SIGN.sub(r"\1", _PLUS_AFTER_WORD.sub(" ", text))
    if split := _SPLIT_DICE.search(text):
        number, die = split.groups()
        raise Refusal(f"{cited(split[0])} is unclear. Write {number}{die}, or {number}+{die}.", word=split[0])
    found: list[Dice | str] = []
    for word in re.sub(r",(?![0-9])|[\[\]]", " ", text).split():
        rest = word
        if match := _AMOUNT_AND_WORD.fullmatch(word):
            dice, rest = match.groups()
            if rest.lower() == "d":
                raise Incomplete(f"{cited(word)} needs a number of sides, as in {word}6.", word=word)
            found.append(notation.parse(dice))
        if rest and not (found and rest.lower() in _FILLER):
            _check_is_word(args, rest, follows_amount=bool(found))
            found.append(rest.lower())
    notation.check_count(sum(item.number for item in found if isinstance(item, Dice)))
    return found


def _check_is_word(args: Args, word: str, *, follows_amount: bool) -> None:
    if word[0] == "-":
        raise Refusal("Damage cannot be negative. Use 'heal' or 'repair' to give points back.", word=word)
    if not word[0].isalpha():
        is_unfinished = word[-1] in "+-*/" or word.count("(") > word.count(")")
        refusal = Incomplete if is_unfinished else Refusal
        raise refusal(f"{cited(word)} is not a number or dice. Write it as 12 or 2d6+3.", word=word)
    if not follows_amount:
        example = args.syntax.example
        raise Refusal(f"{cited(word)} is not an amount. Put a number or dice first: {example}", word=word)


class DamageParameter(Parameter[V]):
    """Damage, which takes all the remaining words. `short` has abbreviations that are not unique."""

    takes_rest = True

    def __init__(self, types: tuple[str, ...], short: Mapping[str, str], *, is_optional: bool) -> None:
        self.words = self.types = types
        self.short = short
        self.is_optional = is_optional
        self.usage = "[DAMAGE]" if is_optional else "DAMAGE"

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        return self.words if is_begun else ()  # a type can only follow an amount

    def take(self, args: Args) -> list[Dice | str]:
        """Take its words, and refuse if it needs some and there are none."""
        words = damage_words(args)
        if not words and not self.is_optional:
            raise args.lacks("an amount of damage")
        return words

    def read_type(self, args: Args, word: str, others: Iterable[str] = ()) -> str:
        """Find the type that a word names or begins. `others` are words that it could be a slip for."""
        if word in self.short:
            return self.short[word]
        found = [kind for kind in self.types if kind.startswith(word)]
        if len(found) > 1:
            raise Ambiguous(
                f"{cited(word)} could be {listed(found)}. Type more of it.", word=word, choices=found
            )
        if found:
            return found[0]
        if word in args.syntax.options:
            raise args.needs_value(word)
        known = [*self.words, *others]
        if begun := [other for other in known if other.startswith(word)]:
            raise Incomplete(f"Write it in full: {listed(begun)}.", word=word, choices=begun)
        refusal = unknown("damage type or option", word, [*known, *args.syntax.options, "anyway"])
        raise refusal.advising(f"The types are {listed(self.types, 'and', 20)}.")


def needs_own_amount(word: str) -> Refusal:
    """Make the refusal for a second type after one amount."""
    return Refusal(f"'{word}' needs an amount of its own before it, as in 4 {word}.", word=word)


class _Amounts(DamageParameter[list[Amount]]):
    def read(self, args: Args, context: Context, later: Sequence[Parameter[Any]]) -> list[Amount]:
        amounts: list[Amount] = []
        for word in self.take(args):
            if isinstance(word, Dice):
                amounts.append(Amount(word))
                continue
            kind = self.read_type(args, word)
            if amounts[-1].type:
                raise needs_own_amount(kind)
            amounts[-1] = Amount(amounts[-1].dice, kind)
        return amounts


def damage_amounts(types: tuple[str, ...]) -> list[Amount]:
    """Declare amounts of damage, each with an optional type."""
    return declared(_Amounts(types, {}, is_optional=False))
