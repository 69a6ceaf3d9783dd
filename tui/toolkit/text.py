"""Styled text as plain tuples. It is never markup, so a user's words cannot be mistaken for any."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

from rich.cells import cell_len, chop_cells, set_cell_size

# Text and its role in the palette. A role may add attributes and a background: "bad bold/selected".
Span = tuple[str, str]
StyledLine = tuple[Span, ...]

BLANK_LINE: StyledLine = ()
SEPARATOR: Span = (" · ", "border")
_MOST_CHARACTERS_IN_A_CELL = 8  # as in an emoji of a family
_text_of = itemgetter(0)


@lru_cache(maxsize=1024)
def cells(text: str) -> int:
    """Return how many columns of a terminal the text takes."""
    return len(text) if text.isascii() else cell_len(text)


def width_of(line: Iterable[Span]) -> int:
    """Return how many columns of a terminal the spans take."""
    return sum(map(cells, map(_text_of, line)))


def clip(text: str, width: int) -> str:
    """Cut text that is wider than `width`, ending it with an ellipsis."""
    text = text[: _MOST_CHARACTERS_IN_A_CELL * max(width, 1)]  # so that a long text is not measured whole
    if cells(text) <= width:
        return text
    if width <= 0:
        return ""
    return set_cell_size(text, width - 1).rstrip() + "…"


def pad(text: str, width: int) -> str:
    """Cut the text, or fill it with spaces, to exactly `width` cells."""
    text = clip(text, width)
    return text + " " * (width - cells(text))


def pad_name(name: str, width: int) -> str:
    """Pad a name, keeping its final number if it is cut, since that tells copies apart."""
    stem, _, number = name.rpartition(" ")
    has_room_for_number = width > len(number) + 2
    if cells(name) > width and number.isdecimal() and has_room_for_number:
        name = f"{clip(stem, width - cells(number) - 1)} {number}"
    return pad(name, width)


def fit(line: Iterable[Span], width: int) -> StyledLine:
    """Cut a line, or fill it with spaces, to exactly `width` cells."""
    line = tuple(line)
    spare = width - width_of(line)
    if spare == 0:
        return line
    if spare > 0:
        return (*line, (" " * spare, "text"))
    spans = []
    room = width
    for text, role in line:
        if cells(text) > room:
            spans.append((pad(text, room), role))
            break
        spans.append((text, role))
        room -= cells(text)
    return tuple(spans)


def on_background(line: Iterable[Span], background: str) -> StyledLine:
    """Give a background to every span that has none."""
    return tuple((text, role if "/" in role else f"{role}/{background}") for text, role in line)


def justified(left: Sequence[Span], right: Sequence[Span], width: int) -> StyledLine:
    """Put spans at both ends of a line. Those on the right are dropped if they alone would fill it."""
    room = width - width_of(right)
    if room <= 0:
        return fit(left, width)
    return (*fit(left, room), *right)


def wrap(line: Iterable[Span], width: int, indent: int = 0) -> list[StyledLine]:
    """Break a line into rows at its spaces. Rows after the first are indented by `indent`."""
    line = tuple(line)
    if width_of(line) <= width:
        return [line]
    indent = min(indent, width // 2)
    rows: list[list[Span]] = [[]]
    used = 0
    for text, role in line:
        words = text.split(" ")
        for number, word in enumerate(words, 1):
            for piece in _pieces(word, width - indent):
                if piece and used + cells(piece) > width:
                    rows.append([(" " * indent, "text")])
                    used = indent
                rows[-1].append((piece, role))
                used += cells(piece)
            if number < len(words):
                space = " " if used < width else ""
                rows[-1].append((space, role))
                used += 1
    return [tuple(row) for row in rows]


def _pieces(word: str, width: int) -> list[str]:
    """Chop up a word that is too long for one row."""
    if cells(word) <= width:
        return [word]
    return chop_cells(word, max(2, width))


def paragraph(text: str, width: int, role: str = "text") -> list[StyledLine]:
    """Wrap text in one role, with a margin of one cell on each side."""
    rows = []
    for part in text.split("\n"):
        rows += wrap([(f" {part}", role)], width - 1, indent=1)
    return rows


def refusal_rows(reason: str, width: int) -> list[StyledLine]:
    """Draw why something was refused, after a cross."""
    return paragraph(f"✗ {reason}", width, "bad")
