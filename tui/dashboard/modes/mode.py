"""The base class of every mode, and the context that modes share."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from dented.tui.dashboard.command_history import CommandHistory
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.state import DashboardState
from dented.tui.toolkit.boxes import Frame, Hints
from dented.tui.toolkit.page import InputHandler
from dented.tui.toolkit.text import StyledLine

if TYPE_CHECKING:
    from dented.tui.dashboard.catalogue_index import CatalogueIndex


class ModeContext:
    """Knows which mode has the keyboard, and holds what must outlast any one mode."""

    def __init__(self, state: DashboardState, make_browse_mode: Callable[["ModeContext"], "Mode"]) -> None:
        self.state = state
        self.random = Random()  # seeds each command's dice
        self.history = CommandHistory(state.session)
        self.browse_mode = make_browse_mode(self)
        self.mode = self.browse_mode

    @cached_property
    def catalogue_index(self) -> "CatalogueIndex":
        """The catalogue's search indexes, which the first frame does without."""
        from dented.tui.dashboard.catalogue_index import CatalogueIndex

        return CatalogueIndex(self.state.library)

    @property
    def is_browsing(self) -> bool:
        """Whether no line, list or page is open."""
        return self.mode is self.browse_mode

    def enter(self, mode: "Mode") -> None:
        """Give the keyboard to a mode."""
        if mode is not self.mode:
            self.mode.leave()
            self.mode = mode

    def close_mode(self) -> None:
        """Give the keyboard back to the object list."""
        self.enter(self.browse_mode)


class Mode(InputHandler):
    """One way of reading keys, with the prompt, hints and panels that go with it.

    `press` gets every key but Escape and Ctrl+C, which call `cancel`. A `Refusal` from the constructor
    or from any input closes the mode, and is shown as a notice.
    """

    def __init__(self, context: ModeContext) -> None:
        self.context = context
        self.state = context.state

    def cancel(self) -> None:
        """Handle Escape or Ctrl+C. By default it closes the mode."""
        self.context.close_mode()

    def is_typing(self) -> bool:
        """Return whether there is a line with text in it, which Alt keys would edit."""
        return False

    def leave(self) -> None:
        """Stop any background work, as another mode takes the keyboard."""

    def bottom_rows(self) -> int:
        """Return how many rows the bottom panel should grow to hold."""
        return 0

    def panels(self, layout: Layout) -> Frame:
        """Draw any panels that replace the usual ones. A left panel at `layout.page` replaces all three."""
        return {}

    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        """Draw the rows between the panels and the footer."""
        return ()

    @abstractmethod
    def hints(self) -> Hints:
        """Return the keys to list in the footer. The last is kept however narrow the window is."""
