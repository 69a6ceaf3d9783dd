"""What the terminal shows and sends keys to. A screen knows nothing of Textual."""

from collections.abc import Callable

from dented.tui.toolkit.text import Frame

PANELS = ("header", "left", "right", "bottom", "prompt", "footer")
CANCEL = ("escape", "ctrl+c")
UNESCAPE = "unescape"  # the Escape before this was the first byte of a key that a slow link split


class Screen:
    def __init__(self) -> None:
        self.size = (80, 24)
        self.done = False
        self.successor: Screen | None = None
        self.wake: Callable[[], None] = lambda: None  # asks for a repaint, from any thread

    def press(self, key: str) -> None:
        """`key` is one printable character, or a name such as enter or ctrl+c."""

    def paste(self, text: str) -> None:
        return

    def click(self, panel: str, row: int) -> None:
        return

    def scroll(self, key: str) -> None:
        """The mouse wheel: up or down."""
        self.press(key)

    def tick(self) -> bool:
        """Called many times a second. Says whether there is something new to draw."""
        return False

    def recover(self, error: Exception) -> bool:
        """Get back to a state that can be drawn after an unexpected fault, and say if that was possible."""
        return False

    def frame(self) -> Frame:
        raise NotImplementedError

    def close(self) -> None:
        return
