"""Where the dashboard's panels go, in a window of any size."""

from msgspec import Struct

from dented.tui.toolkit.boxes import Area

_NARROW = 76  # under this many columns, the panels are stacked
_WIDE = 150  # from this many, the detail takes the full height, and the log is only as wide as the list
_LIST_WIDTH = 50  # the least that holds a row's name, numbers and conditions
_LEAST_ROOM = 6


class Layout(Struct, frozen=True):
    """The area of each panel."""

    header: Area
    left: Area  # usually the object list
    right: Area  # usually the detail
    bottom: Area  # usually the log
    prompt: Area
    footer: Area
    page: Area  # left, right and bottom as one


def layout_for(width: int, height: int, bottom_rows: int = 0, list_rows: int = 0) -> Layout:
    """Divide up a window.

    The log gives up rows to a list of `list_rows`. The bottom panel grows to hold `bottom_rows`, such as a
    preview's, as far as the others can spare.
    """
    prompt_height = _prompt_height(width, height)
    room = max(_LEAST_ROOM, height - prompt_height - 2)
    wanted_height = min(bottom_rows + 2, room - _LEAST_ROOM)
    top_wanted = list_rows + 2 if width >= _NARROW else (list_rows + 2) * 3 // 2
    bottom_height = min(_usual_bottom_height(width, room), max(room - top_wanted, room // 5, 4))
    bottom_height = max(bottom_height, wanted_height)
    top_height = room - bottom_height

    bottom_width = width
    if width < _NARROW:
        detail_height = max(2, min(12, top_height * 43 // 100, max(6, top_height - list_rows - 2)))
        left = Area(0, 1, width, top_height - detail_height)
        right = Area(0, 1 + left.height, width, detail_height)
    elif width < _WIDE:
        split = max(min(_LIST_WIDTH, width - 30), width * 60 // 100)
        left = Area(0, 1, split, top_height)
        right = Area(split, 1, width - split, top_height)
    else:
        split = width * 58 // 100
        left = Area(0, 1, split, top_height)
        right = Area(split, 1, width - split, room)
        bottom_width = split
    return Layout(
        header=Area(0, 0, width, 1),
        left=left,
        right=right,
        bottom=Area(0, 1 + top_height, bottom_width, bottom_height),
        prompt=Area(0, 1 + room, width, prompt_height),
        footer=Area(0, 1 + room + prompt_height, width, 1),
        page=Area(0, 1, width, room),
    )


def _prompt_height(width: int, height: int) -> int:
    rows = 3
    if height >= 32:
        rows += 1
    if width < _NARROW and height >= 28:
        rows += 1
    return rows


def _usual_bottom_height(width: int, room: int) -> int:
    if width < _NARROW:
        percent = 28
    elif width < _WIDE:
        percent = 37
    else:
        percent = 55
    return max(3, room * percent // 100)
