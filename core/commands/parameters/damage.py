"""The parameter for damage: amounts, each with an optional type."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from dented.core.commands.args import Args
from dented.core.commands.parameter import Parameter, Surroundings
from dented.core.dice.damage_text import damage_words
from dented.core.dice.notation import Dice
from dented.core.errors import Ambiguous, Incomplete
from dented.core.spelling import unknown
from dented.core.text import cited, listed

V = TypeVar("V")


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
        words = damage_words(" ".join(word.text for word in args.take_all()), args.syntax.example)
        if not words and not self.is_optional:
            raise args.lacks("an amount of damage")
        return words

    def is_built_in(self, word: str) -> bool:
        """Tell whether a word is one of the game's own or the start of one, so that no pack need be read."""
        return word in self.short or any(known.startswith(word) for known in self.words)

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
