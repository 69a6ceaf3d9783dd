"""The mode that scrolls through the whole log, and searches it."""

from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import override

from dented.core.state.actions import LogEntry
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.text_mode import TextMode
from dented.tui.dashboard.views.log import entry_rows
from dented.tui.toolkit.boxes import Frame, Hints, boxed
from dented.tui.toolkit.keys import ALL_THE_WAY, step_for
from dented.tui.toolkit.list_cursor import clamp
from dented.tui.toolkit.memo import Memo
from dented.tui.toolkit.text import StyledLine, paragraph


class _Query(NamedTuple):
    """A request for entries of the log."""

    revision: int
    limit: int
    bottom_id: int
    search: str

    def narrows(self, earlier: "_Query") -> bool:
        """Return whether this differs from an earlier query only by a longer search."""
        return self.search.startswith(earlier.search) and earlier._replace(search=self.search) == self


class LogViewer(TextMode):
    """Shows the log. It reads only the entries in view, so it costs the same however long the log is."""

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context)
        self._bottom_id = 0  # the entry at the bottom of the window; 0 follows the newest
        self._rows_below = 0  # how many of that entry's rows lie below the window
        self._fetched: Memo[_Query, list[LogEntry]] = Memo()

    def _entries(self) -> list[LogEntry]:
        """Return enough entries to fill two windows, from the bottom one back."""
        limit = 2 * self._height() + 2
        query = _Query(self.state.revision, limit, self._bottom_id, self.editor.text)
        return self._fetched.get(query, lambda: self._fetch(query))

    def _fetch(self, query: _Query) -> list[LogEntry]:
        if self._fetched.last:
            earlier, found = self._fetched.last
            reached_start = len(found) < earlier.limit
            if reached_start and query.narrows(earlier):
                return [entry for entry in found if query.search.lower() in entry.text.lower()]
        before = query.bottom_id + 1 if query.bottom_id else 0
        return self.state.session.store.log.tail(query.limit, before, query.search)

    def _entries_after(self, entry_id: int, limit: int) -> list[LogEntry]:
        """Return the next entries that match the search, newest first."""
        entries = self.state.session.store.log.following(limit, entry_id, self.editor.text)
        return list(reversed(entries))

    def _height(self) -> int:
        return self.state.layout().page.inner_height

    def _rows_of(self, entry: LogEntry) -> list[StyledLine]:
        return entry_rows(self.state.game, entry, self.state.layout().page.inner_width, "text")

    # Input

    @override
    def press(self, key: str) -> None:
        if key == "home":
            self._scroll_to_start()
        elif key == "end":
            self._scroll_to_newest()
        elif step := step_for(key, page=self._height() - 1):
            self._scroll_by(step)
        elif key == "enter":
            self.context.close_mode()
        elif key == "/" and not self.editor.text:
            pass  # other pagers start a search with it, and this one is always searching
        else:
            super().press(key)

    @override
    def edited(self) -> None:
        self._scroll_to_newest()

    def _scroll_to_newest(self) -> None:
        self._bottom_id = 0
        self._rows_below = 0

    def _scroll_to_start(self) -> None:
        self._scroll_to_newest()
        self._place_window(self._entries_after(0, self._height()), ALL_THE_WAY)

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
        entries = self._entries()
        rows = self._visible_rows(entries, area.inner_height)
        if not rows:
            reason = "Nothing matches." if self.editor.text else "Nothing yet."
            rows = paragraph(reason, area.inner_width, "muted")
        foot = ""
        if entries:
            bottom = entries[0]
            foot = f"{bottom.scene} · {bottom.id:,} of {self.state.session.store.log.length():,}"
        return {"left": boxed(area, "Log", rows, foot, active=True)}

    def _visible_rows(self, entries: list[LogEntry], height: int) -> list[StyledLine]:
        rows: list[StyledLine] = []
        for entry in entries:
            if len(rows) >= height + self._rows_below:
                break
            rows = self._rows_of(entry) + rows
        end = len(rows) - self._rows_below
        return rows[:end][-height:]

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        return [
            self.editor.draw("Search ›", width),
            *paragraph("Type to search back to the start.", width, "muted"),
        ]

    @override
    def hints(self) -> Hints:
        return [("↑↓", "scroll"), ("PgUp", "page"), ("Home", "start"), ("End", "latest"), ("Esc", "close")]
