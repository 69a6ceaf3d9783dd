"""Modes that fill the page with text to scroll through: help, and a thing's full detail."""

from abc import abstractmethod
from collections.abc import Sequence

from typing_extensions import override

from dented.core.errors import Refusal
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.mode import Mode, ModeContext
from dented.tui.dashboard.panels import detail_and_history
from dented.tui.dashboard.views import status
from dented.tui.dashboard.views.help import first_page, help_page
from dented.tui.keymap import BRING_BACK
from dented.tui.toolkit.boxes import Frame, Hints, boxed
from dented.tui.toolkit.keys import step_for
from dented.tui.toolkit.list_cursor import clamp
from dented.tui.toolkit.memo import Memo
from dented.tui.toolkit.text import StyledLine, paragraph

_CLOSING_KEYS = ("q", "?", "d", "enter")
_MOST_DETAIL_ROWS = 500


class Pager(Mode):
    """Scrolls through the rows that a subclass draws."""

    def __init__(self, context: ModeContext, title: str) -> None:
        super().__init__(context)
        self._title = title
        self._top = 0
        self._rows_memo: Memo[object, Sequence[StyledLine]] = Memo()

    @abstractmethod
    def draw(self, width: int) -> Sequence[StyledLine]:
        """Draw the whole text. It is drawn again when the width or the session changes."""

    def _rows(self) -> Sequence[StyledLine]:
        width = self.state.layout().page.inner_width
        return self._rows_memo.get((width, self.state.revision), lambda: self.draw(width))

    @override
    def press(self, key: str) -> None:
        height = self.state.layout().page.inner_height
        if key == " ":
            key = "pagedown"
        if step := step_for(key, page=height - 1, ends=True, letters=True):
            self._top = clamp(self._top + step, 0, len(self._rows()) - height)
        elif key in _CLOSING_KEYS:
            self.context.close_mode()
        elif self.state.keymap.action_for(key) is BRING_BACK:  # typing 'undo' with no line open ends here
            self.context.close_mode()
            self.context.mode.press(key)

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        return [status.set_aside(self.state, width)]

    @override
    def panels(self, layout: Layout) -> Frame:
        rows = self._rows()
        height = layout.page.inner_height
        self._top = clamp(self._top, 0, len(rows) - height)  # a larger window needs less scrolling
        end = min(len(rows), self._top + height)
        foot = f"{self._top + 1}-{end} of {len(rows)}" if len(rows) > height else ""
        return {"left": boxed(layout.page, self._title, rows[self._top : end], foot, active=True)}

    @override
    def hints(self) -> Hints:
        return [("↑↓", "scroll"), ("Space", "next page"), ("Esc", "close")]


class HelpPager(Pager):
    """Shows the keys that play a fight, and on request every key and command."""

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context, "Help")
        self._is_whole = False

    @override
    def press(self, key: str) -> None:
        height = self.state.layout().page.inner_height
        is_at_end = self._top + height >= len(self._rows())
        if not self._is_whole and is_at_end and key in (" ", "down", "j", "pagedown", "end"):
            self._is_whole = True
            self._top = 0
            self._rows_memo.forget()
        else:
            super().press(key)

    @override
    def draw(self, width: int) -> Sequence[StyledLine]:
        page = help_page if self._is_whole else first_page
        return page(self.state.game, self.state.keymap, width)

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        menu_key = self.state.keymap.label("menu")
        advice = f"No need to remember more: close this and press {menu_key} to search every action."
        return paragraph(advice, width, "muted")

    @override
    def hints(self) -> Hints:
        return super().hints() if self._is_whole else [("Space", "every key and command"), ("Esc", "close")]


class DetailPager(Pager):
    """Shows the whole detail and history of the selected thing."""

    def __init__(self, context: ModeContext) -> None:
        state = context.state
        thing = state.objects.selected
        if thing is None:
            raise Refusal(f"Nothing is selected. Press {state.keymap.label('add')} to add something.")
        super().__init__(context, state.world.label(thing))
        self._thing_id = thing.id

    @override
    def draw(self, width: int) -> Sequence[StyledLine]:
        thing = self.state.world.get(self._thing_id)
        if thing is None:
            return paragraph("It is gone.", width, "muted")
        return detail_and_history(self.state, thing, width, _MOST_DETAIL_ROWS, with_texts=True)
