"""Draws the party's panel in the players' view: as much of each member as the room allows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dented.core.projections.player_view import Row
from dented.core.rules.interface import Gauge
from dented.tui.toolkit.gauges import THICK, THIN, bar, bar_tone, pips
from dented.tui.toolkit.text import BLANK_LINE, Span, StyledLine, cells, pad, pad_name, wrap

_MOST_PIPS = 6


class _Columns(NamedTuple):
    """The width of each part of a row."""

    name: int
    bar: int
    figures: int
    pips: int


def name_of(row: Row) -> str:
    """Return a row's name, set under its owner's if it is gear."""
    return f"└ {row.name}" if row.gear else row.name


def state_of(row: Row) -> Span:
    """Return a row's state: faint if it is good, and otherwise in coloured capitals."""
    if row.tone == "good":
        return (row.state, "muted")
    return (row.state.upper(), f"{row.tone} bold")


def versions(rows: Sequence[Row], width: int) -> Iterator[list[StyledLine]]:
    """Yield drawings of the party, from the roomiest to the tightest."""
    columns = _columns(rows, width)

    def draw(shown: Sequence[Row], *, with_gaps: bool = False, with_facts: bool = False) -> list[StyledLine]:
        lines: list[StyledLine] = []
        for row in shown:
            if with_gaps and lines and not row.gear:
                lines.append(BLANK_LINE)
            lines.append(_numbers(row, columns))
            lines += _remarks(row, width, with_facts=with_facts)
        return lines

    roomy = draw(rows, with_gaps=True, with_facts=True)
    yield [BLANK_LINE, *roomy]
    yield roomy
    yield draw([row for row in rows if row.is_news], with_gaps=True, with_facts=True)
    yield draw([row for row in rows if row.is_news], with_facts=True)
    yield draw([row for row in rows if row.is_news])
    yield [_numbers(row, columns) for row in rows if row.is_news]


def _gauge_of(row: Row) -> Gauge:
    assert row.gauge, "every row of the party has a gauge"
    return row.gauge


def _pips(row: Row) -> str:
    now, most = _gauge_of(row).pips
    return pips(now, most, _MOST_PIPS) if most else ""


def _columns(rows: Sequence[Row], width: int) -> _Columns:
    figures_width = max(len(_gauge_of(row).text) for row in rows)
    pips_width = max(len(_pips(row)) for row in rows)
    if pips_width:
        pips_width += 1  # a space after them
    state_width = max((len(row.state) + 1 for row in rows if row.tone != "good"), default=0)
    room = width - figures_width - pips_width - state_width - 4
    longest_name = max(cells(name_of(row)) for row in rows)
    name_width = max(6, min(room - 4, longest_name))
    bar_width = max(3, min(40, room - name_width))
    return _Columns(name_width, bar_width, figures_width, pips_width)


def _numbers(row: Row, columns: _Columns) -> StyledLine:
    gauge = _gauge_of(row)
    glyphs = THIN if row.gear else THICK
    spans = [
        (f" {pad_name(name_of(row), columns.name)} ", "text" if row.gear else "party bold"),
        *bar(gauge.now, gauge.most, columns.bar, bar_tone(gauge, row.tone), glyphs=glyphs),
        (f" {gauge.text:>{columns.figures}} ", "text" if row.gear else "title"),
        (pad(_pips(row), columns.pips), row.tone),
    ]
    if row.tone != "good":
        spans.append(state_of(row))
    return tuple(spans)


def _remarks(row: Row, width: int, *, with_facts: bool) -> list[StyledLine]:
    spans = []
    if row.tags:
        spans.append((f"{row.tags}  ", "tag"))
    if with_facts and row.facts:
        spans.append((row.facts, "muted"))
    if not spans:
        return []
    return wrap([("   ", "text"), *spans], width - 1, indent=3)
