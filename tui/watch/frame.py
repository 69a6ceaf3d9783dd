"""The players' screen, drawn from a redacted `View` and nothing else."""

from collections.abc import Iterator, Sequence

from dented.core.projections.player_view import Row, View
from dented.tui.toolkit.text import (
    Area,
    Frame,
    Line,
    apart,
    boxed,
    cells,
    clip,
    fit,
    on,
    pad_name,
    paragraph,
    window,
    wrap,
)
from dented.tui.watch import banner, party

Drawn = tuple[Area, list[Line]]
_NARROW = 76
_TALL = 34  # from this many rows, the name of whoever is acting is drawn large
_MARKER = " ▶ "


def _scene_row(row: Row, names: int, width: int) -> Line:
    role = "gone" if row.tone == "gone" else "text" if row.gear else "party bold" if row.gauge else "title"
    lead = (_MARKER if row.acting else "   ", "accent")
    line = fit((lead, (pad_name(party.name_of(row), names) + "  ", role), party.state_of(row)), width)
    return on(line, "selected") if row.acting else line


def _scene_versions(rows: Sequence[Row], width: int) -> Iterator[list[Line]]:
    """With a gap between owners, then without."""
    states = max((len(row.state) for row in rows), default=0)
    names = max(6, min(width - states - 6, max((cells(party.name_of(row)) for row in rows), default=0)))
    first_idle = next((row for row in rows if not (row.in_order or row.gear)), None)
    for gaps in (True, False):
        lines: list[Line] = [] if rows else paragraph("Nothing else is in sight.", width, "muted")
        for row in rows:
            lines += [()] * (gaps and not row.gear)
            if row is first_idle and rows[0].in_order:
                lines += [((" ─ ", "border"), ("Also here ", "muted"), ("─" * (width - 14), "border"))]
                lines += [()] * gaps
            lines.append(_scene_row(row, names, width))
        yield lines


def _list(area: Area, title: str, versions: Iterator[list[Line]], scroll: int) -> Drawn:
    """The first version that fits, or else a window on the last that follows the turn."""
    height, lines = area.inner[1], list[Line]()
    for lines in versions:
        if len(lines) <= height:
            break
    acting = next((n for n, line in enumerate(lines) if line and line[0][0] == _MARKER), 0)
    top = max(0, min(window(len(lines), height, acting + height // 2) + scroll, len(lines) - height))
    below = len(lines) - top - height
    more = "  ".join([f"↑ {top}"] * bool(top) + [f"↓ {below}"] * (below > 0))
    return boxed(area, title, lines[top:], more)


def _header(view: View, actor: Row | None, width: int) -> Drawn:
    spans = [(f" {clip(view.scene, width // 4)}", "heading")]
    spans += [(f"  Round {view.round}", "key")] * bool(view.round)
    spans += [(f"  ▶ {actor.name}'s turn", "title")] if actor else []
    hint = [(" q leaves ", "muted")] * (width >= _NARROW or not actor)
    return Area(0, 0, width, 1), [on(apart(spans, hint, width), "bar")]


def _banner(area: Area, actor: Row | None) -> Drawn:
    name = actor.name if actor else ""
    rows = banner.large(name, area.width - 2) or ["", "", clip(name, area.width - 2)]
    role = "party bold" if actor and actor.gauge else "key"
    return area, [(), *(((" " * ((area.width - cells(row)) // 2) + row, role),) for row in rows)]


def _log(area: Area, told: Sequence[str]) -> Drawn:
    """The latest line is the brightest."""
    width, height = area.inner
    rows = [
        row
        for back, text in reversed(list(enumerate(told[::-1][:height])))
        for row in wrap(((f" {text}", "text" if back else "title"),), width - 1, 3)
    ]
    return boxed(area, "Log", rows[max(0, len(rows) - height) :])


def _sides(area: Area, members: Sequence[Row], others: Sequence[Row]) -> tuple[Area, Area]:
    """Where the scene and the party go."""
    _, y, width, room = area
    if not members:
        return area, Area(0, 0, 0, 0)
    if width >= _NARROW:
        split = width * 42 // 100
        return Area(0, y, split, room), Area(split, y, width - split, room)
    least = len(members) + sum(bool(row.tags) for row in members) + 2
    below = max(min(room // 2, least), min(room - len(others) - 3, 3 * len(members) + 2))
    return Area(0, y, width, room - below), Area(0, y + room - below, width, below)


def frame(view: View, width: int, height: int, scroll: int = 0) -> Frame:
    members = [row for row in view.rows if row.gauge]
    others = [row for row in view.rows if row.in_order or not row.gauge]
    actor = next((row for row in view.rows if row.acting), None)
    top = 1 + (banner.HEIGHT + 2) * (height >= _TALL and view.round > 0)
    log_height = max(4, (height - top) * 27 // 100)
    room = max(6, height - top - log_height)
    left, right = _sides(Area(0, top, width, room), members, others)
    title = "Turn order" if any(row.in_order for row in others) else "Scene"
    panels: Frame = {
        "header": _header(view, actor, width),
        "prompt": _banner(Area(0, 1, width, top - 1), actor),
        "left": _list(left, title, _scene_versions(others, left.inner[0]), scroll),
        "bottom": _log(Area(0, top + room, width, log_height), view.log),
    }
    if members:
        panels["right"] = _list(right, "Party", party.versions(members, right.inner[0]), scroll)
    return panels
