"""Draws the preview of a line: a sentence or two, or a table when there are several targets."""

from collections.abc import Mapping, Sequence

from dented.core.projections.preview import Outcome, Preview
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.tui.dashboard.views.log import highlighted
from dented.tui.toolkit.boxes import list_row
from dented.tui.toolkit.text import StyledLine, cells, pad, pad_name, paragraph, wrap

_MOST_LINES = 60
_NO_CHANGE = "no change"


def sentences(
    game: Game[Thing], preview: Preview, chances: Mapping[int, str], width: int
) -> list[StyledLine]:
    """Draw what a line would do, or why it would be refused. A lone target's chance follows."""
    if preview.error and preview.incomplete:
        return paragraph(preview.error, width, "muted")
    if preview.error:
        return paragraph(f"✗ {preview.error}", width, "bad")
    chance = ""
    if len(chances) == 1:
        (only_chance,) = chances.values()
        chance = f"  {only_chance}"
    rows: list[StyledLine] = []
    for index, text in enumerate(_lines_of(preview, width - 3)):
        lead = " = " if index == 0 else "   "
        ending = chance if index == 0 else ""
        rows += wrap([(lead, "accent"), *highlighted(game, text), (ending, "accent")], width, indent=3)
    return rows


def cautions(preview: Preview, width: int) -> list[StyledLine]:
    """Draw the warnings that come with a preview."""
    rows = []
    for caution in preview.cautions:
        rows += paragraph(f"! {caution}", width, "warn")
    return rows


def outcome_table(
    game: Game[Thing],
    outcomes: Sequence[Outcome],
    saves: Mapping[int, str],
    chances: Mapping[int, str],
    chosen_id: int | None,
    width: int,
) -> list[StyledLine]:
    """Draw a row for each target: its name, save, change, new state, and chance or sum."""
    save_names = {}
    for thing_id, save in saves.items():
        if save:
            save_names[thing_id] = game.saves[save].replace("critical", "crit")
    name_width = min(width // 3, max(cells(outcome.label) for outcome in outcomes))
    save_width = max((len(name) + 2 for name in save_names.values()), default=0)
    change_width = max(len(outcome.change or _NO_CHANGE) for outcome in outcomes) + 1
    state_width = max(len(outcome.state) for outcome in outcomes) + 1
    rows = []
    for outcome in outcomes:
        spans = [
            (pad_name(outcome.label, name_width) + "  ", "text"),
            (pad(save_names.get(outcome.id, ""), save_width), "key"),
            (pad(outcome.change or _NO_CHANGE, change_width), "title" if outcome.change else "muted"),
            *highlighted(game, pad(outcome.state, state_width)),
        ]
        if outcome.id in chances:
            spans.append((chances[outcome.id], "accent"))
        else:
            spans.append((_arithmetic(outcome), "muted"))
        rows.append(list_row(spans, width, is_chosen=outcome.id == chosen_id))
    return rows


def _lines_of(preview: Preview, width: int) -> list[str]:
    """Return the first lines of a preview, with any that are too wide split into their alternatives."""
    lines = []
    for text in preview.lines[:_MOST_LINES]:
        lines += text.split("\n")
    return [part for line in lines[:_MOST_LINES] for part in _stacked(line, width)]


def _stacked(line: str, width: int) -> list[str]:
    """Put two alternatives one above the other, if they will not fit side by side."""
    return line.split("  │  ") if cells(line) > width else [line]


def _arithmetic(outcome: Outcome) -> str:
    """Return an outcome's sum without its last sentence, which the table has a column for."""
    arithmetic, _, _ = outcome.sum.rpartition(". ")
    return arithmetic
