"""The types of keys and options. A typed `hp=12` and a pack's `hp = 12` pass through the same reader.

Every reader gives plain JSON-like data, and accepts its own result.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from dented.core import limits
from dented.core.errors import Refusal
from dented.core.text import checked_name, cited, clean, listed, normalize, unknown

Keys = dict[str, Any]
_WHOLE = re.compile(r"[+-]?[0-9]+(\.0+)?")
_ANSWERS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Value(Struct, frozen=True):
    read: Callable[[object], Any]
    schema: dict[str, Any]
    words: tuple[str, ...] = ()  # for completion
    bare: Any = None  # what the key means with no `=`; None if it needs a value
    closed: bool = False  # `words` holds every possible value


class Option(Struct, frozen=True):
    value: Value
    help: str
    kinds: tuple[str, ...] = ()  # the kinds of thing that have it; empty for all


def whole(raw: object, low: int = 0, high: int = limits.NUMBER) -> int:
    text = str(raw).strip()
    if not _WHOLE.fullmatch(text):
        raise Refusal(f"{cited(raw)} is not a whole number.")
    digits = text.partition(".")[0]
    if len(digits) > 20 or not low <= int(digits) <= high:
        raise Refusal(f"{cited(raw)} is out of range: give a number from {low:,} to {high:,}.")
    return int(digits)


def number(low: int = 0, high: int = limits.NUMBER) -> Value:
    return Value(lambda raw: whole(raw, low, high), {"type": "integer", "minimum": low, "maximum": high})


def or_word(value: Value, word: str, meaning: Any) -> Value:
    """`value`, or one word that stands for `meaning`, as in `bt=none`."""
    return Value(
        lambda raw: meaning if raw is meaning or normalize(str(raw)) == word else value.read(raw),
        {"anyOf": [value.schema, {"const": word}]},
        (*value.words, word),
        closed=value.closed,
    )


def choice(what: str, words: Iterable[str], aliases: Mapping[str, str] | None = None) -> Value:
    names = tuple(words)
    known = {normalize(word): word for word in names} | dict(aliases or {})

    def read(raw: object) -> str:
        if found := known.get(normalize(str(raw))):
            return found
        choices = f" It can be {listed(names)}." if len(names) <= 8 else ""
        raise Refusal(f"{unknown(what, raw, names)}{choices}")

    return Value(read, {"enum": list(names)}, names, closed=True)


def _answer(raw: object) -> bool:
    if (answer := _ANSWERS.get(str(raw).strip().lower())) is None:
        raise Refusal(f"{cited(raw)} is neither yes nor no.")
    return answer


def _text(raw: object) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int | float):
        raise Refusal(f"{cited(raw)} should be text, in quotes.")
    return clean(str(raw), lines=True).strip()


def _items(raw: object) -> list[object]:
    """A list as TOML or the command line gives it. `none` is the empty one."""
    if isinstance(raw, list | tuple):
        return list(raw)
    return [item.strip() for item in _text(raw).split(",") if normalize(item) not in ("", "none")]


def several(value: Value) -> Value:
    """A set of values, as in `immune=fire,crit`."""
    return Value(
        lambda raw: list(dict.fromkeys(value.read(item) for item in _items(raw))),
        {"anyOf": [{"type": "array", "items": value.schema}, {"type": "string"}]},
        value.words,
    )


def pairs(name: Value, value: Value, example: str) -> Value:
    """Names with a value each, as in `weak=fire:5,cold:2`, or a TOML table."""

    def split(item: object) -> tuple[object, object]:
        parts = re.split(r"\s*:\s*|\s+", _text(item))
        if len(parts) != 2:
            raise Refusal(f"{cited(item)} needs a name and a value, as in {example}.")
        return parts[0], parts[1]

    def read(raw: object) -> Keys:
        found: Keys = {}
        for left, right in raw.items() if isinstance(raw, dict) else map(split, _items(raw)):
            if (key := name.read(left)) in found:
                raise Refusal(f"{cited(key)} is given twice. Keep one.")
            found[key] = value.read(right)
        return found

    table = {"type": "object", "propertyNames": name.schema, "additionalProperties": value.schema}
    schema = {"anyOf": [table, {"type": "array", "items": {"type": "string"}}, {"type": "string"}]}
    return Value(read, schema, tuple(f"{word}:" for word in name.words))


def record(**fields: Value) -> Value:
    """A TOML table with exactly these keys."""
    reader = choice("key", fields)

    def read(raw: object) -> Keys:
        if not isinstance(raw, dict):
            raise Refusal(f"{cited(raw)} should be a table with {listed(fields, 'and')}.")
        found = {(key := reader.read(left)): fields[key].read(right) for left, right in raw.items()}
        if len(found) != len(fields) or len(raw) != len(fields):
            raise Refusal(f"It needs {listed(fields, 'and')}, once each.")
        return found

    properties = {name: value.schema for name, value in fields.items()}
    return Value(
        read,
        {"type": "object", "properties": properties, "required": list(fields), "additionalProperties": False},
    )


def shown(value: object) -> str:
    """A value as it would be typed after `=`."""
    match value:
        case bool():
            return "yes" if value else "no"
        case dict():
            return ",".join(f"{name}:{item}" for name, item in value.items()) or "none"
        case list() | tuple():
            return ",".join(map(str, value)) or "none"
    return "none" if value is None else str(value)


FLAG = Value(_answer, {"type": "boolean"}, ("yes", "no"), bare=True, closed=True)
TEXT = Value(_text, {"type": "string"})
NAME = Value(lambda raw: checked_name(_text(raw)), {"type": "string", "maxLength": limits.NAME})
COUNT = number()
POSITIVE = number(1)
SIGNED = number(-limits.NUMBER)
RESULTS = Value(lambda raw: [whole(item, 1) for item in _items(raw)], {"type": "array"})
