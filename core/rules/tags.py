"""The short facts that a row shows, such as conditions, each in several lengths."""

from typing import NamedTuple

from dented.core.state.records import Condition, replace

_LONGEST_WHOLE_WORD = 6


class Tag(NamedTuple):
    """A fact in three lengths. A row takes the longest that it has room for; an empty one is left out."""

    text: str
    medium: str
    short: str
    tone: str = "tag"
    is_public: bool = False  # the players may see it on a foe

    @classmethod
    def plain(cls, text: str, short: str = "", tone: str = "tag", *, is_public: bool = False) -> "Tag":
        """Make one that has at most two lengths."""
        return cls(text, text, short or text, tone, is_public)


def condition_tag(condition: Condition) -> Tag:
    """Write a condition with its duration, without it, and as in `Fri2`, `Prone` or `1d6fire`."""
    timeless = replace(condition, rounds=None, clock="bearer")
    is_recharge = bool(condition.rule and condition.rule.ending)
    if is_recharge:
        return Tag(str(condition), "recharging", "Recharge", is_public=False)
    return Tag(str(condition), str(timeless), _abbreviated(condition), is_public=True)


def _abbreviated(condition: Condition) -> str:
    words = condition.name.replace("-", " ").split() or [condition.name]
    if condition.dice:
        return f"{condition.dice}{words[-1][:5]}"
    if condition.value:
        return f"{words[0][:3].title()}{condition.value}"
    if len(words) > 1:
        return f"{words[0][:3].title()}{words[-1][:1].upper()}"
    word = words[0].title()
    return word if len(word) <= _LONGEST_WHOLE_WORD else word[:5]


def last_word(name: str) -> str:
    """Give the word that says what a piece of gear is: Plate for `Full Plate (Minor) 2`."""
    words = [word for word in name.partition("(")[0].split() if not word.isdecimal()]
    return words[-1] if words else name
