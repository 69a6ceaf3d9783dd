"""Draws what the detail panel shows: a thing's numbers, facts and history, or a chart of odds."""

from collections.abc import Sequence

from dented.core.dice.odds import Odds, Question
from dented.core.history.steps import LogEntry
from dented.core.projections.odds_text import percent
from dented.core.projections.thing_history import lines_about
from dented.core.rules.interface import Game, Gauge
from dented.core.state.records import Thing
from dented.core.state.world import World
from dented.tui.dashboard.views.log import styled_lines
from dented.tui.dashboard.views.object_row import state_word, tags_of
from dented.tui.toolkit.gauges import THICK, bar, bar_tone, pips
from dented.tui.toolkit.text import BLANK_LINE, StyledLine, pad, paragraph, wrap

_LABEL_WIDTH = 8
_ROOMY = 44  # from this width, labels get a column of their own and lesser facts are shown
_MOST_GEAR = 20
_MOST_PIPS = 12


def detail(game: Game[Thing], world: World[Thing], thing: Thing, width: int) -> list[StyledLine]:
    """Draw a thing's state and gauges, then its facts."""
    is_roomy = width >= _ROOMY
    rows = _summary(game, world, thing, width)
    if is_roomy:
        rows.append(BLANK_LINE)
    rows += facts(game, world, thing, width, with_gear=is_roomy)
    if is_roomy:
        rows += labelled([("From", thing.source)], width)
    return rows


def facts(
    game: Game[Thing], world: World[Thing], thing: Thing, width: int, *, with_gear: bool
) -> list[StyledLine]:
    """Draw a thing's facts with their labels, the most useful first."""
    statistics = game.display.statistics(world, thing)
    tags = [tag for tag in tags_of(game, thing, world.scene_id) if tag not in statistics]
    details = game.display.details(world, thing)
    plain = [
        *((detail.label, detail.text) for detail in details if detail.leads),
        ("Note", thing.note),
        *((detail.label, detail.text) for detail in details if not detail.leads),
    ]
    rows = labelled([("Now", ", ".join(tags))], width, "tag")
    rows += labelled(plain, width)
    rows += labelled([("Caution", thing.caution)], width, "warn")
    if with_gear:
        gear = [_gear_summary(game, item) for item in world.gear(thing)[:_MOST_GEAR]]
        rows += labelled([("Gear" if thing.is_creature else "Parts", "\n".join(gear))], width)
    return rows


def labelled(details: Sequence[tuple[str, str]], width: int, role: str = "text") -> list[StyledLine]:
    """Draw each text after its label. One that is empty is left out."""
    rows: list[StyledLine] = []
    for label, text in details:
        if not text:
            continue
        for index, part in enumerate(text.split("\n")):
            lead, indent = _lead(label, width, is_first=index == 0)
            rows += wrap([(f" {lead}", "muted"), (part, role)], width - 1, indent)
    return rows


def history(
    game: Game[Thing], thing_id: int, entries: Sequence[LogEntry], width: int, room: int
) -> list[StyledLine]:
    """Draw what the entries say about a thing, under a heading, until that is more than `room` rows."""
    rows: list[StyledLine] = []
    for entry in entries:
        for line in styled_lines(game, lines_about(entry, thing_id), "muted"):
            if len(rows) <= room:
                rows += wrap([(" · ", "border"), *line], width - 1, indent=3)
    if not rows:
        return []
    return [BLANK_LINE, ((" History", "muted bold"),), *rows]


def odds_chart(question: Question, odds: Odds, width: int) -> list[StyledLine]:
    """Draw a bar for the chance of having reached the goal by each try."""
    if question.start is None:
        return paragraph(f"It is already {question.goal}.", width)
    bar_width = max(4, min(50, width - 15))
    rows: list[StyledLine] = []
    for tries, chance in enumerate(odds.break_by, 1):
        chance_bar = bar(round(1000 * chance), 1000, bar_width, "accent")
        rows.append(((f" try {tries:>2} ", "muted"), *chance_bar, (f" {percent(chance):>4}", "text")))
    return rows


def _lead(label: str, width: int, *, is_first: bool) -> tuple[str, int]:
    """Return what goes before a line of a detail, and the indent of the rows that it wraps onto."""
    if label and width >= _ROOMY:
        return pad(label if is_first else "", _LABEL_WIDTH), 1 + _LABEL_WIDTH
    if label and is_first:
        return f"{label} ", 2
    return (" ", 2) if label else ("", 1)


def _gear_summary(game: Game[Thing], item: Thing) -> str:
    state, _ = state_word(game, item)
    return f"{item.name}: {state}, {game.display.gauge(item).text}".rstrip(", ")


def _summary(game: Game[Thing], world: World[Thing], thing: Thing, width: int) -> list[StyledLine]:
    """Draw the state and stats, then a row for the bar and one for the pips if it has them."""
    state, tone = state_word(game, thing)
    stats = game.display.statistics(world, thing)
    if thing.pc:
        stats.append("party")
    if thing.impervious:
        stats.append("impervious")
    rows = wrap([(f" {state}  ", f"{tone} bold"), (", ".join(stats), "text")], width - 1, indent=1)
    gauge = game.display.gauge(thing)
    _, most_pips = gauge.pips
    if gauge.most:
        rows.append(_bar_row(gauge, tone, width))
    if most_pips:
        rows.append(_pips_row(gauge, tone))
    return rows


def _bar_row(gauge: Gauge, tone: str, width: int) -> StyledLine:
    bar_width = min(48, width - len(gauge.unit) - len(gauge.text) - 4)
    drawn = bar(gauge.now, gauge.most, bar_width, bar_tone(gauge, tone), mark=gauge.mark, glyphs=THICK)
    return ((f" {gauge.unit} ", "muted"), *drawn, (f" {gauge.text}", "title"))


def _pips_row(gauge: Gauge, tone: str) -> StyledLine:
    now, most = gauge.pips
    if not gauge.most:
        figure = gauge.text
    elif most <= _MOST_PIPS:
        figure = f"{now}/{most}"
    else:
        figure = ""  # `pips` gives the figures itself
    unit = gauge.pip_unit or gauge.unit
    return ((f" {unit} ", "muted"), (pips(now, most, _MOST_PIPS), tone), (f" {figure}", "title"))
