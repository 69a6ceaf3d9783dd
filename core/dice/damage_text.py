"""Splits damage, as it is typed, printed or said, into amounts and words: `2d6+3 slashing plus 4 fire`."""

import re

from dented.core.dice import notation
from dented.core.dice.notation import Dice
from dented.core.errors import Incomplete, Refusal
from dented.core.text import cited

_AMOUNT_AND_WORD = re.compile(rf"({notation.PATTERN.pattern})([a-z]*)", re.IGNORECASE)
_SPACED_SIGN = re.compile(r"(?<=[0-9)]) ?([-+*/]) ?| (?=\))|(?<=\() ")
_PLUS_AFTER_WORD = re.compile(r"(?<=[a-z])(?<![0-9]k[hl]) ?\+ ?(?=\S)", re.IGNORECASE)
_SPLIT_DICE = re.compile(r"(?<![0-9a-z])([0-9]+) (d[0-9]+)", re.IGNORECASE)
_FILLER = ("plus", "and", "damage")


def damage_words(text: str, example: str) -> list[Dice | str]:
    """Read text as amounts, and the words in lower case that follow each. A refusal gives the `example`."""
    text = notation.plain_signs(" ".join(text.split())).removesuffix(".")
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
            _check_is_word(example, rest, follows_amount=bool(found))
            found.append(rest.lower())
    notation.check_count(sum(item.number for item in found if isinstance(item, Dice)))
    return found


def _check_is_word(example: str, word: str, *, follows_amount: bool) -> None:
    if word[0] == "-":
        raise Refusal("Damage cannot be negative. Use 'heal' or 'repair' to give points back.", word=word)
    if not word[0].isalpha():
        is_unfinished = word[-1] in "+-*/" or word.count("(") > word.count(")")
        refusal = Incomplete if is_unfinished else Refusal
        raise refusal(f"{cited(word)} is not a number or dice. Write it as 12 or 2d6+3.", word=word)
    if not follows_amount:
        raise Refusal(f"{cited(word)} is not an amount. Put a number or dice first: {example}", word=word)


def needs_own_amount(word: str) -> Refusal:
    """Make the refusal for a second type after one amount."""
    return Refusal(f"'{word}' needs an amount of its own before it, as in 4 {word}.", word=word)
