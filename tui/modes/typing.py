"""A line that is typed, previewed and run. The command line, initiative and editing all build on it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dented.core import odds
from dented.core.history import Aim
from dented.core.preview import Preview, preview
from dented.tui.background import Job
from dented.tui.editor import Editor
from dented.tui.modes.mode import Mode
from dented.tui.views import outcomes
from dented.tui.views.lines import Line, paragraph

if TYPE_CHECKING:
    from dented.tui.dashboard import Dashboard


class Typing(Mode):
    def __init__(self, board: "Dashboard", text: str = "") -> None:
        super().__init__(board)
        self.editor = Editor(text)
        # Both are fixed when the line opens, so nothing that another writer does can redirect it.
        self.selection: Sequence[Aim] = board.roster.aims()
        self.seen = board.seen
        self.refusal = ""
        self._previewed: tuple[object, ...] = ()
        self._preview = Preview()
        self._chances: Job[dict[int, str]] | None = None

    def line(self) -> str:
        """The command as it stands."""
        return self.editor.text

    def aims(self) -> Sequence[Aim]:
        return self.selection

    def press(self, key: str) -> None:
        self.refusal = ""
        if key == "enter":
            self.submit()
        else:
            self.editor.press(key)

    def paste(self, text: str) -> None:
        self.refusal = ""
        self.editor.insert(text.strip("\r\n"))

    def scroll(self, key: str) -> None:
        return

    def submit(self) -> None:
        self.board.submit(self.line(), self.aims(), self.seen, self)

    def ran(self) -> None:
        self.board.home()

    def refused(self, reason: str) -> None:
        """The line stays, and now stands against the screen that shows the refusal."""
        self.refusal, self.seen = reason, self.board.session.foreign
        self.board.enter(self)

    def leave(self) -> None:
        self._previewed = ()
        if self._chances:
            self._chances.cancel()
            self._chances = None

    def preview(self) -> Preview:
        board = self.board
        key = (self.line(), self.aims(), board.session.store.revision, board.library.edition)
        if key != self._previewed:
            self.leave()
            self._previewed, self._preview = key, preview(board.session, self.line(), self.aims())
            board.ask(self._preview.question)
            if questions := self._preview.chances:
                self._chances = Job(lambda budget: _chances(questions, budget), board.pace, board.wake)
        return self._preview

    @property
    def chances(self) -> dict[int, str]:
        return (self._chances and self._chances.result) or {}

    def message(self, width: int) -> list[Line]:
        if self.refusal:
            return paragraph(f"✗ {self.refusal}", width, "bad")
        shown = self.preview()
        if shown.question:
            return paragraph(self.board.odds_in_words(), width)
        return outcomes.sentences(self.board.game, shown, self.chances, width) + outcomes.cautions(
            shown, width
        )


def _chances(questions: dict[int, odds.Question], budget: odds.Budget) -> dict[int, str]:
    return {n: f"{odds.percent(odds.at_once(q, budget))} {q.goal}" for n, q in questions.items() if q.start}
