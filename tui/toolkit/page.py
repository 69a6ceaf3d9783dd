"""What the terminal shows and sends input to. A page knows nothing of Textual."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from dented.tui.toolkit.boxes import Frame, PanelName


class Window:
    """What a page knows of the terminal that shows it."""

    def __init__(self) -> None:
        self.size = (80, 24)  # columns and rows
        self.should_close = False  # a page sets this to end the program
        self.request_paint: Callable[[], None] = lambda: None  # may be called from any thread
        # Has a function called once the frame that is being drawn has reached the user's screen.
        self.when_seen: Callable[[Callable[[], None]], None] = lambda seen: seen()


class InputHandler(ABC):
    """Takes keys, pastes and the mouse. Pages do, and so do the dashboard's modes."""

    @abstractmethod
    def press(self, key: str) -> None:
        """Handle a key: one printable character, or a name such as enter or ctrl+c."""

    def paste(self, text: str) -> None:
        """Handle pasted text, which must never be run as keys. By default it is ignored."""
        return

    def click(self, panel: PanelName, row: int) -> None:
        """Handle a click. Row 0 is the first inside the panel's border. By default it is ignored."""
        return

    def scroll(self, key: str) -> None:
        """Handle the mouse wheel, given as up or down. By default it acts as that arrow key."""
        self.press(key)


class Page(InputHandler):
    """Fills the whole window: the dashboard, the players' view or the welcome question."""

    def __init__(self) -> None:
        self.window = Window()
        self.successor: Page | None = None  # a page sets this to hand the window over

    @abstractmethod
    def frame(self) -> Frame:
        """Draw every panel."""

    def tick(self) -> bool:
        """Do any periodic work, and return whether to draw again. It is called many times a second."""
        return False

    def recover(self, error: Exception) -> bool:
        """Get back to a state that can be drawn after an unexpected fault. Return whether it could."""
        return False

    def close(self) -> None:
        """Release whatever the page holds, as the program ends."""
        return
