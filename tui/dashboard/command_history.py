"""The earlier lines that the up arrow recalls."""

from dented.core.session import Session

_MOST_LINES = 200


class CommandHistory:
    """Recent lines, without repeats. It starts from the session's log, which is read on first use."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lines: list[str] | None = None

    def lines(self) -> list[str]:
        """Return the lines, oldest first."""
        if self._lines is None:
            self._lines = _without_repeats(self._session.store.log.commands(_MOST_LINES))
        return self._lines

    def add(self, line: str) -> None:
        """Make a line the newest."""
        self._lines = _without_repeats([*self.lines(), line.strip()])[-_MOST_LINES:]


def _without_repeats(lines: list[str]) -> list[str]:
    """Keep only the last use of each line."""
    newest_first = dict.fromkeys(reversed(lines))
    return list(reversed(newest_first))
