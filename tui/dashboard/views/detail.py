"""Draws what the detail panel shows: a thing's numbers, facts and history, or a chart of odds."""

from collections.abc import Sequence

from dented.core.dice.odds import Odds, Question
from dented.core.history.steps import LogEntry
from dented.core.projections import scene_report
from dented.core.projections.odds_text import percent
from dented.core.projections.thing_history import lines_about
from dented.core.rules.interface import Game, Gauge
from dented.core.state.records import Thing
from dented.core.state.world import World
from dented.tui.dashboard.views.log import styled_lines
from dented.tui.dashboard.views.object_row import state_word, tags_of
from dented.tui.toolkit.gauges import THICK, bar, bar_tone, pips
from dented.tui.toolkit.text import BLANK_LINE, StyledLine, paragraph, wrap

_ROOMY = 44  # from this width, lesser facts are shown
_LONGEST_BAR = 24
_MOST_GEAR = 20
_MOST_PIPS = 12


def detail(game: Game[Thing], world: World[Thing], thing: Thing, width: int) -> list[StyledLine]:
    """Draw a thing's state and gauges, then its facts."""
    is_roomy = width >= _ROOMY
    rows = _summary(game, world, thing, width) + facts(game, world, thing, width, with_gear=is_roomy)
    return rows + labelled([("From", thing.source if is_roomy else "")], width, "muted")


def facts(
    game: Game[Thing], world: World[Thing], thing: Thing, width: int, *, with_gear: bool
) -> list[StyledLine]:
    """Draw a thing's facts as a stat block has them: defenses, then what it can do, and remarks last."""
    statistics = game.display.statistics(world, thing)
    tags = [tag.text for tag in tags_of(game, thing, world.scene_id) if tag.text not in statistics]
    rows = labelled([("", ", ".join(tags))], width, "tag")
    rows += labelled(game.display.details(world, thing), width)
    if with_gear:
        gear = [_gear_summary(game, item) for item in world.gear(thing)[:_MOST_GEAR]]
        rows += labelled([("Gear" if thing.is_creature else "Parts", ", ".join(gear))], width)
    rows += labelled([("Note", thing.note)], width)
    is_in_note = thing.caution.partition("; ")[0].rstrip(".…") in thing.note
    return rows + labelled([("Caution", "" if is_in_note else thing.caution)], width, "warn")


def labelled(details: Sequence[tuple[str, str]], width: int, role: str = "text") -> list[StyledLine]:
    """Draw each text after its label. One that is empty is left out."""
    rows: list[StyledLine] = []
    for label, text in details:
        if not text:
            continue
        for index, part in enumerate(text.split("\n")):
            lead = f" {label} " if label and index == 0 else " " * (2 if label else 1)
            rows += wrap([(lead, f"{role} bold"), (part, role)], width, indent=3 if label else 1)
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


def _gear_summary(game: Game[Thing], item: Thing) -> str:
    state, tone = state_word(game, item)
    figures = game.display.gauge(item).text if game.display.folded(item) else ""
    return " ".join(filter(None, (item.name, figures, "" if tone == "good" else state)))


def _summary(game: Game[Thing], world: World[Thing], thing: Thing, width: int) -> list[StyledLine]:
    """Draw the state and stats, then a row for the bar and one for the pips if it has them."""
    state, tone = state_word(game, thing)
    stats = game.display.statistics(world, thing)
    gauge = game.display.gauge(thing)
    has_bars = not thing.is_creature  # a creature's row has the same
    if not has_bars:
        stats = scene_report.numbers(game, world, thing)
    if thing.pc and width >= _ROOMY:
        stats.append("party")
    if thing.impervious:
        stats.append("impervious")
    is_news = tone != "good" or not thing.is_creature
    heading = [(f" {state}  " if is_news else " ", f"{tone} bold"), (", ".join(stats), "title")]
    rows = wrap(heading, width, indent=1) if is_news or stats else []
    _, most_pips = gauge.pips
    if gauge.most and has_bars:
        rows.append(_bar_row(gauge, tone, width))
    if most_pips and has_bars:
        rows.append(_pips_row(gauge, tone))
    return rows


def _bar_row(gauge: Gauge, tone: str, width: int) -> StyledLine:
    bar_width = min(_LONGEST_BAR, width - len(gauge.unit) - len(gauge.text) - 4)
    drawn = bar(gauge.now, gauge.most, bar_width, bar_tone(gauge, tone), mark=gauge.mark, glyphs=THICK)
    return ((f" {gauge.unit} ", "title"), *drawn, (f" {gauge.text}", "title"))


def _pips_row(gauge: Gauge, tone: str) -> StyledLine:
    now, most = gauge.pips
    if not gauge.most:
        figure = gauge.text
    elif most <= _MOST_PIPS:
        figure = f"{now}/{most}"
    else:
        figure = ""  # `pips` gives the figures itself
    unit = gauge.pip_unit or gauge.unit
    return ((f" {unit} ", "title"), (pips(now, most, _MOST_PIPS), tone), (f" {figure}", "title"))
