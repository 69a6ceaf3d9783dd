"""Entries of the log."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from dented.core.rules.interface import Game
from dented.core.state.actions import LogEntry
from dented.tui.toolkit.text import Line, wrap

_LEAD = 4


@cache
def _states(game: Game[Any]) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(state.upper() for state in game.tones)})\b")


def highlighted(game: Game[Any], text: str, role: str = "text") -> Line:
    """A new state stands out in its own colour."""
    pieces = _states(game).split(text)
    return tuple(
        (piece, f"{game.tones[piece.lower()]} bold" if n % 2 else role) for n, piece in enumerate(pieces)
    )


@lru_cache(maxsize=512)
def entry(game: Game[Any], line: LogEntry, width: int, role: str, most: int = 10_000) -> list[Line]:
    """At most `most` rows, the last of which says if there are more."""
    rows: list[Line] = []
    parts = line.text.split("\n")
    for number, part in enumerate(parts[: most + 1]):
        lead = (f" {f'R{line.round}' if line.round else '·'}" * (not number)).ljust(_LEAD - 1) + " "
        body = highlighted(game, part, role)
        if line.mark:
            body = ((f"({line.mark}) " * (not number), "warn"), (part, "struck"))
        rows += wrap(((lead, "border"), *body), width - 1, _LEAD + 2)
    if len(rows) > most:
        rows[most - 1 :] = [((f"{'':{_LEAD}}… and more, in the full log", "muted"),)] * (most > 1)
    return rows


def tail(game: Game[Any], lines: Sequence[LogEntry], width: int, height: int) -> list[Line]:
    """The newest entries that fit, given newest first. The latest that stands is the brightest."""
    rows: list[Line] = []
    latest = next((line for line in lines if not line.mark), None)
    for line in lines:
        if len(rows) >= height:
            break
        rows[:0] = entry(game, line, width, "text" if line is latest else "muted", max(2, height))
    return rows[-height:] if height else []
