"""The user's settings file. A setting that is wrong is reported and left at its default."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from dented.core.dice.roller import Asking
from dented.core.errors import Refusal
from dented.core.option_types import FLAG, TEXT, choice
from dented.core.text import cited
from dented.tui.keymap import ACTIONS

THEMES = ("auto", "dark", "light", "terminal", "mono")
COLOURS = (
    "background",
    "bar",
    "selected",
    "text",
    "muted",
    "border",
    "accent",
    "key",
    "party",
    "tag",
    "good",
    "warn",
    "bad",
    "gone",
)
_LIMIT = 1_000_000
_NAMED_KEY = re.compile(
    r"up|down|left|right|home|end|pageup|pagedown|tab|shift\+tab|space|insert|delete|f[1-9]|f1[0-2]|ctrl\+[a-z]"
)
# Parts of a split arrow key, the keys that start a hit or cancel, and the twins of Tab, Enter and Backspace.
_RESERVED = (*"[OABCD0123456789", "ctrl+c", "ctrl+h", "ctrl+i", "ctrl+j", "ctrl+m")


class Settings(Struct):
    theme: str = "auto"
    ascii: bool = False
    mouse: bool = True
    ask: Asking = "pc"
    keys: dict[str, list[str]] = field(default_factory=dict)
    colors: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def _key(raw: object) -> str:
    text = "space" if raw == " " else TEXT.read(raw)
    key = text if len(text) == 1 else text.lower()
    if key in _RESERVED:
        raise Refusal(f"{cited(key)} is reserved. Choose another key.")
    if len(key) != 1 and not _NAMED_KEY.fullmatch(key):
        raise Refusal(f"{cited(raw)} is not a key. Give one character, or a name such as f2 or ctrl+n.")
    return str(key)


def _keys(raw: object) -> list[str]:
    return [_key(key) for key in (raw if isinstance(raw, list) else [raw])]


def _colour(raw: object) -> str:
    from rich.color import Color, ColorParseError

    try:
        return Color.parse(TEXT.read(raw)).name
    except ColorParseError:
        raise Refusal(f"{cited(raw)} is not a colour. Give a name such as red, or #rrggbb.") from None


_PLAIN = {
    "theme": choice("theme", THEMES).read,
    "ascii": FLAG.read,
    "mouse": FLAG.read,
    "ask": choice("choice", ("pc", "always", "never")).read,
}
_TABLES: dict[str, tuple[Callable[[object], str], Callable[[object], Any]]] = {
    "keys": (choice("action", (action.id for action in ACTIONS)).read, _keys),
    "colors": (choice("colour role", COLOURS).read, _colour),
}
_NAME = choice("setting", (*_PLAIN, *_TABLES), {"colours": "colors"})


def _set(settings: Settings, typed: str, inner: str | None, raw: object) -> None:
    name = _NAME.read(typed)
    if (name in _TABLES) != (inner is not None):
        raise Refusal(f"It should be a table, headed [{name}]." if name in _TABLES else "It takes one value.")
    if inner is None:
        setattr(settings, name, _PLAIN[name](raw))
        return
    read_name, read_value = _TABLES[name]
    key, value = read_name(inner), read_value(raw)
    if name == "keys":
        for action, keys in settings.keys.items():
            if shared := set(keys) & set(value):
                raise Refusal(f"{cited(shared.pop())} is already given to {action}.")
    getattr(settings, name)[key] = value


def load(path: Path) -> Settings:
    settings = Settings()
    if not path.exists():
        return settings
    from dented.content.text_files import read_toml

    try:
        data = read_toml(path, _LIMIT)
    except Refusal as refusal:
        return Settings(problems=[f"{path.name} is not used. {refusal}"])
    for typed, value in data.items():
        for inner, raw in value.items() if isinstance(value, dict) else [(None, value)]:
            try:
                _set(settings, typed, inner, raw)
            except Refusal as refusal:
                settings.problems.append(
                    f"{path.name}, {cited(f'{typed}.{inner}' if inner else typed)}: {refusal}"
                )
    return settings
