"""Bonuses and penalties: how they are written, and how they stack."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from dented.core.dice.notation import plain_signs
from dented.core.errors import Refusal
from dented.core.option_types import Keys, Value, choice, phrases, whole
from dented.core.text import cited, normalize

_MOST = 1_000
_FILLER = ("to", "and", "bonus", "penalty", "rolls", "untyped")


class Reason(Struct, frozen=True):
    """One modifier to one statistic, and where it comes from."""

    amount: int
    source: str
    type: str = ""

    def __str__(self) -> str:
        return f"{self.amount:+} {self.source}"


def stack(reasons: Iterable[Reason]) -> list[Reason]:
    """Keep the best bonus and the worst penalty of each type, and all that have no type."""
    untyped = []
    strongest: dict[tuple[str, bool], Reason] = {}
    for reason in reasons:
        kind = (reason.type, reason.amount > 0)
        if not reason.type:
            untyped.append(reason)
        elif kind not in strongest or abs(reason.amount) > abs(strongest[kind].amount):
            strongest[kind] = reason
    return [reason for reason in (*untyped, *strongest.values()) if reason.amount]


def modifier_list(
    types: Sequence[str], statistics: Sequence[str], aliases: Mapping[str, str]
) -> Value[list[Keys]]:
    """Make the type of text such as `+2 circumstance ac, -N status attack`. It gives each one's fields."""
    word_of = choice("type or statistic", (*types, *statistics), aliases)
    known = {*map(normalize, statistics), *aliases}

    def read_words(text: str, modifier: Keys) -> None:
        words = [word for word in text.split() if word not in _FILLER]
        while words:
            count = 2 if normalize("".join(words[:2])) in known else 1
            word = word_of.read(" ".join(words[:count]))
            del words[:count]
            if word in statistics:
                modifier["statistics"].append(word)
            elif modifier["type"]:
                raise Refusal(f"{cited(text)} has two types. Keep one.")
            else:
                modifier["type"] = word

    def read(raw: object) -> list[Keys]:
        if isinstance(raw, list):
            raw = [written(item) if isinstance(item, dict) else item for item in raw]
        found: list[Keys] = []
        for phrase in phrases(raw):
            text = plain_signs(phrase).lower()
            if opening := re.match(r"([+-]) ?([0-9]*)(n\b)?", text):
                sign, digits, per_value = opening.groups()
                amount = whole(sign + (digits or ("1" if per_value else "")), -_MOST, _MOST)
                found.append({"amount": amount, "per_value": bool(per_value), "type": "", "statistics": []})
                text = text[opening.end() :]
            elif not found or text[0].isdigit():
                raise Refusal(f"{cited(phrase)} needs a sign and a number first, as in +2 circumstance ac.")
            read_words(text, found[-1])
            if not found[-1]["statistics"]:
                raise Refusal(f"{cited(phrase)} needs a statistic to change, as in +2 circumstance ac.")
        return found

    return Value(read, {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]})


def written(modifier: Keys) -> str:
    """Write a modifier's fields as text again."""
    amount = whole(modifier.get("amount"), -_MOST, _MOST)
    statistics = " ".join(phrases(modifier.get("statistics", "")))
    number = f"{amount:+}N" if modifier.get("per_value") else f"{amount:+}"
    return " ".join(f"{number} {modifier.get('type', '')} {statistics}".split())
