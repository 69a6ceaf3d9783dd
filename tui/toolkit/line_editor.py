"""One line of text being typed."""

from dented.core import limits
from dented.core.text import clean
from dented.tui.toolkit.text import StyledLine, cells

# One past the limit, so that an overlong line is refused and never run cut short.
_LONGEST = limits.COMMAND + 1


class LineEditor:
    """Text and a cursor, edited with the usual keys of a shell."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.cursor = len(text)

    def set(self, text: str) -> None:
        """Replace the text, and put the cursor at its end."""
        self.text = text
        self.cursor = len(text)

    def insert(self, text: str) -> None:
        """Insert text at the cursor, without any control codes."""
        text = clean(text)[: _LONGEST - len(self.text)]
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def press(self, key: str) -> None:
        """Type a character, move the cursor or delete. Any other key is ignored."""
        match key:
            case "left":
                self.cursor = max(0, self.cursor - 1)
            case "right":
                self.cursor = min(len(self.text), self.cursor + 1)
            case "ctrl+left" | "alt+left" | "alt+b":
                self.cursor = self._word_start()
            case "ctrl+right" | "alt+right" | "alt+f":
                self.cursor = self._word_end()
            case "home" | "ctrl+a":
                self.cursor = 0
            case "end" | "ctrl+e":
                self.cursor = len(self.text)
            case "backspace":
                self._delete(max(0, self.cursor - 1), self.cursor)
            case "delete":
                self._delete(self.cursor, self.cursor + 1)
            case "alt+d":
                self._delete(self.cursor, self._word_end())
            case "ctrl+w" | "alt+backspace" | "ctrl+backspace":
                self._delete(self._word_start(), self.cursor)
            case "ctrl+u":
                self._delete(0, self.cursor)
            case "ctrl+k":
                self._delete(self.cursor, len(self.text))
            case _ if len(key) == 1:
                self.insert(key)

    def _word_start(self) -> int:
        return self.text[: self.cursor].rstrip().rfind(" ") + 1

    def _word_end(self) -> int:
        _, space, rest = self.text[self.cursor :].lstrip().partition(" ")
        return len(self.text) - len(space + rest)

    def _delete(self, start: int, end: int) -> None:
        self.text = self.text[:start] + self.text[end:]
        self.cursor = start

    def draw(self, label: str, width: int, suggestion: str = "") -> StyledLine:
        """Draw a label and the text, scrolled to keep the cursor in view, then a faint suggestion."""
        label = f" {label} "
        before = self.text[: self.cursor][-width:]
        after = self.text[self.cursor :]
        room = max(4, width - cells(label) - 2)
        if cells(before) > room:
            while cells(before) >= room:
                before = before[1:]
            before = f"…{before}"
        rest = after or suggestion or " "
        return (
            (label, "key"),
            (before, "title"),
            (rest[0], "cursor"),
            (rest[1 : 1 + width], "title" if after else "muted"),
        )
