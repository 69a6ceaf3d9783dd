"""Jumping to a row by name."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dented.core.commands.targets import matching
from dented.core.state.records import Thing
from dented.core.text import normalize
from dented.tui.dashboard.modes.mode import Hints, Mode
from dented.tui.dashboard.modes.picker import STEPS
from dented.tui.toolkit.line_editor import Editor
from dented.tui.toolkit.text import Line, paragraph

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard


class Jump(Mode):
    """The selection follows what is typed."""

    def __init__(self, board: "Dashboard") -> None:
        super().__init__(board)
        self._editor = Editor()
        self._start = board.roster.selected
        self._found: list[Thing] = []
        self._index = 0

    def press(self, key: str) -> None:
        if key == "enter":
            self.board.home()
        elif key in STEPS:
            self._go(self._index + STEPS[key])
        else:
            self._editor.press(key)
            self._search()

    def paste(self, text: str) -> None:
        self._editor.insert(text.strip())
        self._search()

    def _search(self) -> None:
        text, things = self._editor.text, self.board.roster.things()
        owner, dot, part = text.partition(".")
        self._found = matching(text, [t for t in things if not t.owner], things) if normalize(text) else []
        if dot and (owners := matching(owner, [t for t in things if not t.owner])):
            self._found = matching(part, self.board.world.gear(owners[0])) or self._found
        self._found = self._found or [
            thing for thing in things if text.strip() and normalize(text) in normalize(thing.name)
        ]
        self._go(0)

    def _go(self, index: int) -> None:
        self._index = index % max(1, len(self._found))
        if thing := self._found[self._index] if self._found else self._start:
            self.board.roster.select(thing.id)

    def cancel(self) -> None:
        self._found = []
        self._go(0)
        super().cancel()

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        count = f"{self._index + 1} of {len(self._found):,}" if self._found else "Nothing matches."
        return [
            self._editor.line("Jump to ›", width),
            *paragraph(count if self._editor.text else "Type a name.", width, "muted"),
        ]

    def hints(self) -> Hints:
        return [("Enter", "stay there"), ("Tab", "next match"), ("Esc", "go back")]
