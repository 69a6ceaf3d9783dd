"""Colours and glyphs. A span's role becomes a style here, and nowhere else."""

import os

from rich.style import Style

from dented.tui.settings import Settings

# Numbers from the 256-colour palette: they look the same over SSH, and cost half the bytes of RGB.
_NUMBERED_THEMES = {
    "dark": {
        "background": 234,
        "bar": 236,
        "selected": 238,
        "text": 253,
        "muted": 247,
        "border": 241,
        "accent": 111,
        "key": 216,
        "party": 117,
        "tag": 183,
        "good": 114,
        "warn": 221,
        "bad": 210,
        "gone": 245,
    },
    "light": {
        "background": 231,
        "bar": 254,
        "selected": 189,
        "text": 235,
        "muted": 241,
        "border": 247,
        "accent": 26,
        "key": 130,
        "party": 24,
        "tag": 90,
        "good": 28,
        "warn": 130,
        "bad": 160,
        "gone": 243,
    },
}
# The terminal's own sixteen. Yellow and blue are left out: each is unreadable on one of the two backgrounds.
_TERMINAL_THEME = {"accent": "cyan", "tag": "cyan", "good": "green", "warn": "magenta", "bad": "red"}
_DIM_WITHOUT_COLOUR = ("muted", "border", "gone")
_BOLD_WITHOUT_COLOUR = ("party", "bad")
_DERIVED_ROLES = {
    "title": "text bold",
    "heading": "accent bold",
    "struck": "gone strike",
    "cursor": "text reverse",
}

# Each glyph becomes one character, so that the columns stay where they are.
_TO_ASCII = str.maketrans("╭╮╰╯─│━█░┃▌▶└●○·…→×✓✗↑↓←›▸", "++++-|=#.|>@`*o-~>x*!^v<>>")


class Palette:
    """The look that the settings, the environment and the terminal's colours add up to."""

    def __init__(self, settings: Settings, color_system: str | None) -> None:
        theme = _automatic_theme(color_system) if settings.theme == "auto" else settings.theme
        self._colours = {} if os.environ.get("NO_COLOR") else _colours_of(theme) | settings.colors
        self._is_ascii = settings.ascii
        self._styles: dict[str, Style] = {}

    def glyphs(self, text: str) -> str:
        """Return text as it is to be sent: with plain characters for Dented's symbols in the ASCII look."""
        return text.translate(_TO_ASCII) if self._is_ascii else text

    def style(self, role: str) -> Style:
        """Return the style of a role, such as "bad bold/selected"."""
        if role not in self._styles:
            self._styles[role] = self._make_style(role)
        return self._styles[role]

    def _make_style(self, role: str) -> Style:
        foreground, _, background = role.partition("/")
        first_word, *other_words = foreground.split()
        name, *words = _DERIVED_ROLES.get(first_word, first_word).split()
        attributes = {*words, *other_words}
        if background == "selected" and background not in self._colours:
            return _style_with({"reverse"} | (attributes & {"bold"}))
        colour = self._colours.get(name)
        if name == "key" or (name in _BOLD_WITHOUT_COLOUR and not colour):
            attributes.add("bold")
        if name in _DIM_WITHOUT_COLOUR and not colour:
            attributes.add("dim")
        background_colour = self._colours.get(background) or self._colours.get("background")
        return Style(color=colour, bgcolor=background_colour) + _style_with(attributes)


def _style_with(attributes: set[str]) -> Style:
    return Style.parse(" ".join(sorted(attributes)))


def _automatic_theme(color_system: str | None) -> str:
    if color_system not in ("256", "truecolor"):
        return "terminal"
    _, _, background = os.environ.get("COLORFGBG", "").rpartition(";")
    return "light" if background in ("7", "15") else "dark"


def _colours_of(theme: str) -> dict[str, str]:
    if theme in _NUMBERED_THEMES:
        return {role: f"color({number})" for role, number in _NUMBERED_THEMES[theme].items()}
    return {} if theme == "mono" else _TERMINAL_THEME
