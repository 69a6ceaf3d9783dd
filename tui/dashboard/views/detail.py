"""All about one thing."""

from collections.abc import Sequence
from typing import Any

from dented.core.dice.odds import Odds, Question, percent
from dented.core.rules.interface import Details, Game
from dented.core.state.actions import LogEntry
from dented.core.state.records import Thing
from dented.core.state.world import World
from dented.tui.dashboard.views.log import highlighted
from dented.tui.dashboard.views.object_row import bar_tone, state_word, tags_of
from dented.tui.toolkit.text import Line, bar, pad, paragraph, pips, wrap

_LABEL = 8
_ROOMY = 44


def labelled(details: Details, width: int) -> list[Line]:
    rows: list[Line] = []
    for label, text in details:
        for number, part in enumerate(text.split("\n") if text else ()):
            lead = (
                ""
                if not label
                else pad(label * (not number), _LABEL)
                if width >= _ROOMY
                else f"{label} " * (not number)
            )
            role = "tag" if label == "Now" else "warn" if label == "Caution" else "text"
            rows += wrap(
                ((f" {lead}", "muted"), (part, role)),
                width - 1,
                1 + (len(lead) if width >= _ROOMY else bool(lead)),
            )
    return rows


def _figures(game: Game[Any], world: World[Any], thing: Thing, width: int) -> list[Line]:
    gauge, (state, tone) = game.gauge(thing), state_word(game, thing)
    stats = [game.stat_line(world, thing), "party" * thing.pc, "impervious" * thing.impervious]
    rows = wrap(((f" {state}  ", f"{tone} bold"), (", ".join(filter(None, stats)), "text")), width - 1, 1)
    if gauge.most:
        size = min(48, width - len(gauge.unit) - len(gauge.text) - 4)
        drawn = bar(gauge.now, gauge.most, size, bar_tone(gauge, tone), gauge.mark, "█░")
        rows.append(((f" {gauge.unit} ", "muted"), *drawn, (f" {gauge.text}", "title")))
    if gauge.pips[1]:
        dots = pips(*gauge.pips, 12)
        figure = gauge.text if not gauge.most else f"{gauge.pips[0]}/{gauge.pips[1]}" * ("/" not in dots)
        rows.append(((f" {gauge.pip_unit or gauge.unit} ", "muted"), (dots, tone), (f" {figure}", "title")))
    return rows + [()] * (width >= _ROOMY)


def detail(
    game: Game[Any], world: World[Any], thing: Thing, width: int, *, figures: bool = True
) -> list[Line]:
    own, stats = game.details(world, thing), game.stat_line(world, thing).split(", ")
    gear = [
        f"{item.name}: {state_word(game, item)[0]}, {game.gauge(item).text}".rstrip(", ")
        for item in world.gear(thing)[:20]
    ]
    details = [
        ("Now", ", ".join(tag for tag in tags_of(game, thing, world.table.scene) if tag not in stats)),
        *own[:2],
        ("Note", thing.note),
        *own[2:],
        ("Caution", thing.caution),
        ("Gear" if thing.is_creature else "Parts", "\n".join(gear) if width >= _ROOMY or not figures else ""),
        ("From", thing.source * (figures and width >= _ROOMY)),
    ]
    return (_figures(game, world, thing, width) if figures else []) + labelled(details, width)


def history(game: Game[Any], label: str, entries: Sequence[LogEntry], width: int) -> list[Line]:
    """Its own lines of each action, newest first."""
    rows: list[Line] = []
    for entry in entries:
        parts = entry.text.split("\n")
        own = [part.removeprefix(f"{label}: ") for part in parts if part.startswith(f"{label}: ")]
        for part in own or [next((part for part in parts if label in part), parts[0])]:
            rows += wrap(((" · ", "border"), *highlighted(game, part, "muted")), width - 1, 3)
    return [(), ((" History", "muted bold"),), *rows] if rows else []


def chart(question: Question, odds: Odds, width: int) -> list[Line]:
    if question.start is None:
        return paragraph(f"It is already {question.goal}.", width)
    size = max(4, min(50, width - 15))
    return [
        (
            (f" try {n:>2} ", "muted"),
            *bar(round(1000 * p), 1000, size, "accent"),
            (f" {percent(p):>4}", "text"),
        )
        for n, p in enumerate(odds.break_by, 1)
    ]
