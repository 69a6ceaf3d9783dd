"""How a long job reports how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # takes the stage's name, the amount done, and the total or 0


def no_progress(stage: str, done: int, total: int) -> None:
    """Ignore a report of progress."""
