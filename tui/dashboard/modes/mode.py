"""What every input state has."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dented.tui.dashboard.layout import Layout
from dented.tui.toolkit.text import Frame, Line

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard

Hints = Sequence[tuple[str, str]]


class Mode:
    def __init__(self, board: "Dashboard") -> None:
        self.board = board

    def press(self, key: str) -> None:
        """Every key but the two that cancel."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        return

    def click(self, panel: str, row: int) -> None:
        return

    def scroll(self, key: str) -> None:
        self.press(key)

    def cancel(self) -> None:
        self.board.home()

    def leave(self) -> None:
        """Another mode has the keyboard now."""

    def bottom_rows(self) -> int:
        """How many rows it wants of the bottom panel."""
        return 0

    def panels(self, layout: Layout) -> Frame:
        """Any panels that it draws in place of the usual ones."""
        return {}

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        return ()

    def hints(self) -> Hints:
        raise NotImplementedError
