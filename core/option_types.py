"""The types of keys and options. A typed `hp=12` and a pack's `hp = 12` pass through the same reader.

Every reader gives plain JSON-like data, and accepts its own result.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sized
from typing import Any, Generic, TypeVar

from msgspec import Struct

from dented.core import limits
from dented.core.errors import Refusal
from dented.core.spelling import unknown
from dented.core.text import checked_name, cited, clean, listed, normalize

Keys = dict[str, Any]  # values that have been read, by the name of their key
V = TypeVar("V")
V_co = TypeVar("V_co", covariant=True)
Word = TypeVar("Word", bound=str)

_WHOLE = re.compile(r"[+-]?[0-9]+(\.0+)?")
_ANSWERS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_MOST_DIGITS = 20
_MOST_CHOICES_LISTED = 8


class Value(Struct, Generic[V_co], frozen=True):
    """A type of value: how to read it, its JSON Schema, and the words that complete it."""

    read: Callable[[object], V_co]
    schema: dict[str, Any]
    words: tuple[str, ...] = ()
    bare: V_co | None = None  # what the key means with no `=`; None if it needs a value
    section: str = ""  # the section of the packs whose entries it names, if any
    names_thing: bool = False  # it is the name of a thing in the scene

    @property
    def lowest(self) -> int | None:
        """The lowest number that it takes, or None if it takes no numbers."""
        low: int | None = self.schema.get("anyOf", [self.schema])[0].get("minimum")
        return low


class Option(Struct, frozen=True):
    """A `key=value` that a command or a pack's entry can have."""

    value: Value[Any]
    help: str
    kinds: tuple[str, ...] = ()  # the kinds of thing that have it; empty for all
    is_limit_when_new: bool = False  # `add` reads it as a maximum, and `set` as the current value
    bare_words: tuple[str, ...] = ()  # values that can stand alone, with no key
    minus_is_value: bool = False  # `set` reads a minus as part of the new value, and not as a change

    @property
    def is_flag(self) -> bool:
        """Whether it can stand with no `=`."""
        return self.value.bare is not None

    @property
    def description(self) -> str:
        """Its help in full, for the reference and the schema."""
        if self.is_limit_when_new:
            return f"{self.help}: the maximum in add, the current in set"
        return self.help

    def label(self, name: str) -> str:
        """Write it as it is typed, up to its value."""
        return name.replace("_", "-") if self.is_flag else f"{name}="


def whole(raw: object, low: int = 0, high: int = limits.NUMBER) -> int:
    """Read a whole number within a range."""
    text = str(raw).strip()
    if not _WHOLE.fullmatch(text):
        raise Refusal(f"{cited(raw)} is not a whole number.")
    digits = text.partition(".")[0]
    if len(digits) > _MOST_DIGITS or not low <= int(digits) <= high:
        raise Refusal(f"{cited(raw)} is out of range: give a number from {low:,} to {high:,}.")
    return int(digits)


def number(low: int = 0, high: int = limits.NUMBER) -> Value[int]:
    """Make the type of whole numbers within a range."""
    return Value(lambda raw: whole(raw, low, high), {"type": "integer", "minimum": low, "maximum": high})


def or_none(value: Value[V], word: str = "none") -> Value[V | None]:
    """Extend a type with one word that stands for None, as in `bt=none`."""

    def read(raw: object) -> V | None:
        if raw is None or normalize(str(raw)) == word:
            return None
        return value.read(raw)

    return Value(read, {"anyOf": [value.schema, {"const": word}]}, (*value.words, word))


def choice(what: str, words: Iterable[Word], aliases: Mapping[str, Word] | None = None) -> Value[Word]:
    """Make the type of one word from a fixed list. `what` names it in a refusal."""
    names = tuple(words)
    known = {normalize(word): word for word in names} | dict(aliases or {})

    def read(raw: object) -> Word:
        if found := known.get(normalize(str(raw))):
            return found
        refusal = unknown(what, raw, names)
        refusal.choices = names
        if len(names) <= _MOST_CHOICES_LISTED or not refusal.suggestion:
            refusal.advising(f"It can be {listed(names, most=len(names))}.")
        raise refusal

    return Value(read, {"enum": list(names)}, names)


def _read_flag(raw: object) -> bool:
    answer = _ANSWERS.get(str(raw).strip().lower())
    if answer is None:
        raise Refusal(f"{cited(raw)} is neither yes nor no.")
    return answer


def _read_text(raw: object) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int | float):
        raise Refusal(f"{cited(raw)} should be text, in quotes.")
    return clean(str(raw), lines=True).strip()


def _read_note(raw: object) -> str:
    text = _read_text(raw)
    if len(text) > limits.NOTE:
        raise Refusal(f"It has {len(text):,} characters, and the limit is {limits.NOTE:,}.")
    return text


def phrases(raw: object) -> list[str]:
    """Split text at commas and semicolons outside brackets. A TOML list is split item by item."""
    text = ",".join(map(_read_text, raw)) if isinstance(raw, list | tuple) else _read_text(raw)
    found = re.findall(r"(?:\([^()]*\)|[^,;])+", text)
    check_length(found)
    return [" ".join(phrase.split()) for phrase in found if normalize(phrase) not in ("", "none")]


def check_length(items: Sized) -> None:
    """Refuse a list that is too long to draw at once."""
    if len(items) > limits.LIST_ITEMS:
        raise Refusal(f"It lists {len(items):,}, and the limit is {limits.LIST_ITEMS}.")


def _read_items(raw: object) -> list[object]:
    """Read a list as TOML or the command line gives it. `none` is the empty one."""
    if isinstance(raw, list | tuple):
        return list(raw)
    return [item.strip() for item in _read_text(raw).split(",") if normalize(item) not in ("", "none")]


def several(value: Value[V], *, is_limited: bool = True) -> Value[list[V]]:
    """Make the type of a set of values, as in `immune=fire,crit`."""

    def read(raw: object) -> list[V]:
        items = _read_items(raw)
        if is_limited:
            check_length(items)
        return list(dict.fromkeys(map(value.read, items)))

    schema = {"anyOf": [{"type": "array", "items": value.schema}, {"type": "string"}]}
    return Value(read, schema, value.words)


def pairs(name: Value[str], value: Value[V], example: str) -> Value[dict[str, V]]:
    """Make the type of names with a value each, as in `weak=fire:5,cold:2`, or a TOML table."""

    def split(item: object) -> tuple[object, object]:
        parts = re.split(r"\s*:\s*|\s+", _read_text(item))
        if len(parts) != 2:
            raise Refusal(f"{cited(item)} needs a name and a value, as in {example}.")
        return parts[0], parts[1]

    def read(raw: object) -> dict[str, V]:
        items = raw.items() if isinstance(raw, dict) else map(split, _read_items(raw))
        found: dict[str, V] = {}
        for raw_name, raw_value in items:
            key = name.read(raw_name)
            if key in found:
                raise Refusal(f"{cited(key)} is given twice. Keep one.")
            found[key] = value.read(raw_value)
        return found

    table = {"type": "object", "propertyNames": name.schema, "additionalProperties": value.schema}
    schema = {"anyOf": [table, {"type": "array", "items": {"type": "string"}}, {"type": "string"}]}
    return Value(read, schema, tuple(f"{word}:" for word in name.words))


def record(**fields: Value[Any]) -> Value[Keys]:
    """Make the type of a TOML table with exactly these keys."""
    field_name = choice("key", fields)

    def read(raw: object) -> Keys:
        if not isinstance(raw, dict):
            raise Refusal(f"{cited(raw)} should be a table with {listed(fields, 'and')}.")
        found = {}
        for raw_name, raw_value in raw.items():
            key = field_name.read(raw_name)
            found[key] = fields[key].read(raw_value)
        if len(found) != len(fields) or len(raw) != len(fields):
            raise Refusal(f"It needs {listed(fields, 'and')}, once each.")
        return found

    properties = {name: value.schema for name, value in fields.items()}
    return Value(
        read,
        {"type": "object", "properties": properties, "required": list(fields), "additionalProperties": False},
    )


def shown(value: object) -> str:
    """Write a value as it would be typed after `=`."""
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case dict():
            return ",".join(f"{name}:{item}" for name, item in value.items()) or "none"
        case list() | tuple():
            return ",".join(map(str, value)) or "none"
    return str(value)


FLAG = Value(_read_flag, {"type": "boolean"}, ("yes", "no"), bare=True)
TEXT = Value(_read_text, {"type": "string"})
NOTE = Value(_read_note, TEXT.schema)
LINE = Value(lambda raw: clean(_read_note(raw)), TEXT.schema)
NAME = Value(lambda raw: checked_name(_read_text(raw)), {"type": "string", "maxLength": limits.NAME})
MATERIAL = Value(NAME.read, NAME.schema, section="materials")
COUNT = number()
POSITIVE = number(1)
SIGNED = number(-limits.NUMBER)
RESULTS = Value(lambda raw: [whole(item, 1) for item in _read_items(raw)], {"type": "array"})
