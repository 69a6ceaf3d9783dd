"""A widget that shows lines, and repaints only those that changed."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from dented.tui.terminal.palette import Theme
from dented.tui.toolkit.text import Area, Line, fit, width_of

_SHOWS_WHEN_BLANK = ("cursor", "struck")


class Panel(Widget):
    ALLOW_SELECT = False

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._look = theme
        self._area: Area | None = None
        self._rows: Sequence[Line] = ()
        self._strips: dict[int, Strip] = {}
        self.styles.position = "absolute"

    def show(self, area: Area, rows: Sequence[Line]) -> None:
        earlier, self._rows = self._rows, rows
        if area != self._area:
            self._area = area
            self._strips.clear()
            self.display = bool(area.width and area.height)
            self.styles.offset = (area.x, area.y)
            self.styles.width, self.styles.height = area.width, area.height
            self.refresh()
        elif rows is not earlier:
            changed = []
            for y in range(min(area.height, max(len(rows), len(earlier)))):
                old, new = (lines[y] if y < len(lines) else () for lines in (earlier, rows))
                if old != new:
                    self._strips.pop(y, None)
                    changed.append(Region(0, y, min(area.width, _changed_width(old, new)), 1))
            if changed:
                self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        if (strip := self._strips.get(y)) is None:
            width = self._area.width if self._area else 0
            line = fit(self._rows[y] if y < len(self._rows) else (), width)
            strip = self._strips[y] = Strip(self._segments(line), width)
        return strip

    def render_lines(self, crop: Region) -> list[Strip]:
        """A panel has no CSS border or padding, so Textual's pass over each line can be skipped."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _segments(self, line: Line) -> list[Segment]:
        """Every change of style costs bytes on the wire, so blanks join their neighbours."""
        merged: list[tuple[str, str]] = []
        for text, role in line:
            if not text:
                continue
            last, last_role = merged[-1] if merged else ("", "")
            if role == last_role or (
                merged and _alike(role, last_role) and (text.isspace() or last.isspace())
            ):
                merged[-1] = (last + text, role if last.isspace() else last_role)
            else:
                merged.append((text, role))
        look = self._look
        return [
            Segment(text.translate(look.glyphs) if look.glyphs else text, look.style(role))
            for text, role in merged
        ]


def _alike(role: str, other: str) -> bool:
    """Whether a space looks the same in both."""
    (front, _, back), (other_front, _, other_back) = role.partition("/"), other.partition("/")
    return back == other_back and front not in _SHOWS_WHEN_BLANK and other_front not in _SHOWS_WHEN_BLANK


def _changed_width(old: Line, new: Line) -> int:
    """How far from the left edge two lines differ."""
    if width_of(old) != width_of(new):
        return max(width_of(old), width_of(new))
    left, right = list(old), list(new)
    while left and right and left[-1] == right[-1]:
        left.pop()
        right.pop()
    if not (left and right) or left[-1][1] != right[-1][1]:
        return max(1, width_of(left))
    blanks = min(len(text) - len(text.rstrip(" ")) for text, _ in (left[-1], right[-1]))
    return max(1, width_of(left) - blanks)
