"""Draws entries of the log."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from dented.core.events.base import Event, Sentence, StateWord, ThingEvent, sentences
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


def _rows(
    game: Game[Thing], entry: LogEntry, events: Sequence[Event], width: int, role: str
) -> list[StyledLine]:
    rows: list[StyledLine] = []
    margin = f" R{entry.round}" if entry.round else " ·"
    mark = f"({entry.mark}) "
    for line in styled_lines(game, sentences(events), role):
        if entry.mark:
            line = ((mark, "warn"), ("".join(text for text, _ in line), "struck"))
        rows += wrap(((margin.ljust(_MARGIN - 1) + " ", "border"), *line), width - 1, indent=_MARGIN + 2)
        margin = mark = ""
    return rows


def _ends_of(events: Sequence[Event], most_rows: int) -> Sequence[Event]:
    """Leave out the middle of a list that is far too long to show, so that it is not drawn for nothing."""
    if len(events) > 4 * most_rows:
        return (*events[: 2 * most_rows], *events[-2 * most_rows :])
    return events


def _is_damage(event: Event) -> bool:
    return isinstance(event, ThingEvent) and event.damage_taken() is not None


@lru_cache(maxsize=256)
def entry_rows(
    game: Game[Thing], entry: LogEntry, width: int, role: str, most_rows: int = 10_000, log_key: str = ""
) -> list[StyledLine]:
    """Draw an entry, struck out if it was undone or replaced.

    If it needs more than `most_rows`, its damage is shown, or else its start and its end. `log_key` is the
    key that shows the rest.
    """
    rows = _rows(game, entry, _ends_of(entry.events, most_rows), width, role)
    if len(rows) <= most_rows:
        return rows
    gap = ((" " * _MARGIN + "… ", "muted"), (log_key, "key"), (" shows the rest", "muted"))
    damage = [event for event in entry.events if _is_damage(event)]
    if damage:
        rows = _rows(game, entry, _ends_of(damage, most_rows), width, role)
        return rows if len(rows) == most_rows else [*rows[: most_rows - 1], gap]
    if most_rows < _FEWEST_ROWS_TO_SPLIT:
        return rows[-most_rows:]
    first = (most_rows - 1) // 3
    return [*rows[:first], gap, *rows[first + 1 - most_rows :]]


def tail(
    game: Game[Thing], entries: Sequence[LogEntry], width: int, height: int, log_key: str
) -> list[StyledLine]:
    """Draw as many entries as fit, given newest first. The latest action that stands is brightest."""
    rows: list[StyledLine] = []
    latest = max((entry.action for entry in entries if not entry.mark), default=0)
    for entry in entries:
        if len(rows) >= height:
            break
        role = "text" if entry.action == latest else "muted"
        rows = entry_rows(game, entry, width, role, max(2, height), log_key) + rows
    return rows[-height:]
