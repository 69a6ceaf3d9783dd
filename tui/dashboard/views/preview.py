"""The preview of a line: a sentence or two, or a table when there are several targets."""

from collections.abc import Mapping
from typing import Any

from dented.core.projections.preview import Outcome, Preview
from dented.core.rules.interface import Game
from dented.tui.dashboard.views.log import highlighted
from dented.tui.toolkit.text import Line, cells, chosen, pad, pad_name, paragraph, wrap

_MOST = 60


def sentences(game: Game[Any], preview: Preview, chances: Mapping[int, str], width: int) -> list[Line]:
    if preview.error:
        return paragraph(
            ("" if preview.incomplete else "✗ ") + preview.error,
            width,
            "muted" if preview.incomplete else "bad",
        )
    lines = [part for line in preview.lines[:_MOST] for part in line.split("\n")][:_MOST]
    # Two outcomes that will not fit side by side go one above the other.
    lines = [half for line in lines for half in (line.split("  │  ") if cells(line) > width - 3 else [line])]
    rows: list[Line] = []
    for number, text in enumerate(lines):
        odds = f"  {next(iter(chances.values()))}" if len(chances) == 1 and not number else ""
        rows += wrap(
            (("   " if number else " = ", "accent"), *highlighted(game, text), (odds, "accent")), width, 3
        )
    return rows


def cautions(preview: Preview, width: int) -> list[Line]:
    return [row for caution in preview.cautions for row in paragraph(f"! {caution}", width, "warn")]


def table(
    game: Game[Any],
    outcomes: list[Outcome],
    saves: Mapping[int, str],
    chances: Mapping[int, str],
    at: int,
    width: int,
) -> list[Line]:
    """`at` is the id of the row whose save the keys would change."""
    names = min(width // 3, max(cells(outcome.label) for outcome in outcomes))
    changes = max(len(outcome.change or "no change") for outcome in outcomes)
    states = max(len(outcome.state) for outcome in outcomes)
    words = {
        thing_id: game.saves[save].replace("critical", "crit") for thing_id, save in saves.items() if save
    }
    saved = max(map(len, words.values()), default=0)
    rows = []
    for outcome in outcomes:
        spans = [
            (pad_name(outcome.label, names) + "  ", "text"),
            (pad(words.get(outcome.id, ""), saved + 2 * bool(saved)), "key"),
            (pad(outcome.change or "no change", changes + 1), "title" if outcome.change else "muted"),
            *highlighted(game, pad(outcome.state, states + 1)),
            (chances[outcome.id], "accent")
            if outcome.id in chances
            else (outcome.sum.rpartition(". ")[0], "muted"),
        ]
        rows.append(chosen(spans, width, outcome.id == at))
    return rows
