"""Draws entries of the log."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from dented.core.rules.interface import Game
from dented.core.state.actions import LogEntry
from dented.core.state.records import Thing
from dented.tui.toolkit.text import StyledLine, wrap

_MARGIN = 4  # the width of the column that gives the round


@cache
def _state_pattern(game: Game[Thing]) -> re.Pattern[str]:
    states = "|".join(state.upper() for state in game.tones)
    return re.compile(rf"\b({states})\b")


def highlighted(game: Game[Thing], text: str, role: str = "text") -> StyledLine:
    """Turn a sentence into spans, with each state that is in capitals in its own colour."""
    spans = []
    for index, piece in enumerate(_state_pattern(game).split(text)):
        is_state = index % 2 == 1
        spans.append((piece, f"{game.tones[piece.lower()]} bold" if is_state else role))
    return tuple(spans)


@lru_cache(maxsize=512)
def entry_rows(
    game: Game[Thing], entry: LogEntry, width: int, role: str, most_rows: int = 10_000
) -> list[StyledLine]:
    """Draw an entry. If it needs more than `most_rows`, the last row says so."""
    rows: list[StyledLine] = []
    for index, text in enumerate(entry.text.split("\n")[: most_rows + 1]):
        line = _entry_line(game, entry, text, role, is_first=index == 0)
        rows += wrap(line, width - 1, indent=_MARGIN + 2)
    if len(rows) > most_rows:
        rows = rows[: most_rows - 1]
        rows.append(((" " * _MARGIN + "… and more, in the full log", "muted"),))
    return rows


def _entry_line(game: Game[Thing], entry: LogEntry, text: str, role: str, *, is_first: bool) -> StyledLine:
    """Draw one line of an entry, struck out if the entry was undone or replaced."""
    margin = ""
    if is_first:
        margin = f" R{entry.round}" if entry.round else " ·"
    lead = (margin.ljust(_MARGIN - 1) + " ", "border")
    if not entry.mark:
        return (lead, *highlighted(game, text, role))
    mark = f"({entry.mark}) " if is_first else ""
    return (lead, (mark, "warn"), (text, "struck"))


def tail(game: Game[Thing], entries: Sequence[LogEntry], width: int, height: int) -> list[StyledLine]:
    """Draw as many entries as fit, given newest first. The latest that is not struck out is brightest."""
    rows: list[StyledLine] = []
    has_bright_entry = False
    for entry in entries:
        if len(rows) >= height:
            break
        role = "muted"
        if not entry.mark and not has_bright_entry:
            role = "text"
            has_bright_entry = True
        rows = entry_rows(game, entry, width, role, max(2, height)) + rows
    return rows[-height:]
