"""Where the panels go, for a window of any size."""

from typing import NamedTuple

from dented.tui.toolkit.text import Area

_NARROW, _WIDE = 76, 150
_ROW = 48  # the least that holds a row's name, numbers and state


class Layout(NamedTuple):
    header: Area
    left: Area
    right: Area
    bottom: Area
    prompt: Area
    footer: Area
    page: Area  # all three panels as one


def layout(width: int, height: int, bottom_rows: int = 0) -> Layout:
    """The bottom panel grows to hold `bottom_rows`, as far as the others can spare."""
    prompt = 3 + (height >= 32) + (width < _NARROW and height >= 28)
    room = max(6, height - prompt - 2)
    usual = max(3, room * (28 if width < _NARROW else 55 if width >= _WIDE else 37) // 100)
    bottom = max(usual, min(bottom_rows + 2, room - 6))
    top = room - bottom
    if width < _NARROW:
        detail = max(2, min(12, top * 43 // 100))
        left, right = Area(0, 1, width, top - detail), Area(0, 1 + top - detail, width, detail)
    else:
        split = max(min(_ROW, width - 30), width * (53 if width >= _WIDE else 60) // 100)
        left = Area(0, 1, split, room if width >= _WIDE else top)
        right = Area(split, 1, width - split, top)
    x = right.x if width >= _WIDE else 0
    return Layout(
        Area(0, 0, width, 1),
        left,
        right,
        Area(x, 1 + top, width - x, bottom),
        Area(0, 1 + room, width, prompt),
        Area(0, 1 + room + prompt, width, 1),
        Area(0, 1, width, room),
    )
