"""Draws the preview of a line: a sentence or two, or a table when there are several targets."""

from collections.abc import Mapping, Sequence

from dented.core.errors import Incomplete
from dented.core.events.base import StateWord
from dented.core.projections.preview import Fate, Preview
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.tui.dashboard.views.log import state_span, styled_lines
from dented.tui.toolkit.boxes import list_row
from dented.tui.toolkit.text import (
    Span,
    StyledLine,
    cells,
    pad,
    pad_name,
    paragraph,
    refusal_rows,
    width_of,
    wrap,
)

_MOST_LINES = 60
_NO_CHANGE = "no change"


def sentences(
    game: Game[Thing], preview: Preview, chances: Mapping[int, str], width: int
) -> list[StyledLine]:
    """Draw what a line would do, or why it would be refused. A lone target's chance follows."""
    if isinstance(preview.refusal, Incomplete):
        return paragraph(str(preview.refusal), width, "muted")
    if preview.refusal:
        return refusal_rows(str(preview.refusal), width)
    chance = ""
    if len(chances) == 1:
        (only_chance,) = chances.values()
        chance = f"  {only_chance}"
    rows: list[StyledLine] = []
    for index, line in enumerate(_lines_of(game, preview, width - 3)):
        lead = " = " if index == 0 else "   "
        ending = chance if index == 0 else ""
        rows += wrap([(lead, "accent"), *line, (ending, "accent")], width, indent=3)
    return rows


def cautions(preview: Preview, width: int) -> list[StyledLine]:
    """Draw the warnings that come with a preview."""
    rows = []
    for caution in preview.cautions:
        rows += paragraph(f"! {caution}", width, "warn")
    return rows


def outcome_table(
    game: Game[Thing],
    fates: Sequence[Fate],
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
    name_width = min(width // 3, max(cells(fate.label) for fate in fates))
    save_width = max((len(name) + 2 for name in save_names.values()), default=0)
    change_width = max(len(fate.change or _NO_CHANGE) for fate in fates) + 1
    state_width = max(width_of(_new_state(game, fate)) for fate in fates) + 1

    rows = []
    for fate in fates:
        state = _new_state(game, fate)
        spans = [
            (pad_name(fate.label, name_width) + "  ", "text"),
            (pad(save_names.get(fate.id, ""), save_width), "key"),
            (pad(fate.change or _NO_CHANGE, change_width), "title" if fate.change else "muted"),
            *state,
            (" " * (state_width - width_of(state)), "text"),
            (chances[fate.id], "accent") if fate.id in chances else (fate.working, "muted"),
        ]
        rows.append(list_row(spans, width, is_chosen=fate.id == chosen_id))
    return rows


def _new_state(game: Game[Thing], fate: Fate) -> list[Span]:
    """Draw a new state, with a question mark if it depends on the dice."""
    if not fate.state:
        return []
    return [state_span(game, StateWord(fate.state)), ("" if fate.is_certain else "?", "text")]


def _lines_of(game: Game[Thing], preview: Preview, width: int) -> list[StyledLine]:
    """Draw the alternatives, side by side if they fit, and then the first lines of the rest."""
    alternatives = styled_lines(game, preview.alternatives)
    if len(alternatives) > 1:
        first, *others = alternatives
        together = (*first, *(span for other in others for span in (("  │  ", "text"), *other)))
        if width_of(together) <= width:
            alternatives = [together]
    return alternatives + styled_lines(game, preview.lines[:_MOST_LINES])[:_MOST_LINES]
