"""Styled text as plain tuples. It is never markup, so a user's words cannot be mistaken for any."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

Span = tuple[str, str]  # text, and its role in the theme; a background follows a slash
Line = tuple[Span, ...]


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def inner(self) -> tuple[int, int]:
        """The width and height inside a border."""
        return max(1, self.width - 2), max(0, self.height - 2)


Frame = dict[str, tuple[Area, Sequence[Line]]]


def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(line: Iterable[Span]) -> int:
    return sum(cells(text) for text, _ in line)


def clip(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def pad(text: str, width: int) -> str:
    text = clip(text, width)
    return text + " " * (width - cells(text))


def pad_name(name: str, width: int) -> str:
    """A cut name keeps its number, which is what tells copies apart."""
    start, _, number = name.rpartition(" ")
    if cells(name) > width > len(number) + 2 and number.isdecimal():
        name = f"{clip(start, width - cells(number) - 1)} {number}"
    return pad(name, width)


def fit(line: Iterable[Span], width: int, role: str = "text") -> Line:
    """Exactly `width` cells, cut with an ellipsis or filled with spaces."""
    spans, left = [], width
    for text, style in line:
        size = cells(text)
        if size > left:
            spans.append((pad(text, left), style))
            return tuple(spans)
        spans.append((text, style))
        left -= size
    return (*spans, (" " * left, role))


def on(line: Iterable[Span], background: str) -> Line:
    return tuple((text, role if "/" in role else f"{role}/{background}") for text, role in line)


def chosen(line: Iterable[Span], width: int, is_chosen: bool) -> Line:
    """A row of a list. The marker shows the choice where there is no colour."""
    fitted = fit((("▌" if is_chosen else " ", "accent"), *line), width)
    return on(fitted, "selected") if is_chosen else fitted


def apart(left: Sequence[Span], right: Sequence[Span], width: int) -> Line:
    return (
        (*fit(left, max(0, width - width_of(right))), *right) if width_of(right) < width else fit(left, width)
    )


def wrap(line: Iterable[Span], width: int, indent: int = 0) -> list[Line]:
    """Break at spaces. Rows after the first hang by `indent`."""
    line = tuple(line)
    if width_of(line) <= width:
        return [line]
    indent = min(indent, width // 2)
    rows: list[list[Span]] = [[]]
    used = 0
    for text, role in line:
        words = text.split(" ")
        for number, word in enumerate(words, 1):
            for piece in (
                [word] if cells(word) <= width - indent else chop_cells(word, max(2, width - indent))
            ):
                if piece and used + cells(piece) > width:
                    rows.append([(" " * indent, "text")])
                    used = indent
                rows[-1].append((piece, role))
                used += cells(piece)
            if number < len(words):
                rows[-1].append((" " * (used < width), role))
                used += 1
    return [tuple(row) for row in rows]


def paragraph(text: str, width: int, role: str = "text") -> list[Line]:
    """Text with a margin of one cell on each side."""
    return [row for part in text.split("\n") for row in wrap(((f" {part}", role),), width - 1, 1)]


def window(count: int, room: int, cursor: int, top: int = 0) -> int:
    """The first row to show, moving from `top` as little as keeps the cursor in view."""
    return max(0, min(max(min(top, cursor), cursor - room + 1), count - room))


def boxed(
    area: Area, title: str, body: Sequence[Line], foot: str = "", *, active: bool = False
) -> tuple[Area, list[Line]]:
    (width, height), edge = area.inner, "accent" if active else "border"
    title, foot = clip(title, width - 4), clip(f" {foot} " if foot else "", width - 2)
    top = (("╭─ ", edge), (title, "title"), (f" {'─' * (width - 3 - cells(title))}╮", edge))
    bottom = ((f"╰{'─' * (width - 1 - cells(foot))}", edge), (foot, "muted"), ("─╯", edge))
    rows = [*body[:height], *[()] * (height - len(body))]
    side = ("│", edge)
    return area, [top, *((side, *fit(row, width), side) for row in rows), bottom]


def bar(now: int, most: int, width: int, tone: str, mark: int = 0, glyphs: str = "━─") -> Line:
    """Never empty while something is left, nor full once something is lost."""
    if not most:
        return ((" " * width, "text"),)
    filled = max(min(now, 1), min(width - (now < most), round(width * now / most)))
    text = glyphs[0] * filled + glyphs[1] * (width - filled)
    if mark and width > 2:
        at = min(width - 1, width * mark // most)
        text = f"{text[:at]}┃{text[at + 1 :]}"
    return ((text[:filled], tone), (text[filled:], "border"))


def pips(now: int, most: int, room: int) -> str:
    return "●" * now + "○" * (most - now) if most <= room else f"{now}/{most}"


def key_hints(hints: Sequence[tuple[str, str]], width: int) -> Line:
    """As many as fit, always with the last."""
    spans = [((f" {key}", "key"), (f" {text} ", "muted")) for key, text in hints]
    while len(spans) > 1 and sum(map(width_of, spans)) > width:
        del spans[-2]
    return on(fit((span for pair in spans for span in pair), width), "bar")
