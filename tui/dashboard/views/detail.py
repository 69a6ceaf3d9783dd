"""Draws what the detail panel shows: a thing's numbers, facts and history, or a chart of odds."""

from collections.abc import Sequence

from dented.core.dice.odds import Odds, Question, percent
from dented.core.rules.interface import Details, Game, Gauge
from dented.core.state.actions import LogEntry
from dented.core.state.records import Thing
from dented.core.state.world import World
from dented.tui.dashboard.views.log import highlighted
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
    details = facts(game, world, thing, with_gear=is_roomy)
    if is_roomy:
        rows.append(BLANK_LINE)
        details.append(("From", thing.source))
    return rows + labelled(details, width)


def facts(game: Game[Thing], world: World[Thing], thing: Thing, *, with_gear: bool) -> Details:
    """Return a thing's facts with their labels, the most useful first."""
    stats = _stats(game, world, thing)
    tags = [tag for tag in tags_of(game, thing, world.table.scene) if tag not in stats]
    details = [("Now", ", ".join(tags)), *_details_with_note(game, world, thing), ("Caution", thing.caution)]
    if with_gear:
        gear = [_gear_summary(game, item) for item in world.gear(thing)[:_MOST_GEAR]]
        details.append(("Gear" if thing.is_creature else "Parts", "\n".join(gear)))
    return details


def labelled(details: Details, width: int) -> list[StyledLine]:
    """Draw each text after its label. One that is empty is left out."""
    rows: list[StyledLine] = []
    for label, text in details:
        if not text:
            continue
        for index, part in enumerate(text.split("\n")):
            lead, indent = _lead(label, width, is_first=index == 0)
            rows += wrap([(f" {lead}", "muted"), (part, _role_of(label))], width - 1, indent)
    return rows


def history(game: Game[Thing], label: str, entries: Sequence[LogEntry], width: int) -> list[StyledLine]:
    """Draw what each entry of the log says about the thing called `label`, under a heading."""
    rows: list[StyledLine] = []
    for entry in entries:
        for text in _lines_about(label, entry):
            rows += wrap([(" · ", "border"), *highlighted(game, text, "muted")], width - 1, indent=3)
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


def _stats(game: Game[Thing], world: World[Thing], thing: Thing) -> list[str]:
    """Return the numbers that damage leaves alone, such as "AC 18"."""
    line = game.stat_line(world, thing)
    return line.split(", ") if line else []


def _details_with_note(game: Game[Thing], world: World[Thing], thing: Thing) -> Details:
    """Return the game's own details, with the GM's note after the first two."""
    details = game.details(world, thing)
    return [*details[:2], ("Note", thing.note), *details[2:]]


def _role_of(label: str) -> str:
    """Return the role in which a detail's text is drawn."""
    return {"Now": "tag", "Caution": "warn"}.get(label, "text")


def _lines_about(label: str, entry: LogEntry) -> list[str]:
    """Return an entry's lines that start with a thing's label, or else one line that best stands for it."""
    lines = entry.text.split("\n")
    prefix = f"{label}: "
    own = [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]
    mentions = [line for line in lines if label in line]
    return own or mentions[:1] or lines[:1]


def _lead(label: str, width: int, *, is_first: bool) -> tuple[str, int]:
    """Return what goes before a line of a detail, and the indent of the rows that it wraps onto."""
    if label and width >= _ROOMY:
        return pad(label if is_first else "", _LABEL_WIDTH), 1 + _LABEL_WIDTH
    if label and is_first:
        return f"{label} ", 2
    return "", 1


def _gear_summary(game: Game[Thing], item: Thing) -> str:
    state, _ = state_word(game, item)
    return f"{item.name}: {state}, {game.gauge(item).text}".rstrip(", ")


def _summary(game: Game[Thing], world: World[Thing], thing: Thing, width: int) -> list[StyledLine]:
    """Draw the state and stats, then a row for the bar and one for the pips if it has them."""
    state, tone = state_word(game, thing)
    stats = _stats(game, world, thing)
    if thing.pc:
        stats.append("party")
    if thing.impervious:
        stats.append("impervious")
    rows = wrap([(f" {state}  ", f"{tone} bold"), (", ".join(stats), "text")], width - 1, indent=1)
    gauge = game.gauge(thing)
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
