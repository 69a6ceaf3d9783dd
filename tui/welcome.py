"""A question with a few answers, asked before there is a session to show."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dented.core.errors import Refusal
from dented.core.text import clean
from dented.tui.toolkit.page import CANCEL, Screen
from dented.tui.toolkit.text import Area, Frame, Line, boxed, chosen, key_hints, pad, paragraph

_WIDTH = 72


class Answer(NamedTuple):
    name: str
    text: str
    open: Callable[[], Screen]


class Welcome(Screen):
    def __init__(self, title: str, text: str, answers: Sequence[Answer]) -> None:
        super().__init__()
        self._title = title
        self._text = text
        self._answers = answers
        self._index = 0
        self._first_row = 0
        self._refusal = ""

    def press(self, key: str) -> None:
        numbers = [str(n) for n in range(1, len(self._answers) + 1)]
        if key in ("up", "k", "down", "j", "tab"):
            self._index = (self._index + (-1 if key in ("up", "k") else 1)) % len(numbers)
        elif key == "enter" or key in numbers:
            self._take(numbers.index(key) if key in numbers else self._index)
        self.done = key in ("q", CANCEL[1])

    def click(self, panel: str, row: int) -> None:
        if 0 <= row - self._first_row < len(self._answers):
            self._take(row - self._first_row)

    def _take(self, index: int) -> None:
        self._index = index
        try:
            self.successor = self._answers[index].open()
        except Refusal as refusal:
            self._refusal = clean(str(refusal), lines=True)

    def frame(self) -> Frame:
        width, height = self.size
        inner = min(_WIDTH, width) - 2
        names = max(len(answer.name) for answer in self._answers) + 2
        body: list[Line] = [(), *paragraph(self._text, inner), ()]
        first = len(body)
        for n, answer in enumerate(self._answers):
            spans = [(f" {n + 1}  ", "key"), (pad(answer.name, names), "title"), (answer.text, "muted")]
            body.append(chosen(spans, inner, n == self._index))
        body += [(), *(paragraph(f"✗ {self._refusal}", inner, "bad") if self._refusal else ())]
        _, box = boxed(Area(0, 0, inner + 2, len(body) + 2), self._title, body, active=True)
        above, margin = max(0, (height - len(box)) // 3), (" " * ((width - inner - 2) // 2), "text")
        self._first_row = above + first
        hints = [("↑↓", "choose"), ("Enter", "open"), ("q", "quit")]
        return {
            "left": (Area(0, 0, width, height - 1), [()] * above + [(margin, *row) for row in box]),
            "footer": (Area(0, height - 1, width, 1), [key_hints(hints, width)]),
        }
