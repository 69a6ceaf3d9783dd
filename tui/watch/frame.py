"""Draws the players' window from a redacted `View`, and from nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from dented.core.projections.player_view import Row, View
from dented.tui.toolkit.boxes import NOWHERE, Area, Drawing, Frame, boxed
from dented.tui.toolkit.list_cursor import clamp, first_visible, scroll_notes
from dented.tui.toolkit.text import (
    BLANK_LINE,
    StyledLine,
    cells,
    clip,
    fit,
    justified,
    on_background,
    pad_name,
    paragraph,
    width_of,
    wrap,
)
from dented.tui.watch import banner, party

_NARROW = 76  # under this many columns, the party goes below the scene
_TALL = 34  # from this many rows, the name of whoever is acting is drawn large
_NARROWEST_COLUMN = 11
_TURN_MARKER = (" ▶ ", "accent")


def draw_frame(view: View, width: int, height: int, scroll: int = 0) -> Frame:
    """Draw every panel, with the lists scrolled `scroll` rows down from whoever is acting."""
    party_rows = [row for row in view.rows if row.gauge]
    scene_rows = [row for row in view.rows if row.in_order or not row.gauge]
    actor = _actor(view)

    needed = sum(row.in_order for row in view.rows) + 2  # the banner and the log give way to the turn order
    if width < _NARROW and party_rows:
        needed *= 2
    has_banner = view.round and height >= max(_TALL, needed + banner.HEIGHT + 8)
    banner_height = banner.HEIGHT + 2 if has_banner else 0
    top = 1 + banner_height
    log_height = max(3, min(max(4, (height - top) * 27 // 100), height - top - needed))
    room = max(6, height - top - log_height)
    scene_area, party_area = _divide(Area(0, top, width, room), party_rows, scene_rows)

    title = "Turn order" if any(row.in_order for row in scene_rows) else "Scene"
    frame: Frame = {
        "header": _header(view, actor, width),
        "prompt": _banner(Area(0, 1, width, banner_height), actor),
        "left": _list_box(scene_area, title, _scene_versions(scene_rows, scene_area), scroll),
        "bottom": _log_box(Area(0, top + room, width, log_height), view.log),
    }
    if party_rows:
        versions = party.versions(party_rows, party_area.inner_width)
        frame["right"] = _list_box(party_area, "Party", versions, scroll)
    return frame


def draw_gone(width: int, height: int) -> Frame:
    """Say that there is no session to show."""
    area = Area(0, 0, width, height)
    text = "The session's file is gone. This view goes on as soon as it is back. q leaves."
    return {"left": boxed(area, "Dented", paragraph(text, area.inner_width, "warn"))}


def _actor(view: View) -> Row | None:
    for row in view.rows:
        if row.acting:
            return row
    return None


def _divide(area: Area, party_rows: Sequence[Row], scene_rows: Sequence[Row]) -> tuple[Area, Area]:
    """Share an area between the scene and the party, and return their parts in that order."""
    _, y, width, height = area
    if not party_rows:
        return area, NOWHERE
    if width >= _NARROW:
        split = width * 47 // 100
        return Area(0, y, split, height), Area(split, y, width - split, height)
    tagged = [row for row in party_rows if row.tags]
    tightest = len(party_rows) + len(tagged) + 2
    roomiest = 3 * len(party_rows) + 2
    spare = height - len(scene_rows) - 3
    party_height = max(min(height // 2, tightest), min(spare, roomiest))
    scene_height = height - party_height
    return Area(0, y, width, scene_height), Area(0, y + scene_height, width, party_height)


def _header(view: View, actor: Row | None, width: int) -> Drawing:
    left = [(f" {clip(view.scene, width // 4)}", "heading")]
    if view.round:
        left.append((f"  Round {view.round}", "key"))
    if actor:
        left.append((f"  ▶ {actor.name}'s turn", "title"))
    right = []
    if width >= _NARROW or not actor:
        right.append((" q leaves ", "muted"))
    return Drawing(Area(0, 0, width, 1), [on_background(justified(left, right, width), "bar")])


def _banner(area: Area, actor: Row | None) -> Drawing:
    name = actor.name if actor else ""
    role = "party bold" if actor and actor.gauge else "key"
    rows = banner.large(name, area.width - 2) or ["", "", clip(name, area.width - 2)]
    lines = [BLANK_LINE]
    for row in rows:
        margin = " " * ((area.width - cells(row)) // 2)
        lines.append(((margin + row, role),))
    return Drawing(area, lines)


def _scene_versions(rows: Sequence[Row], area: Area) -> Iterator[list[StyledLine]]:
    """Yield drawings of the scene, from the roomiest to one that has only the turn order, in columns."""
    width = area.inner_width
    if not rows:
        yield paragraph("Nothing else is in sight.", width, "muted")
        return
    yield _scene_lines(rows, width, with_gaps=True)
    whole = _scene_lines(rows, width, with_gaps=False)
    yield whole
    order = [row for row in rows if row.in_order]
    if len(order) <= area.inner_height:  # it comes first, and the rest can be scrolled to
        last = max((index for index, row in enumerate(rows) if row.in_order), default=0)
        yield whole if last < area.inner_height else _scene_lines(order, width, with_gaps=False)
        return
    count = min(ceil(len(order) / max(1, area.inner_height)), max(1, width // _NARROWEST_COLUMN))
    height = ceil(len(order) / count)
    yield [
        tuple(span for row in order[y::height] for span in _name_alone(row, width // count))
        for y in range(height)
    ]


def _name_alone(row: Row, width: int) -> StyledLine:
    role = _name_role(row) if row.tone == "good" else row.tone
    name = (pad_name(row.name, max(1, width - 2)), role)
    if row.acting:
        return on_background([("▶", "accent"), name, (" ", "text")], "selected")
    return ((" " if row.tone == "good" else "✗", row.tone), name, (" ", "text"))


def _scene_lines(rows: Sequence[Row], width: int, *, with_gaps: bool) -> list[StyledLine]:
    """Draw the rows, with a rule between those in the turn order and the rest."""
    longest_name = max(cells(party.name_of(row)) for row in rows)
    longest_tags = max((cells(row.short_tags) for row in rows if not row.gauge), default=0)
    name_width = max(6, min(width - 15, max(11, width - 4 - longest_tags), longest_name))
    lines: list[StyledLine] = []
    is_in_turn_order = rows[0].in_order
    for row in rows:
        if with_gaps and not row.gear:
            lines.append(BLANK_LINE)
        if is_in_turn_order and not row.in_order and not row.gear:
            is_in_turn_order = False
            lines.append(((" ─ ", "border"), ("Also here ", "muted"), ("─" * (width - 14), "border")))
            if with_gaps:
                lines.append(BLANK_LINE)
        lines.append(_scene_row(row, name_width, width))
    return lines


def _name_role(row: Row) -> str:
    if row.tone == "gone":
        return "gone"
    if row.gear:
        return "text"
    return "party bold" if row.gauge else "title"


def _scene_row(row: Row, name_width: int, width: int) -> StyledLine:
    spans = [(pad_name(party.name_of(row), name_width) + " ", _name_role(row))]
    if row.tone != "good":
        spans += [party.state_of(row), (" ", "text")]
    if not row.gauge:  # the party's are in its own panel
        has_room = width_of([_TURN_MARKER, *spans]) + cells(row.tags) <= width
        spans.append((row.tags if has_room else row.short_tags, "tag"))
    if row.acting:
        return on_background(fit([_TURN_MARKER, *spans], width), "selected")
    return fit([("   ", "accent"), *spans], width)


def _list_box(area: Area, title: str, versions: Iterable[list[StyledLine]], scroll: int) -> Drawing:
    """Draw the first version that fits, or else the part of the last that is round whoever is acting."""
    height = area.inner_height
    lines: list[StyledLine] = []
    for lines in versions:
        if len(lines) <= height:
            break
    acting = _acting_index(lines)
    centred = first_visible(len(lines), height, acting + height // 2) if acting >= height else 0
    above = clamp(centred + scroll, 0, len(lines) - height)
    below = len(lines) - above - height
    return boxed(area, title, lines[above:], "  ".join(scroll_notes(above, below)))


def _acting_index(lines: Sequence[StyledLine]) -> int:
    """Return the index of the highlighted line, which has the turn, or 0 if there is none."""
    for index, line in enumerate(lines):
        if any(role.endswith("/selected") for _, role in line):
            return index
    return 0


def _log_box(area: Area, log: Sequence[str]) -> Drawing:
    """Draw the end of the players' log, with the latest line brightest."""
    height = area.inner_height
    recent = log[-height:]
    rows = []
    for number, text in enumerate(recent, 1):
        role = "title" if number == len(recent) else "text"
        rows += wrap([(f" {text}", role)], area.inner_width - 1, indent=3)
    return boxed(area, "Log", rows[-height:])
