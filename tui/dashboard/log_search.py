"""Searches the log backwards a stretch at a time, so that a long one never holds up a key."""

from dented.core.history.steps import LogEntry
from dented.core.store.store import Store

_STRETCH = 2_500  # entries


class LogSearch:
    """The latest entries that hold some text."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._place: tuple[int, int, int] | None = None  # the revision, the entry to start from, and `_count`
        self._text = ""
        self._count = 0
        self._unread_below = 0  # every entry from this id up has been read
        self.found: list[LogEntry] = []  # newest first

    @property
    def is_done(self) -> bool:
        """Whether it has found enough, or has reached the start."""
        return len(self.found) >= self._count or self._unread_below <= 1

    def ask(self, newest_id: int, text: str, count: int) -> None:
        """Look for `count` entries from one back, or with 0 from the end. Typing on reads nothing twice."""
        place = (self._store.revision, newest_id, count)
        if (place, text) == (self._place, self._text):
            return
        if place == self._place and text.startswith(self._text):
            self.found = [entry for entry in self.found if text.lower() in entry.text.lower()]
        else:
            self.found = []
            self._unread_below = (newest_id or self._store.log.last_id()) + 1
        self._place = place
        self._text = text
        self._count = count
        if not self.is_done:
            self.read_on()

    def read_on(self) -> None:
        """Read one more stretch."""
        lowest = max(1, self._unread_below - _STRETCH)
        self.found += self._store.log.tail(
            self._count - len(self.found), self._unread_below, self._text, lowest - 1
        )
        self._unread_below = self.found[-1].id if len(self.found) >= self._count else lowest
