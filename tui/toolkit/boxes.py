"""Rectangles of the window, and what frames them: borders, list rows and the bar of key hints."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from dented.tui.toolkit.text import BLANK_LINE, Span, StyledLine, cells, clip, fit, on_background, width_of


class Area(NamedTuple):
    """A rectangle of the window, in cells."""

    x: int
    y: int
    width: int
    height: int

    @property
    def inner_width(self) -> int:
        """The width inside a border."""
        return max(1, self.width - 2)

    @property
    def inner_height(self) -> int:
        """The height inside a border."""
        return max(0, self.height - 2)


class Drawing(NamedTuple):
    """Where a panel is, and the lines that it shows."""

    area: Area
    lines: Sequence[StyledLine]


NOWHERE = Area(0, 0, 0, 0)
PanelName = Literal["header", "left", "right", "bottom", "prompt", "footer"]
Frame = dict[PanelName, Drawing]  # a whole window; a panel that is left out is hidden
Hints = Sequence[tuple[str, str]]  # each key, with what it does


def boxed(
    area: Area,
    title: str,
    body: Sequence[StyledLine],
    foot: str = "",
    *,
    active: bool = False,
    headings: Sequence[tuple[int, str]] = (),
) -> Drawing:
    """Draw a border round as much of `body` as fits, with a title above and a footnote below.

    Each of the `headings` goes in the top border, over the cell of the body that it gives.
    """
    width = area.inner_width
    height = area.inner_height
    edge = "accent" if active else "border"
    title = clip(title, width - 4)
    if foot:
        foot = clip(f" {foot} ", width - 2)
    top: list[Span] = [("╭─ ", edge), (title, "title"), (" ", edge)]
    for start, text in headings:
        gap = start + 1 - width_of(top)
        if gap >= 0 and start + cells(text) < width:
            top += [("─" * (gap - 1) + " " * min(gap, 1), edge), (text, "muted"), (" ", edge)]
    top.append(("─" * (width + 1 - width_of(top)) + "╮", edge))
    bottom_rule = "─" * (width - 1 - cells(foot))
    side = ("│", edge)

    lines: list[StyledLine] = [tuple(top)]
    for y in range(height):
        row = body[y] if y < len(body) else BLANK_LINE
        lines.append((side, *fit(row, width), side))
    lines.append(((f"╰{bottom_rule}", edge), (foot, "muted"), ("─╯", edge)))
    return Drawing(area, lines)


def list_row(line: Iterable[Span], width: int, *, is_chosen: bool) -> StyledLine:
    """Draw a row of a list. The chosen one has a marker too, for terminals without colour."""
    if is_chosen:
        return on_background(fit([("▌", "accent"), *line], width), "selected")
    return fit([(" ", "accent"), *line], width)


def key_hints(hints: Hints, width: int) -> StyledLine:
    """Draw a bar of as many hints as fit. The last is always kept."""
    drawn = [((f" {key}", "key"), (f" {text} ", "muted")) for key, text in hints]
    while len(drawn) > 1 and sum(map(width_of, drawn)) > width:
        del drawn[-2]
    spans = [span for hint in drawn for span in hint]
    return on_background(fit(spans, width), "bar")
