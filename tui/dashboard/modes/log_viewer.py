"""The mode that scrolls through the whole log, searches it, and rewinds to any action in it."""

from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import override

from dented.core.history.steps import LogEntry
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.log_search import LogSearch
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.submit import submit
from dented.tui.dashboard.modes.text_mode import TextMode
from dented.tui.dashboard.views.log import entry_rows
from dented.tui.toolkit.boxes import Frame, Hints, PanelName, boxed, list_row
from dented.tui.toolkit.keys import ALL_THE_WAY, step_for
from dented.tui.toolkit.list_cursor import clamp
from dented.tui.toolkit.text import StyledLine, paragraph

_KEYS_THAT_NEED_EVERY_MATCH = ("up", "down", "pageup", "pagedown", "ctrl+r")


class _Row(NamedTuple):
    """A row of the window."""

    entry: LogEntry
    line: StyledLine
    is_first: bool  # of its entry


class LogViewer(TextMode):
    """Shows the log. It reads only the entries in view, so it costs the same however long the log is."""

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context)
        self._bottom_id = 0  # the entry at the bottom of the window; 0 follows the newest
        self._rows_below = 0  # how many of that entry's rows lie below the window
        self._cursor_height = 0  # how many of the window's rows lie below the cursor
        self._number_width = len(str(self.state.session.store.log.length()))
        self._search = LogSearch(self.state.session.store)

    def _entries(self) -> list[LogEntry]:
        """Return enough entries to fill two windows, from the bottom one back, as far as they are found."""
        self._search.ask(self._bottom_id, self.editor.text, 2 * self._height() + 2)
        return self._search.found

    def _entries_after(self, entry_id: int, limit: int) -> list[LogEntry]:
        """Return the next entries that match the search, newest first."""
        entries = self.state.session.store.log.following(limit, entry_id, self.editor.text)
        return list(reversed(entries))

    def _height(self) -> int:
        return self.state.layout().page.inner_height

    def _rows_of(self, entry: LogEntry) -> list[StyledLine]:
        width = self.state.layout().page.inner_width - 1 - self._number_width
        return entry_rows(self.state.game, entry, width, "text")

    def _visible_rows(self) -> list[_Row]:
        rows: list[_Row] = []
        height = self._height()
        for entry in self._entries():
            if len(rows) >= height + self._rows_below:
                break
            rows = [_Row(entry, line, index == 0) for index, line in enumerate(self._rows_of(entry))] + rows
        end = len(rows) - self._rows_below
        return rows[:end][-height:]

    def _chosen(self, rows: list[_Row]) -> LogEntry | None:
        """Return the entry under the cursor."""
        if not rows:
            return None
        return rows[max(0, len(rows) - 1 - self._cursor_height)].entry

    # Input

    @override
    def press(self, key: str) -> None:
        if key in _KEYS_THAT_NEED_EVERY_MATCH:
            self._finish_search()
        if key == "home":
            self._scroll_to_start()
        elif key == "end":
            self._scroll_to_newest()
        elif key in ("up", "down"):
            self._move_cursor(step_for(key))
        elif step := step_for(key, page=self._height() - 1):
            self._scroll_by(step)
        elif key == "ctrl+r":
            self._rewind()
        elif key == "enter":
            self.context.close_mode()
        elif key == "/" and not self.editor.text:
            pass  # other pagers start a search with it, and this one is always searching
        else:
            super().press(key)

    @override
    def edited(self) -> None:
        self._scroll_to_newest()

    @override
    def scroll(self, key: str) -> None:
        self._finish_search()
        self._scroll_by(step_for(key))

    @override
    def click(self, panel: PanelName, row: int) -> None:
        count = len(self._visible_rows())
        if panel == "left" and 0 <= row < count:
            self._cursor_height = count - 1 - row

    def _finish_search(self) -> None:
        self._entries()
        while not self._search.is_done:
            self._search.read_on()

    def _rewind(self) -> None:
        if entry := self._chosen(self._visible_rows()):
            submit(self.context, f"rewind {entry.action}", (), self.state.seen_writes)

    def _move_cursor(self, step: int) -> None:
        """Go to the next action in the window, or scroll by a row if there is none that way."""
        rows = self._visible_rows()
        chosen = self._chosen(rows)
        if chosen is None:
            return
        height = min(self._cursor_height, len(rows) - 1)
        while 0 <= height - step < len(rows):
            height -= step
            if rows[-1 - height].entry.action != chosen.action:
                self._cursor_height = height
                return
        self._cursor_height = height
        self._scroll_by(step)

    def _scroll_to_newest(self) -> None:
        self._cursor_height = 0
        self._bottom_id = 0
        self._rows_below = 0

    def _scroll_to_start(self) -> None:
        self._scroll_to_newest()
        self._place_window(self._entries_after(0, self._height()), ALL_THE_WAY)
        self._cursor_height = self._height() - 1

    def _scroll_by(self, step: int) -> None:
        later = []
        if step > 0 and self._bottom_id:
            later = self._entries_after(self._bottom_id, step)
        later_rows = sum(len(self._rows_of(entry)) for entry in later)
        self._place_window(later + self._entries(), later_rows + self._rows_below - step)

    def _place_window(self, entries: list[LogEntry], rows_below: int) -> None:
        """Scroll so that `rows_below` rows of these entries, given newest first, lie below the window."""
        heights = [len(self._rows_of(entry)) for entry in entries]
        rows_below = clamp(rows_below, 0, sum(heights) - self._height())
        for entry, height in zip(entries, heights, strict=True):
            self._bottom_id = entry.id
            self._rows_below = rows_below
            if rows_below < height:
                break
            rows_below -= height

    # Drawing

    @override
    def panels(self, layout: Layout) -> Frame:
        area = layout.page
        self._entries()
        if not self._search.is_done:
            self._search.read_on()
        if not self._search.is_done:
            self.state.window.request_paint()  # which reads on, after any keys that are waiting
        rows = self._visible_rows()
        chosen = self._chosen(rows)
        if chosen is None:
            reason = "Nothing matches." if self.editor.text else "Nothing yet."
            if not self._search.is_done:
                reason = "Searching…"
            return {"left": boxed(area, "Log", paragraph(reason, area.inner_width, "muted"), active=True)}
        lines = []
        numbered = 0
        for row in rows:
            number = ""
            if row.is_first and row.entry.action != numbered:
                numbered = row.entry.action
                number = str(numbered)
            spans = [(number.rjust(self._number_width), "muted"), *row.line]
            lines.append(list_row(spans, area.inner_width, is_chosen=row.entry.action == chosen.action))
        foot = f"{chosen.scene} · {chosen.action:,} of {self.state.session.store.log.length():,}"
        return {"left": boxed(area, "Log", lines, foot, active=True)}

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        advice = "Type to search back to the start."
        if chosen := self._chosen(self._visible_rows()):
            advice = f"Type to search. Ctrl+R rewinds to just after action {chosen.action}."
        return [self.editor.draw("Search ›", width), *paragraph(advice, width, "muted")]

    @override
    def hints(self) -> Hints:
        return [
            ("↑↓", "choose"),
            ("Ctrl+R", "rewind to it"),
            ("PgUp", "page"),
            ("Home", "start"),
            ("End", "latest"),
            ("Esc", "close"),
        ]
