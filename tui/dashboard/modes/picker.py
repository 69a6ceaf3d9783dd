"""The base class of modes that show a list which narrows as you type."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from typing_extensions import override

from dented.core.text import normalize
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.text_mode import TextMode
from dented.tui.dashboard.views.detail import labelled
from dented.tui.toolkit.boxes import Area, Frame, Hints, PanelName, boxed, list_row
from dented.tui.toolkit.keys import step_for
from dented.tui.toolkit.list_cursor import ListCursor
from dented.tui.toolkit.text import BLANK_LINE, StyledLine, cells, pad, paragraph


class Choice(NamedTuple):
    """A row of a picker."""

    name: str
    text: str
    take: Callable[[], None]  # called once the picker has closed
    key: str = ""  # shown before the name
    details: Sequence[tuple[str, str]] = ()  # labels and texts, shown in the prompt while it is chosen


class Picker(TextMode):
    """Lists some choices, by default over the whole page. Enter or a click takes one."""

    most_percent_for_names = 34  # of a row's width

    def __init__(self, context: ModeContext, title: str, choices: Sequence[Choice]) -> None:
        super().__init__(context)
        self.choices = choices
        self._title = title
        self._cursor = ListCursor()

    def matches(self) -> list[Choice]:
        """Return the choices with the name that is typed, then those that start with it or mention it."""
        typed = normalize(self.editor.text)
        words = self.editor.text.lower().split()
        exact = []
        starting = []
        mentioning = []
        for choice in self.choices:
            name = normalize(choice.name)
            whole_text = f"{choice.name} {choice.text}".lower()
            if name == typed:
                exact.append(choice)
            elif name.startswith(typed):
                starting.append(choice)
            elif all(word in whole_text for word in words):
                mentioning.append(choice)
        return exact + starting + mentioning

    @override
    def press(self, key: str) -> None:
        if key == "enter":
            self._take_chosen()
        elif step := step_for(key, tabs=True):
            self._cursor.move(step, len(self.matches()))
        else:
            super().press(key)

    @override
    def edited(self) -> None:
        self._cursor.index = 0

    @override
    def click(self, panel: PanelName, row: int) -> None:
        if panel == "left" and self._cursor.point_at(row, len(self.matches())):
            self._take_chosen()

    def _take_chosen(self) -> None:
        if matches := self.matches():
            self.context.close_mode()
            matches[self._cursor.index].take()

    def area(self, layout: Layout) -> Area:
        """Return where the choices go."""
        return layout.page

    @override
    def panels(self, layout: Layout) -> Frame:
        matches = self.matches()
        area = self.area(layout)
        width = area.inner_width
        indexes = self._cursor.scroll_into_view(len(matches), area.inner_height)
        visible = [matches[index] for index in indexes]
        longest_name = max((cells(choice.name) for choice in (*self.choices, *visible)), default=0)
        name_width = min(width * self.most_percent_for_names // 100, longest_name)
        key_width = max((len(choice.key) + 1 for choice in self.choices if choice.key), default=0)
        rows = []
        for index, choice in zip(indexes, visible, strict=True):
            spans = [
                (pad(choice.key, key_width), "key"),
                (pad(choice.name, name_width), "title"),
                (f"  {choice.text}", "muted"),
            ]
            rows.append(list_row(spans, width, is_chosen=index == self._cursor.index))
        if matches and len(rows) + 3 < area.inner_height:
            text = matches[self._cursor.index].text
            if key_width + name_width + cells(text) + 3 > width:  # its row has cut it short
                rows += [BLANK_LINE, *paragraph(text, width, "muted")]
        if not rows:
            rows = paragraph("Nothing matches.", width, "muted")
        foot = self._cursor.position(len(matches))
        return {"left": boxed(area, self._title, rows, foot, active=True)}

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        rows = [self.editor.draw("Search ›", width)]
        if matches := self.matches():
            rows += labelled(list(matches[self._cursor.index].details), width)
        return rows

    @override
    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "take it"), ("a-z", "search"), ("Esc", "close")]
