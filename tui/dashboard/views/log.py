"""Draws entries of the log."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from dented.core.events.base import Sentence, StateWord, sentences
from dented.core.history.steps import LogEntry
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.tui.toolkit.text import Span, StyledLine, wrap

_MARGIN = 4  # the width of the column that gives the round
_FEWEST_ROWS_TO_SPLIT = 4


def state_span(game: Game[Thing], word: StateWord) -> Span:
    """Draw a state in its own colour."""
    return (str(word), f"{game.tones.get(word.state, 'text')} bold")


def styled_lines(game: Game[Thing], lines: Iterable[Sentence], role: str = "text") -> list[StyledLine]:
    """Turn sentences into lines of spans, with each state in its own colour."""
    styled: list[list[Span]] = []
    for sentence in lines:
        styled.append([])
        for part in sentence:
            if isinstance(part, StateWord):
                styled[-1].append(state_span(game, part))
                continue
            first, *later = part.split("\n")
            styled[-1].append((first, role))
            styled += [[(text, role)] for text in later]
    return [tuple(line) for line in styled]


@lru_cache(maxsize=512)
def entry_rows(
    game: Game[Thing], entry: LogEntry, width: int, role: str, most_rows: int = 10_000
) -> list[StyledLine]:
    """Draw an entry, struck out if it was undone or replaced.

    If it needs more than `most_rows`, its middle is left out, since how it ends matters most.
    """
    rows: list[StyledLine] = []
    margin = f" R{entry.round}" if entry.round else " ·"
    mark = f"({entry.mark}) "
    events = entry.events
    if len(events) > 4 * most_rows:
        events = (*events[: 2 * most_rows], *events[-2 * most_rows :])
    for line in styled_lines(game, sentences(events), role):
        if entry.mark:
            line = ((mark, "warn"), ("".join(text for text, _ in line), "struck"))
        rows += wrap(((margin.ljust(_MARGIN - 1) + " ", "border"), *line), width - 1, indent=_MARGIN + 2)
        margin = mark = ""
    if len(rows) <= most_rows:
        return rows
    if most_rows < _FEWEST_ROWS_TO_SPLIT:
        return rows[-most_rows:]
    first = (most_rows - 1) // 3
    gap = ((" " * _MARGIN + "… and more, in the full log", "muted"),)
    return [*rows[:first], gap, *rows[first + 1 - most_rows :]]


def tail(game: Game[Thing], entries: Sequence[LogEntry], width: int, height: int) -> list[StyledLine]:
    """Draw as many entries as fit, given newest first. The latest action that stands is brightest."""
    rows: list[StyledLine] = []
    latest = max((entry.action for entry in entries if not entry.mark), default=0)
    for entry in entries:
        if len(rows) >= height:
            break
        role = "text" if entry.action == latest else "muted"
        rows = entry_rows(game, entry, width, role, max(2, height)) + rows
    return rows[-height:]
