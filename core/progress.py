"""How a long job reports how far it has come."""

from collections.abc import Callable

# It takes the stage's name, the amount done, and the total. With a total of 0, the amount is in bytes.
Progress = Callable[[str, int, int], None]


def no_progress(stage: str, done: int, total: int) -> None:
    """Ignore a report of progress."""
