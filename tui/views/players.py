"""The players' screen, drawn from a redacted `View` and nothing else."""

from collections.abc import Sequence

from dented.core.players import Row, View
from dented.tui.views.lines import (
    Area,
    Frame,
    Line,
    apart,
    bar,
    boxed,
    cells,
    fit,
    on,
    pad,
    pad_name,
    pips,
    window,
    wrap,
)
from dented.tui.views.objects import bar_tone

_NARROW = 76


def _state(row: Row) -> tuple[str, str]:
    return (row.state if row.tone == "good" else row.state.upper(), f"{row.tone} bold")


def _name(row: Row) -> str:
    return f"└ {row.name}" if row.gear else row.name


def _scene_row(row: Row, names: int, width: int) -> list[Line]:
    role = "gone" if row.tone == "gone" else "text" if row.gear else "party bold" if row.gauge else "title"
    line = fit(
        ((" ▶ " if row.acting else "   ", "accent"), (pad_name(_name(row), names) + "  ", role), _state(row)),
        width,
    )
    return [on(line, "selected") if row.acting else line]


def _party_row(row: Row, names: int, width: int) -> list[Line]:
    gauge = row.gauge
    assert gauge
    dots = pips(*gauge.pips, 6) if gauge.pips[1] else ""
    size = max(4, min(30, width - names - 18 - 7 * bool(dots)))
    figures = (
        *bar(gauge.now, gauge.most, size, bar_tone(gauge, row.tone), glyphs="█░"),
        (f" {gauge.text} ", "title"),
    )
    name = (f" {pad_name(_name(row), names)} ", "text" if row.gear else "party bold")
    first = (
        name,
        *figures,
        (dots + " " * bool(dots), row.tone),
        *([_state(row)] if row.tone != "good" else []),
    )
    return [first, *(wrap(((f"   {row.facts}", "muted"),), width - 1, 3) if row.facts else [])]


def _spaced(groups: Sequence[tuple[Row, list[Line]]], height: int) -> tuple[list[Line], int]:
    """With a gap between owners if there is room, to be read across a table. Also the acting row's place."""
    gaps = sum(len(lines) + (not row.gear) for row, lines in groups) <= height
    rows: list[Line] = []
    acting = 0
    for row, lines in groups:
        rows += [()] * (gaps and not row.gear)
        acting = len(rows) if row.acting else acting
        rows += lines
    return rows, acting


def _list(
    area: Area, title: str, rows: Sequence[Row], *, party: bool, scroll: int
) -> tuple[Area, list[Line]]:
    width, height = area.inner
    names = min(width - (26 if party else 18), max((cells(_name(row)) for row in rows), default=0))
    at = next((n for n, row in enumerate(rows) if row.acting and not party), 0)
    top = max(
        0,
        min(
            window(len(rows), height, at + height // 2) + scroll,
            len(rows) - (1 if party and scroll else height),
        ),
    )
    shown = rows[top : top + height]
    draw = _party_row if party else _scene_row
    lines, _ = _spaced([(row, draw(row, max(6, names), width)) for row in shown], height)
    if party and len(lines) > height:
        lines = [draw(row, max(6, names), width)[0] for row in shown]
    more = "  ".join(
        [f"↑ {top}"] * bool(top) + [f"↓ {len(rows) - top - height}"] * (top + height < len(rows))
    )
    return boxed(area, title, lines, more)


def frame(view: View, width: int, height: int, scroll: int = 0) -> Frame:
    party = [row for row in view.rows if row.gauge]
    others = [row for row in view.rows if row.in_order or not row.gauge]
    log_height = max(4, (height - 1) * 3 // 10)
    room = max(6, height - 1 - log_height)
    if not party:
        left, right = Area(0, 1, width, room), Area(0, 0, 0, 0)
    elif width < _NARROW:
        below = min(room // 2, len(party) + 2)
        left, right = Area(0, 1, width, room - below), Area(0, 1 + room - below, width, below)
    else:
        split = width * 45 // 100
        left, right = Area(0, 1, split, room), Area(split, 1, width - split, room)
    actor = next((row.name for row in view.rows if row.acting), "")
    heading = [(f" {view.scene}", "heading"), (f"   Round {view.round}" * bool(view.round), "key")]
    heading.append((f"   ▶ {actor}'s turn" * bool(actor), "title"))
    told = [row for text in view.log[-log_height:] for row in wrap(((f" {text}", "text"),), width - 3, 3)]
    title = "Turn order" if any(row.in_order for row in others) else "Scene"
    return {
        "header": (
            Area(0, 0, width, 1),
            [on(apart(heading, [(pad(" q leaves", 10), "muted")], width), "bar")],
        ),
        "left": _list(left, title, others, party=False, scroll=scroll),
        "right": _list(right, "Party", party, party=True, scroll=scroll),
        "bottom": boxed(Area(0, 1 + room, width, log_height), "Log", told[2 - log_height :]),
    }
