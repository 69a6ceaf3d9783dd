"""Damage as it is typed: `2d6+3 slashing 4 fire`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Parameter, Surroundings, declared
from dented.core.dice import notation
from dented.core.dice.notation import Amount
from dented.core.errors import Ambiguous, Incomplete, Refusal
from dented.core.spelling import unknown
from dented.core.text import cited, listed

_AMOUNT_AND_TYPE = re.compile(rf"({notation.PATTERN.pattern})([a-z]*)", re.IGNORECASE)
_SPACED_SIGN = re.compile(r"(?<=[0-9])\s*\+\s*|(?<=[0-9])\s*(-)\s+")


class _Damage(Parameter[list[Amount]]):
    takes_rest = True

    def __init__(self, types: tuple[str, ...], short: Mapping[str, str], *, is_optional: bool) -> None:
        self.words = types
        self.short = short
        self.is_optional = is_optional
        self.usage = "[DAMAGE]" if is_optional else "DAMAGE"

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        return self.words if is_begun else ()  # a type can only follow an amount

    def read(self, args: Args, context: Context, later: Sequence[Parameter[Any]]) -> list[Amount]:
        text = " ".join(word.text for word in args.take_all())
        text = _SPACED_SIGN.sub(lambda sign: sign[1] or "+", text)
        amounts: list[Amount] = []
        for word in text.replace(", ", " ").split():
            type_word = word
            if match := _AMOUNT_AND_TYPE.fullmatch(word):
                dice, type_word = match.groups()
                if type_word.lower() == "d":
                    raise Incomplete(f"{cited(word)} needs a number of sides, as in {word}6.", word=word)
                amounts.append(Amount(notation.parse(dice)))
            if type_word:
                amounts[-1:] = [self._typed(args, amounts, type_word)]
        if not amounts and not self.is_optional:
            raise args.lacks("an amount of damage")
        notation.check_count(sum(amount.dice.number for amount in amounts))
        return amounts

    def _typed(self, args: Args, amounts: list[Amount], word: str) -> Amount:
        """Give the last amount the type that a word names."""
        if word[0] == "-":
            raise Refusal("Damage cannot be negative. Use 'heal' or 'repair' to give points back.", word=word)
        if not word[0].isalpha():
            refusal = Incomplete if word[-1] in "+-" else Refusal
            raise refusal(f"{cited(word)} is not a number or dice. Write it as 12 or 2d6+3.", word=word)
        if not amounts:
            example = args.syntax.example
            raise Refusal(f"{cited(word)} is not an amount. Put a number or dice first: {example}", word=word)
        kind = self._type(args, word.lower())
        if amounts[-1].type:
            raise Refusal(f"'{kind}' needs an amount of its own before it, as in 4 {kind}.", word=word)
        return Amount(amounts[-1].dice, kind)

    def _type(self, args: Args, word: str) -> str:
        if word in self.short:
            return self.short[word]
        found = [kind for kind in self.words if kind.startswith(word)]
        if len(found) > 1:
            raise Ambiguous(
                f"{cited(word)} could be {listed(found)}. Type more of it.", word=word, choices=found
            )
        if found:
            return found[0]
        if word in args.syntax.options:
            raise args.needs_value(word)
        refusal = unknown("damage type or option", word, [*self.words, *args.syntax.options, "anyway"])
        raise refusal.advising(f"The types are {listed(self.words, 'and', 20)}.")


def damage_amounts(
    types: tuple[str, ...], short: Mapping[str, str] | None = None, *, is_optional: bool = False
) -> list[Amount]:
    """Declare damage, which takes all the remaining words. `short` has abbreviations that are not unique."""
    return declared(_Damage(types, short or {}, is_optional=is_optional))
