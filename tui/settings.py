"""The user's settings file. A setting that is wrong is reported and left at its default."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

from msgspec import Struct, field

from dented.core.dice.roller import Asking
from dented.core.errors import Refusal
from dented.core.option_types import FLAG, TEXT, Value, choice
from dented.core.text import cited
from dented.tui.keymap import ACTIONS

THEMES = ("auto", "dark", "light", "terminal", "mono")
COLOUR_ROLES = (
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
_LARGEST_FILE = 1_000_000
_NAMED_KEY = re.compile(
    r"up|down|left|right|home|end|pageup|pagedown|tab|shift\+tab|space|insert|delete|f[1-9]|f1[0-2]|ctrl\+[a-z]"
)
# Parts of a split arrow key, the keys that start a hit or cancel, and the twins of Tab, Enter and Backspace.
_RESERVED = (*"[OABCD0123456789", "ctrl+c", "ctrl+h", "ctrl+i", "ctrl+j", "ctrl+m")


_SETTING = choice("setting", ("theme", "ascii", "mouse", "ask", "keys", "colors"), {"colours": "colors"})
_THEME = choice("theme", THEMES)
_ASK: Value[Asking] = choice("choice", get_args(Asking))
_ACTION = choice("action", [action.id for action in ACTIONS])
_COLOUR_ROLE = choice("colour role", COLOUR_ROLES)


class Settings(Struct):
    """What the settings file says, and what is wrong with it."""

    theme: str = "auto"
    ascii: bool = False
    mouse: bool = True
    ask: Asking = "pc"  # whose dice are asked for
    keys: dict[str, list[str]] = field(default_factory=dict)  # by the id of the action
    colors: dict[str, str] = field(default_factory=dict)  # by role
    problems: list[str] = field(default_factory=list)


def load_settings(path: Path) -> Settings:
    """Read a settings file, which need not exist."""
    settings = Settings()
    if not path.exists():
        return settings
    from dented.content.text_files import read_toml

    try:
        data = read_toml(path, _LARGEST_FILE)
    except Refusal as refusal:
        return Settings(problems=[f"{path.name} is not used. {refusal}"])
    for name, value in data.items():
        if isinstance(value, dict):
            for key, item in value.items():
                with _noting_refusal(settings, path, f"{name}.{key}" if key else name):
                    _set_in_table(settings, _SETTING.read(name), key, item)
        else:
            with _noting_refusal(settings, path, name):
                _set_value(settings, _SETTING.read(name), value)
    return settings


@contextmanager
def _noting_refusal(settings: Settings, path: Path, place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        settings.problems.append(f"{path.name}, {cited(place)}: {refusal}")


def _set_value(settings: Settings, name: str, value: object) -> None:
    match name:
        case "theme":
            settings.theme = _THEME.read(value)
        case "ascii":
            settings.ascii = FLAG.read(value)
        case "mouse":
            settings.mouse = FLAG.read(value)
        case "ask":
            settings.ask = _ASK.read(value)
        case _:
            raise Refusal(f"It should be a table, headed [{name}].")


def _set_in_table(settings: Settings, table: str, key: str, value: object) -> None:
    match table:
        case "keys":
            _bind(settings, _ACTION.read(key), value)
        case "colors":
            role = _COLOUR_ROLE.read(key)
            settings.colors[role] = _read_colour(value)
        case _:
            raise Refusal("It takes one value.")


def _bind(settings: Settings, action_id: str, value: object) -> None:
    """Give an action one key or a list of keys."""
    items = value if isinstance(value, list) else [value]
    keys = [_read_key(item) for item in items]
    for other_id, other_keys in settings.keys.items():
        for key in keys:
            if key in other_keys:
                raise Refusal(f"{cited(key)} is already given to {other_id}.")
    settings.keys[action_id] = keys


def _read_key(value: object) -> str:
    key: str = "space" if value == " " else TEXT.read(value)
    if len(key) != 1:
        key = key.lower()
    if key in _RESERVED:
        raise Refusal(f"{cited(key)} is reserved. Choose another key.")
    if len(key) != 1 and not _NAMED_KEY.fullmatch(key):
        raise Refusal(f"{cited(value)} is not a key. Give one character, or a name such as f2 or ctrl+n.")
    return key


def _read_colour(value: object) -> str:
    from rich.color import Color, ColorParseError

    try:
        return Color.parse(TEXT.read(value)).name
    except ColorParseError:
        raise Refusal(f"{cited(value)} is not a colour. Give a name such as red, or #rrggbb.") from None
