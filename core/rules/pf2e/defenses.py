"""Immunities, weaknesses, resistances and regeneration, written as a stat block prints them.

Each reader gives the text in one standard form, which the `parse_` functions turn into records.
"""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from msgspec import Struct

from dented.core.errors import Refusal, Unknown
from dented.core.option_types import COUNT, NAME, POSITIVE, TEXT, Value, phrases
from dented.core.rules.pf2e.vocabulary import (
    DEFENSE_WORDS,
    IMMUNITIES,
    OTHER_SPELLINGS,
    RARE_TRAITS,
    SHORT_TYPES,
    TRAITS,
    TYPE_GROUPS,
    TYPES,
)
from dented.core.spelling import near_miss
from dented.core.state.compact import Compact
from dented.core.state.records import Count
from dented.core.text import cited, normalize, slug

_KNOWN = {normalize(word): word for word in (*DEFENSE_WORDS, *RARE_TRAITS, *IMMUNITIES)} | OTHER_SPELLINGS
_FILLER = ("damage", "effects", "attacks")
_WEAPONS = ("weapon", "weapons")  # filler too, as in `vorpal weapons`, but not in `slashing weapons`
_CLAUSE = re.compile(
    r"\b(except|doubled?(?: resistance| weakness)? (?:vs\b\.?|versus|against))", re.IGNORECASE
)
_NAME_AND_VALUE = re.compile(r"(.*[^\s:])[\s:]+([^\s:]+)")


class Defense(Compact, frozen=True):
    """One immunity, weakness or resistance. Several words in a name must all be true of the damage."""

    name: str
    value: Count = 0
    exceptions: tuple[str, ...] = ()
    doubled: tuple[str, ...] = ()  # what its value is doubled against

    def covers(self, words: Collection[str]) -> bool:
        """Tell whether it applies to damage of which these words are true."""
        return is_met(self.name, words) and not any(is_met(each, words) for each in self.exceptions)

    def value_against(self, words: Collection[str]) -> int:
        """Give its value against damage of which these words are true."""
        return 2 * self.value if any(is_met(each, words) for each in self.doubled) else self.value

    def __str__(self) -> str:
        return f"{self.name} {self.value}{self.clauses}"

    @property
    def clauses(self) -> str:
        """Its exceptions and doubling in brackets, after a space, or nothing."""
        found = []
        if self.exceptions:
            found.append(f"except {' or '.join(self.exceptions)}")
        if self.doubled:
            found.append(f"double vs. {' or '.join(self.doubled)}")
        return f" ({'; '.join(found)})" if found else ""


class Defenses(Struct, frozen=True):
    """All of a thing's immunities, weaknesses and resistances."""

    immunities: frozenset[str]  # those without exceptions
    partly_immune: tuple[Defense, ...]
    weak: tuple[Defense, ...]
    resist: tuple[Defense, ...]


def is_met(phrase: str, words: Collection[str]) -> bool:
    """Tell whether every word of a phrase, such as `magical silver`, is among these."""
    return phrase in words or (" " in phrase and all(word in words for word in phrase.split()))


def standard_phrase(text: str) -> str:
    """Write a phrase in standard words: `Magical cold iron weapons` gives `magical cold-iron`."""
    if known := _KNOWN.get(normalize(text)):
        return known
    pieces = slug(text).split("-")
    words = []
    while pieces:
        count = 2 if "".join(pieces[:2]) in _KNOWN else 1
        word = _KNOWN.get("".join(pieces[:count]))
        if word is None:
            break
        words.append(word)
        del pieces[:count]
    is_of_a_type = bool(words) and (words[-1] in TYPES or words[-1] in TYPE_GROUPS)
    if words and all(piece in _FILLER or (piece in _WEAPONS and not is_of_a_type) for piece in pieces):
        return " ".join(words)
    if words and words[0] in DEFENSE_WORDS and " " in text.strip():  # as in `magical peachwood`
        return " ".join((*words, "-".join(pieces)))
    return slug(text)


def _checked(text: str, what: str, guarded: Iterable[str]) -> str:
    """Read a phrase. Any word will do, unless it looks like a slip for a `guarded` one."""
    phrase = standard_phrase(NAME.read(text))
    if ":" in text or not phrase[:1].isalpha():
        raise Refusal(f"{cited(text)} is not {what}. Give names alone, as in fire,crit.", word=text)
    last_word = phrase.rpartition(" ")[2]
    if normalize(last_word) not in _KNOWN and (meant := near_miss(last_word, guarded)):
        raise Unknown(f"Unknown {what.partition(' ')[2]} {cited(text)}.", word=text, suggestion=meant)
    return phrase


def _damage_word(text: str) -> str:
    return _checked(text, "a damage type or trait", DEFENSE_WORDS)


def _alternatives(text: str) -> tuple[str, ...]:
    """Read `force, ghost touch, or vitality`."""
    pieces = (
        piece.strip(" .") for piece in re.split(r"[,;]|(?<!\S)(?:or|and)(?!\S)", text, flags=re.IGNORECASE)
    )
    return tuple(dict.fromkeys(_damage_word(piece) for piece in pieces if piece))


def _split_clauses(phrase: str) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """Split a phrase into its head, its exceptions and what it is doubled against."""
    clause = _CLAUSE.search(phrase)
    if not clause or not clause.start():
        return phrase, (), ()
    head = phrase[: clause.start()].rstrip()
    clauses, closing, tail = phrase[clause.start() :].partition(")")
    if head.endswith("(") != bool(closing):
        raise Refusal(f"{cited(phrase)} needs brackets, as in physical 10 (except silver).")
    exceptions: tuple[str, ...] = ()
    doubled: tuple[str, ...] = ()
    _, *pieces = _CLAUSE.split(clauses)
    for keyword, text in zip(pieces[::2], pieces[1::2], strict=True):
        words = _alternatives(text)
        if not words:
            raise Refusal(f"{cited(phrase)} needs a word after '{keyword}'.")
        if keyword.lower() == "except":
            exceptions += words
        else:
            doubled += words
    return f"{head.removesuffix('(').strip()} {tail}".strip(), exceptions, doubled


def _valued(phrase: str) -> Defense:
    head, exceptions, doubled = _split_clauses(phrase)
    parts = _NAME_AND_VALUE.fullmatch(head.removesuffix("."))
    if "(" in head or ")" in head:
        raise Refusal(f"{cited(phrase)} can only have 'except' or 'double vs.' in its brackets.")
    if not parts or parts[2].isalpha():
        raise Refusal(f"{cited(phrase)} needs a name and a value, as in fire:5.")
    return Defense(_damage_word(parts[1]), COUNT.read(parts[2]), exceptions, doubled)


@lru_cache(maxsize=1024)
def parse_valued(text: str) -> tuple[Defense, ...]:
    """Read weaknesses or resistances."""
    found: dict[tuple[str, tuple[str, ...]], Defense] = {}
    for defense in map(_valued, phrases(text)):
        if (defense.name, defense.exceptions) in found:
            raise Refusal(f"{cited(defense.name)} is given twice. Keep one.")
        found[defense.name, defense.exceptions] = defense
    return tuple(found.values())


def written(defenses: Collection[Defense]) -> str:
    """Write weaknesses or resistances as they can be typed, in the short form where that will do."""
    if any(defense.clauses or " " in defense.name for defense in defenses):
        return ", ".join(map(str, defenses))
    return ",".join(f"{defense.name}:{defense.value}" for defense in defenses) or "none"


def _read_valued(raw: object) -> str:
    if isinstance(raw, dict):
        raw = [f"{name} {TEXT.read(value)}" for name, value in raw.items()]
    return written(parse_valued(",".join(phrases(raw))))


@lru_cache(maxsize=1024)
def parse_immunity(phrase: str) -> Defense:
    """Read an immunity, which can also be the name of any condition."""
    head, exceptions, _ = _split_clauses(phrase)
    return Defense(_checked(head, "an immunity", IMMUNITIES), exceptions=exceptions)


def parse_immunities(texts: Iterable[str]) -> tuple[tuple[str, ...], tuple[Defense, ...]]:
    """Read immunities, as the names of the plain ones, and those with exceptions or of several words."""
    immunities = [parse_immunity(text) for text in texts]
    partly = tuple(each for each in immunities if each.exceptions or " " in each.name)
    return tuple(each.name for each in immunities if each not in partly), partly


def _read_immunities(raw: object) -> list[str]:
    return list(dict.fromkeys(each.name + each.clauses for each in map(parse_immunity, phrases(raw))))


def parse_regeneration(text: str) -> tuple[int, tuple[str, ...]]:
    """Read `20 (deactivated by fire or acid)` as its HP, and what turns it off."""
    parts = re.fullmatch(r"([0-9]+)[\s,:]*\(?(?:deactivated by )?([^()]*)\)?", text, re.IGNORECASE)
    if not parts:
        raise Refusal(f'{cited(text)} needs its HP, then what turns it off, as in "20 (fire, acid)".')
    return POSITIVE.read(parts[1]), _alternatives(parts[2])


def written_regeneration(amount: int, stopped_by: Iterable[str]) -> str:
    """Write regeneration as it can be typed."""
    if not amount:
        return "none"
    return f"{amount} ({', '.join(stopped_by)})" if stopped_by else str(amount)


def _read_regeneration(raw: object) -> str:
    text = " ".join(TEXT.read(raw).split())
    return "none" if text.lower() in ("none", "0") else written_regeneration(*parse_regeneration(text))


def _read_usual_blow(raw: object) -> list[str]:
    """Read a damage type and traits. The type comes first."""
    words = [word for phrase in phrases(raw) for word in _short_or_checked(phrase).split()]
    types = [word for word in dict.fromkeys(words) if word in TYPES]
    if len(types) > 1:
        raise Refusal(f"A usual blow has one type, not both {types[0]} and {types[1]}.")
    return list(dict.fromkeys((*types, *words)))


def _short_or_checked(phrase: str) -> str:
    return SHORT_TYPES.get(phrase.lower()) or _damage_word(phrase)


_TEXTS = {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]}
_TABLE = {"type": "object", "additionalProperties": {"anyOf": [COUNT.schema, {"type": "string"}]}}
VALUED = Value(_read_valued, {"anyOf": [_TABLE, _TEXTS]}, tuple(f"{word}:" for word in DEFENSE_WORDS))
IMMUNITY_LIST = Value(_read_immunities, _TEXTS, IMMUNITIES)
REGENERATION = Value(_read_regeneration, {"type": ["string", "integer"]})
USUAL_BLOW = Value(_read_usual_blow, _TEXTS, (*TYPES, *TRAITS))
