"""A widget that shows lines, and repaints only those that changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget
from typing_extensions import override

from dented.tui.terminal.palette import Palette
from dented.tui.toolkit.boxes import Area, Drawing
from dented.tui.toolkit.text import BLANK_LINE, Span, StyledLine, cells, fit, width_of

_VISIBLE_WHEN_BLANK = ("cursor", "struck", "reverse")
_MOST_ROWS_TO_TRIM = 20  # for more, leaving out their unchanged ends takes longer than sending them


class _Row(Strip):
    """A rendered row. A plain `Strip` caches its one piece, which is itself, and so outlives its use."""

    @override
    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class Panel(Widget, inherit_css=False):
    """One rectangle of the window."""

    ALLOW_SELECT = False
    # As Textual declares it, each change of size would lay out and send every panel a second time.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self._palette = palette
        self._area: Area | None = None
        self._lines: Sequence[StyledLine] = ()
        self._strips: dict[int, Strip] = {}  # each row as it was last rendered
        self.styles.position = "absolute"

    def show(self, drawing: Drawing) -> None:
        """Take a new area and lines, and have Textual repaint whatever differs."""
        old_lines = self._lines
        self._lines = drawing.lines
        if drawing.area != self._area:
            self._move_to(drawing.area)
        elif drawing.lines is not old_lines:
            self._refresh_changes(drawing.area, old_lines)

    def _move_to(self, area: Area) -> None:
        self._area = area
        self._strips.clear()
        self.display = area.width != 0 and area.height != 0
        self.styles.offset = (area.x, area.y)
        self.styles.width = area.width
        self.styles.height = area.height
        self.refresh()

    def _refresh_changes(self, area: Area, old_lines: Sequence[StyledLine]) -> None:
        pairs = zip_longest(old_lines[: area.height], self._lines[: area.height], fillvalue=BLANK_LINE)
        changed = [(y, old, new) for y, (old, new) in enumerate(pairs) if old != new]
        regions = []
        for y, old, new in changed:
            self._strips.pop(y, None)
            width = area.width if len(changed) > _MOST_ROWS_TO_TRIM else changed_width(old, new)
            regions.append(Region(0, y, min(area.width, width), 1))
        if regions:
            self.refresh(*regions)

    @override
    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            line = self._lines[y] if y < len(self._lines) else BLANK_LINE
            self._strips[y] = _rendered(line, self._area.width if self._area else 0, self._palette)
        return self._strips[y]

    @override
    def render_lines(self, crop: Region) -> list[Strip]:
        """Render without Textual's pass for CSS borders and padding, which a panel never has."""
        strips = list(map(self.render_line, crop.line_range))
        if self._area and crop.width == self._area.width:
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]


@lru_cache(maxsize=128)
def _rendered(line: StyledLine, width: int, palette: Palette) -> Strip:
    """Render a line. Blank rows, and those that have only scrolled, share the work."""
    spans = _merged(fit(line, width))
    return _Row([Segment(palette.glyphs(text), palette.style(role)) for text, role in spans], width)


def _merged(line: StyledLine) -> list[Span]:
    """Join spans of one role, and blanks to their neighbours, since each change of style costs bytes."""
    merged: list[Span] = []
    for text, role in line:
        if not text:
            continue
        if merged:
            last_text, last_role = merged[-1]
            has_blank = text.isspace() or last_text.isspace()
            if role == last_role or (has_blank and _blanks_look_alike(role, last_role)):
                merged[-1] = (last_text + text, role if last_text.isspace() else last_role)
                continue
        merged.append((text, role))
    return merged


@lru_cache(maxsize=1024)
def _blanks_look_alike(role: str, other_role: str) -> bool:
    foreground, _, background = role.partition("/")
    other_foreground, _, other_background = other_role.partition("/")
    if foreground.endswith(_VISIBLE_WHEN_BLANK) or other_foreground.endswith(_VISIBLE_WHEN_BLANK):
        return False
    return background == other_background


def changed_width(old: StyledLine, new: StyledLine) -> int:
    """Return how many cells, from the left edge, hold every difference between two lines."""
    old_spans = list(old)
    new_spans = list(new)
    while old_spans and new_spans and old_spans[-1] == new_spans[-1]:
        old_spans.pop()
        new_spans.pop()
    width = width_of(old_spans)
    if width != width_of(new_spans):
        return max(width_of(old), width_of(new))
    if old_spans and new_spans:
        old_text, old_role = old_spans[-1]
        new_text, new_role = new_spans[-1]
        if old_role == new_role:
            width -= cells(_shared_end(old_text, new_text))
    return max(1, width)


def _shared_end(one: str, other: str) -> str:
    start = len(one)
    for char, other_char in zip(reversed(one), reversed(other), strict=False):
        if char != other_char:
            break
        start -= 1
    return one[start:]
