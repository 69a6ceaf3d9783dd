"""A list that narrows as you type."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dented.core.text import normalize
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.mode import Hints, Mode
from dented.tui.dashboard.views.detail import labelled
from dented.tui.toolkit.line_editor import Editor
from dented.tui.toolkit.text import Frame, Line, boxed, cells, chosen, pad, paragraph, window

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard

STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "pageup": -10, "pagedown": 10}


class Choice(NamedTuple):
    name: str
    text: str
    take: Callable[[], None]
    key: str = ""
    about: Sequence[tuple[str, str]] = ()


class Picker(Mode):
    title = ""

    def __init__(self, board: "Dashboard", choices: Sequence[Choice]) -> None:
        super().__init__(board)
        self.editor = Editor()
        self._choices = choices
        self._index = 0
        self._top = 0

    def choices(self) -> list[Choice]:
        """Those whose name starts with what is typed, then those that mention it."""
        typed, words = normalize(self.editor.text), self.editor.text.lower().split()
        named = [choice for choice in self._choices if normalize(choice.name).startswith(typed)]
        named.sort(key=lambda choice: normalize(choice.name) != typed)
        return named + [
            c
            for c in self._choices
            if c not in named and all(w in f"{c.name} {c.text}".lower() for w in words)
        ]

    def press(self, key: str) -> None:
        choices = self.choices()
        if key in STEPS:
            self._index = max(0, min(len(choices) - 1, self._index + STEPS[key]))
        elif key != "enter":
            self.editor.press(key)
            self._index = 0
        elif choices:
            self.board.home()
            choices[self._index].take()

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())
        self._index = 0

    def click(self, panel: str, row: int) -> None:
        if panel == "left" and row >= 0 and self._top + row < len(self.choices()):
            self._index = self._top + row
            self.press("enter")

    def panels(self, layout: Layout) -> Frame:
        choices, (width, height) = self.choices(), layout.page.inner
        self._top = window(len(choices), height, self._index, self._top)
        shown = choices[self._top : self._top + height]
        names = min(width // 3, max((cells(choice.name) for choice in (*self._choices, *shown)), default=0))
        keys = max((len(choice.key) + 1 for choice in self._choices if choice.key), default=0)
        rows = [
            chosen(
                [(pad(c.key, keys), "key"), (pad(c.name, names), "title"), (f"  {c.text}", "muted")],
                width,
                n == self._index,
            )
            for n, c in enumerate(shown, self._top)
        ]
        count = f"{self._index + 1} of {len(choices)}" * bool(choices)
        return {
            "left": boxed(
                layout.page,
                self.title,
                rows or paragraph("Nothing matches.", width, "muted"),
                count,
                active=True,
            )
        }

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        choices = self.choices()
        return [
            self.editor.line("Search ›", width),
            *labelled(list(choices[self._index].about) if choices else [], width),
        ]

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "take it"), ("a-z", "search"), ("Esc", "close")]
