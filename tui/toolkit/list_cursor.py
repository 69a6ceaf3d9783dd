"""The chosen row of a list, and how far the list is scrolled."""


def clamp(value: int, low: int, high: int) -> int:
    """Return the value, brought within a range. `low` wins if the range is empty."""
    return max(low, min(high, value))


def first_visible(count: int, height: int, index: int, top: int = 0) -> int:
    """Return the first row to show, scrolling from `top` only as far as brings `index` into view."""
    top = clamp(top, index - height + 1, index)
    return clamp(top, 0, count - height)


def scroll_notes(above: int, below: int) -> list[str]:
    """Say how many rows are out of view each way, as in "↑ 3" and "↓ 40"."""
    notes = []
    if above > 0:
        notes.append(f"↑ {above:,}")
    if below > 0:
        notes.append(f"↓ {below:,}")
    return notes


class ListCursor:
    """A place in a list. The list may change, so each method is told its present length."""

    def __init__(self) -> None:
        self.index = 0  # the chosen row
        self.top = 0  # the first row in view
        self._height: int | None = None  # how many rows are in view, if the list scrolls

    def move(self, step: int, count: int) -> None:
        """Move down by `step` rows, stopping at either end."""
        self.index = clamp(self.index + step, 0, count - 1)

    def cycle(self, step: int, count: int) -> None:
        """Move down by `step` rows, going round at either end."""
        self.index = (self.index + step) % max(1, count)

    def point_at(self, row: int, count: int) -> bool:
        """Choose the row that was clicked, counted from the first in view. Return whether there is one."""
        index = self.top + row
        is_in_view = row >= 0 and (self._height is None or row < self._height)
        if not is_in_view or index >= count:
            return False
        self.index = index
        return True

    def scroll_into_view(self, count: int, height: int) -> range:
        """Scroll until the chosen row is in view, and return the indexes of the rows that are."""
        self._height = height
        self.top = first_visible(count, height, self.index, self.top)
        return range(self.top, min(count, self.top + height))

    def position(self, count: int) -> str:
        """Say which row is chosen, as in "3 of 40". An empty list has no position."""
        return f"{self.index + 1} of {count:,}" if count else ""
