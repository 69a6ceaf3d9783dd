"""A question with a few answers, asked before there is a session to show."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from typing_extensions import override

from dented.core.errors import Refusal
from dented.core.text import clean
from dented.tui.toolkit.boxes import Area, Drawing, Frame, PanelName, boxed, key_hints, list_row
from dented.tui.toolkit.list_cursor import ListCursor
from dented.tui.toolkit.page import Page
from dented.tui.toolkit.text import BLANK_LINE, StyledLine, pad, paragraph, refusal_rows

_BOX_WIDTH = 72
_HINTS = (("↑↓", "choose"), ("Enter", "open"), ("q", "quit"))


class Answer(Struct, frozen=True):
    """One answer to the question, and the page that it leads to."""

    name: str
    text: str
    open: Callable[[], Page]


class Welcome(Page):
    """Asks the question, then hands the window to the page that the answer opens."""

    def __init__(self, title: str, text: str, answers: Sequence[Answer]) -> None:
        super().__init__()
        self._title = title
        self._text = text
        self._answers = answers
        self._cursor = ListCursor()
        self._first_answer_row = 0  # as a click counts rows
        self._refusal = ""

    @override
    def press(self, key: str) -> None:
        count = len(self._answers)
        numbers = [str(number) for number in range(1, count + 1)]
        if key in ("up", "k"):
            self._cursor.cycle(-1, count)
        elif key in ("down", "j", "tab"):
            self._cursor.cycle(1, count)
        elif key in numbers:
            self._cursor.index = numbers.index(key)
            self._open_chosen()
        elif key == "enter":
            self._open_chosen()
        elif key in ("q", "ctrl+c"):
            self.window.should_close = True

    @override
    def click(self, panel: PanelName, row: int) -> None:
        if self._cursor.point_at(row - self._first_answer_row, len(self._answers)):
            self._open_chosen()

    def _open_chosen(self) -> None:
        try:
            self.successor = self._answers[self._cursor.index].open()
        except Refusal as refusal:
            self._refusal = clean(str(refusal), lines=True)

    @override
    def frame(self) -> Frame:
        width, height = self.window.size
        box_width = min(_BOX_WIDTH, width)
        inner_width = box_width - 2
        question = [BLANK_LINE, *paragraph(self._text, inner_width), BLANK_LINE]
        body = [*question, *self._answer_rows(inner_width), BLANK_LINE]
        if self._refusal:
            body += refusal_rows(self._refusal, inner_width)
        box = boxed(Area(0, 0, box_width, len(body) + 2), self._title, body, active=True)

        rows_above = max(0, (height - len(box.lines)) // 3)
        margin = (" " * ((width - box_width) // 2), "text")
        lines = [BLANK_LINE] * rows_above + [(margin, *line) for line in box.lines]
        self._first_answer_row = rows_above + len(question)
        return {
            "left": Drawing(Area(0, 0, width, height - 1), lines),
            "footer": Drawing(Area(0, height - 1, width, 1), [key_hints(_HINTS, width)]),
        }

    def _answer_rows(self, width: int) -> list[StyledLine]:
        name_width = max(len(answer.name) for answer in self._answers) + 2
        rows = []
        for index, answer in enumerate(self._answers):
            spans = [
                (f" {index + 1}  ", "key"),
                (pad(answer.name, name_width), "title"),
                (answer.text, "muted"),
            ]
            rows.append(list_row(spans, width, is_chosen=index == self._cursor.index))
        return rows
