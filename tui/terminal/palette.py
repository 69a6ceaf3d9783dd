"""Colours and glyphs. A span's role becomes a style here, and nowhere else."""

import os

from rich.style import Style

from dented.tui.settings import COLOURS, Settings

# Numbers from the 256-colour palette: they look the same over SSH, and cost half the bytes of RGB.
_PALETTES = {
    "dark": (234, 236, 238, 253, 247, 241, 111, 216, 117, 183, 114, 221, 210, 245),
    "light": (231, 254, 189, 235, 241, 247, 26, 130, 24, 90, 28, 130, 160, 243),
}
# The terminal's own sixteen. Yellow and blue are left out: each is unreadable on one of the two backgrounds.
_TERMINAL = {"accent": "cyan", "tag": "cyan", "good": "green", "warn": "magenta", "bad": "red"}
_FAINT = ("muted", "border", "gone")
_DERIVED = {"title": "text bold", "heading": "accent bold", "struck": "gone strike", "cursor": "text reverse"}

# Each glyph becomes one character, so that the columns stay where they are.
ASCII = str.maketrans("╭╮╰╯─│━█░┃▌▶└●○·…→×✓✗↑↓←›", "++++-|=#.|>@`*o-~>x*!^v<>")


class Theme:
    def __init__(self, settings: Settings, color_system: str | None) -> None:
        name = settings.theme
        if name == "auto":
            is_light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
            name = ("light" if is_light else "dark") if color_system in ("256", "truecolor") else "terminal"
        self.glyphs = ASCII if settings.ascii else None
        self._colours = {} if name == "mono" else dict(_TERMINAL)
        if name in _PALETTES:
            self._colours = {role: f"color({n})" for role, n in zip(COLOURS, _PALETTES[name], strict=True)}
        self._colours = {} if os.environ.get("NO_COLOR") else self._colours | settings.colors
        self._styles: dict[str, Style] = {}

    def style(self, role: str) -> Style:
        if (style := self._styles.get(role)) is None:
            style = self._styles[role] = self._made(role)
        return style

    def _made(self, role: str) -> Style:
        front, _, back = role.partition("/")
        first, *rest = front.split()
        name, *marks = _DERIVED.get(first, first).split() + rest
        colour, ground = self._colours.get(name), self._colours.get(back) or self._colours.get("background")
        if back == "selected" and back not in self._colours:
            return Style(reverse=True, bold="bold" in marks or None)
        return Style(
            color=colour,
            bgcolor=ground,
            bold="bold" in marks or name == "key" or (name in ("party", "bad") and not colour) or None,
            dim=(name in _FAINT and not colour) or None,
            strike="strike" in marks or None,
            reverse="reverse" in marks or None,
        )
