"""One line of text being typed."""

from dented.core import limits
from dented.core.text import clean
from dented.tui.toolkit.text import Line, Span, cells, width_of

_LONGEST = (
    limits.COMMAND + 1
)  # one past the limit, so that an overlong line is refused and never run cut short


class Editor:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self.at = len(text)

    def set(self, text: str) -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        text = clean(text)[: _LONGEST - len(self.text)]
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def _delete(self, start: int, end: int) -> None:
        start = max(0, start)
        self.text, self.at = self.text[:start] + self.text[end:], start

    def press(self, key: str) -> None:
        at, word = self.at, self.text[: self.at].rstrip().rfind(" ") + 1
        moves = {"left": at - 1, "right": at + 1, "home": 0, "ctrl+a": 0, "ctrl+left": word}
        moves |= dict.fromkeys(("end", "ctrl+e"), len(self.text))
        cuts = {"backspace": (at - 1, at), "delete": (at, at + 1), "ctrl+w": (word, at), "ctrl+u": (0, at)}
        cuts["ctrl+k"] = (at, len(self.text))
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self.at = max(0, min(len(self.text), moves[key]))
        elif key in cuts:
            self._delete(*cuts[key])

    def line(self, label: str, width: int, ghost: str = "") -> Line:
        """The text scrolls to keep the cursor in view. `ghost` is a faint suggestion after it."""
        lead: Span = (f" {label} ", "key")
        before, after = self.text[: self.at][-width:], self.text[self.at :]
        room = max(4, width - width_of([lead]) - 2)
        if cells(before) > room:
            while cells(before) >= room:
                before = before[1:]
            before = f"…{before}"
        rest = after or ghost or " "
        return (
            lead,
            (before, "title"),
            (rest[0], "cursor"),
            (rest[1 : 1 + width], "title" if after else "muted"),
        )
