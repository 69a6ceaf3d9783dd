"""Pages that take the whole window: help, a thing's full detail, and the log."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dented.core.errors import Refusal
from dented.core.state.actions import LogEntry
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.mode import Hints, Mode
from dented.tui.dashboard.views import log
from dented.tui.toolkit.line_editor import Editor
from dented.tui.toolkit.text import Frame, Line, boxed, paragraph

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard

_FAR = 1 << 40


def _steps(page: int) -> dict[str, int]:
    return {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -_FAR, "end": _FAR}


class Page(Mode):
    title = ""

    def __init__(self, board: "Dashboard") -> None:
        super().__init__(board)
        self._top = 0
        self._made: tuple[tuple[int, int], Sequence[Line]] = ((0, 0), ())

    def make(self, width: int) -> Sequence[Line]:
        raise NotImplementedError

    def _rows(self) -> Sequence[Line]:
        key = (self.board.layout().page.inner[0], self.board.session.store.revision)
        if key != self._made[0]:
            self._made = (key, self.make(key[0]))
        return self._made[1]

    def press(self, key: str) -> None:
        height = self.board.layout().page.inner[1]
        steps = _steps(height - 1) | {"k": -1, "j": 1, " ": height - 1}
        if key in steps:
            self._top = max(0, min(len(self._rows()) - height, self._top + steps[key]))
        elif key in ("q", "?", "d", "enter"):
            self.board.home()

    def panels(self, layout: Layout) -> Frame:
        rows, height = self._rows(), layout.page.inner[1]
        place = f"{self._top + 1}-{min(len(rows), self._top + height)} of {len(rows)}" * (len(rows) > height)
        return {
            "left": boxed(layout.page, self.title, rows[self._top : self._top + height], place, active=True)
        }

    def hints(self) -> Hints:
        return [("↑↓", "scroll"), ("Space", "next page"), ("Esc", "close")]


class Help(Page):
    title = "Help"

    def make(self, width: int) -> Sequence[Line]:
        from dented.tui.dashboard.views.help import page

        return page(self.board.game, self.board.keymap, width)

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        menu = self.board.keymap.shown("menu")
        return paragraph(
            f"No need to remember any of it: close this and press {menu} to search every action.",
            width,
            "muted",
        )


class Detail(Page):
    def __init__(self, board: "Dashboard") -> None:
        super().__init__(board)
        if board.roster.selected is None:
            raise Refusal(f"Nothing is selected. Press {board.keymap.shown('add')} to add something.")
        self._id = board.roster.selected.id
        self.title = board.world.label(board.roster.selected)

    def make(self, width: int) -> Sequence[Line]:
        thing = self.board.world.get(self._id)
        return (
            self.board.panels.about(thing, width, 500) if thing else paragraph("It is gone.", width, "muted")
        )


class Log(Mode):
    """Reads only the entries in view, so it costs the same however long the log is."""

    def __init__(self, board: "Dashboard") -> None:
        super().__init__(board)
        self._editor = Editor()
        self._last = 0  # the id of the entry at the bottom; 0 follows the newest
        self._cut = 0  # how many of that entry's rows lie below the window
        self._fetched: tuple[tuple[object, ...], list[LogEntry]] = ((), [])

    def _entries(self) -> list[LogEntry]:
        """Enough to fill two windows from `_last` back, newest first."""
        store, text = self.board.session.store, self._editor.text
        count = 2 * self.board.layout().page.inner[1] + 2
        key = (store.revision, count, self._last, text)
        earlier, found = self._fetched
        if key != earlier:
            # A search that has already reached the start of the log only narrows as it grows.
            narrows = earlier[:3] == key[:3] and text.startswith(str(earlier[3])) and len(found) < count
            found = (
                [line for line in found if text.lower() in line.text.lower()]
                if narrows
                else store.log.tail(count, self._last and self._last + 1, text)
            )
            self._fetched = (key, found)
        return found

    def _rows(self, line: LogEntry) -> list[Line]:
        return log.entry(self.board.game, line, self.board.layout().page.inner[0], "text")

    def _scroll(self, step: int) -> None:
        store, height = self.board.session.store, self.board.layout().page.inner[1]
        if abs(step) == _FAR:
            self._last, self._cut = 0, 0
            first = store.log.following(height, 0, self._editor.text) if step < 0 else []
            if not first:
                return
            entries, below = first[::-1], _FAR
        else:
            later = (
                store.log.following(step, self._last, self._editor.text) if step > 0 and self._last else []
            )
            entries = later[::-1] + self._entries()
            below = sum(len(self._rows(line)) for line in later) + self._cut - step
        sizes = [len(self._rows(line)) for line in entries]
        below = max(0, min(below, sum(sizes) - height))
        for line, size in zip(entries, sizes, strict=True):
            self._last, self._cut = line.id, below
            if (below := below - size) < 0:
                break

    def press(self, key: str) -> None:
        steps = _steps(self.board.layout().page.inner[1] - 1)
        if key in steps:
            self._scroll(steps[key])
        elif key == "enter":
            self.board.home()
        elif key != "/" or self._editor.text:
            self._editor.press(key)
            self._last = self._cut = 0

    def paste(self, text: str) -> None:
        self._editor.insert(text.strip())
        self._last = self._cut = 0

    def panels(self, layout: Layout) -> Frame:
        (width, height), entries = layout.page.inner, self._entries()
        rows: list[Line] = []
        for line in entries:
            if len(rows) < height + self._cut:
                rows[:0] = self._rows(line)
        rows = rows[: len(rows) - self._cut][-height:] or paragraph(
            "Nothing matches." if self._editor.text else "Nothing yet.", width, "muted"
        )
        total = self.board.session.store.log.length()
        place = f"{entries[0].scene} · {entries[0].id:,} of {total:,}" if entries else ""
        return {"left": boxed(layout.page, "Log", rows, place, active=True)}

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        return [
            self._editor.line("Search ›", width),
            *paragraph("Type to search back to the start.", width, "muted"),
        ]

    def hints(self) -> Hints:
        return [("↑↓", "scroll"), ("PgUp", "page"), ("Home", "start"), ("End", "latest"), ("Esc", "close")]
