"""Records the faults that the dashboard survives, and words the notice that names each one's file."""

import os
from collections import deque
from pathlib import Path

from dented.core.text import clean
from dented.tui.faults import FaultLog
from dented.tui.toolkit.boxes import Area
from dented.tui.toolkit.page import Window
from dented.tui.toolkit.text import paragraph

_HEADLINE = "Dented has a fault. All that the log shows is saved."


class FaultReporter:
    """Holds the latest fault until there is a frame in which the GM can be told of it."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._log = FaultLog()
        self._untold: deque[tuple[str, Path | None]] = deque(maxlen=1)  # the error's name, and its file

    def report(self, error: Exception) -> None:
        """Record a fault, and have the GM told. Any thread may call this."""
        self._untold.append((type(error).__name__, self._log.record(error)))
        self._window.request_paint()

    def report_once(self, error: Exception) -> None:
        """Report a fault of periodic work, unless it is a repeat, which would bury every other notice."""
        if not self._log.has_seen(error):
            self.report(error)

    def take_notice(self, area: Area) -> str:
        """Return the notice of a fault that has not been told yet, worded to fit `area`, or nothing."""
        if not self._untold:
            return ""
        error_name, path = self._untold.pop()
        if path is None:
            return f"{_HEADLINE}\nThe details of the {error_name} could not be written to the data folder."
        place = _abbreviated(path)
        if len(paragraph(place, area.width)) >= area.height:
            place = f"{path.parent.name}/{path.name}, in Dented's data folder"
        return f"{_HEADLINE} The details are in\n{place}"


def _abbreviated(path: Path) -> str:
    """Return a path with a tilde for the user's home folder."""
    home = os.path.expanduser("~")
    if path.is_relative_to(home):
        path = "~" / path.relative_to(home)
    return clean(str(path))
