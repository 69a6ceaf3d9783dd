"""The party's panel in the players' view: as much of each member as the room allows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dented.core.projections.player_view import Row
from dented.tui.dashboard.views.object_row import bar_tone
from dented.tui.toolkit.text import Line, Span, bar, cells, pad, pad_name, pips, wrap


class _Columns(NamedTuple):
    name: int
    bar: int
    figures: int
    pips: int


def name_of(row: Row) -> str:
    return f"└ {row.name}" if row.gear else row.name


def state_of(row: Row) -> Span:
    """Only trouble is loud."""
    return (row.state, "muted") if row.tone == "good" else (row.state.upper(), f"{row.tone} bold")


def _pips(row: Row) -> str:
    return pips(*row.gauge.pips, 6) if row.gauge and row.gauge.pips[1] else ""


def _columns(rows: Sequence[Row], width: int) -> _Columns:
    figures = max(len(row.gauge.text) for row in rows if row.gauge)
    dots = max(len(_pips(row)) for row in rows)
    states = max(len(row.state) + 1 if row.tone != "good" else 0 for row in rows)
    left = width - figures - dots - bool(dots) - states - 4
    name = max(6, min(left - 4, max(cells(name_of(row)) for row in rows)))
    return _Columns(name, max(3, min(40, left - name)), figures, dots)


def _numbers(row: Row, columns: _Columns) -> Line:
    gauge = row.gauge
    assert gauge
    tone = bar_tone(gauge, row.tone)
    return (
        (f" {pad_name(name_of(row), columns.name)} ", "text" if row.gear else "party bold"),
        *bar(gauge.now, gauge.most, columns.bar, tone, glyphs="━─" if row.gear else "█░"),
        (f" {gauge.text:>{columns.figures}} ", "text" if row.gear else "title"),
        (pad(_pips(row), columns.pips + bool(columns.pips)), row.tone),
        *([state_of(row)] if row.tone != "good" else []),
    )


def _remarks(row: Row, width: int, *, facts: bool) -> list[Line]:
    spans = [(f"{row.tags}  ", "tag")] * bool(row.tags) + [(row.facts, "muted")] * bool(facts and row.facts)
    return wrap((("   ", "text"), *spans), width - 1, 3) if spans else []


def _is_news(row: Row) -> bool:
    gauge = row.gauge
    assert gauge
    return gauge.now < gauge.most or gauge.pips[0] < gauge.pips[1] or row.tone != "good" or bool(row.tags)


def versions(rows: Sequence[Row], width: int) -> Iterator[list[Line]]:
    """From the roomiest to the tightest."""
    columns = _columns(rows, width)

    def drawn(shown: Sequence[Row], *, gaps: bool = False, facts: bool = False) -> list[Line]:
        lines: list[Line] = []
        for row in shown:
            lines += [()] * (gaps and not row.gear and bool(lines))
            lines += [_numbers(row, columns), *_remarks(row, width, facts=facts)]
        return lines

    yield [(), *drawn(rows, gaps=True, facts=True)]
    yield drawn(rows, gaps=True, facts=True)
    yield drawn(rows, facts=True)
    yield drawn(rows)
    yield drawn([row for row in rows if not row.gear or _is_news(row)])
