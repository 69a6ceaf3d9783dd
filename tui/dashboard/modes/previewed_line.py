"""A line that is typed, previewed and run. The command line, initiative and editing all build on it."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from dented.core.dice import odds
from dented.core.projections.preview import Preview, preview
from dented.core.state.actions import Target
from dented.tui.dashboard.modes.mode import Mode
from dented.tui.dashboard.odds_worker import Job
from dented.tui.dashboard.views import preview as outcomes
from dented.tui.toolkit.line_editor import Editor
from dented.tui.toolkit.text import Line, paragraph

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard

R = TypeVar("R")


class Typing(Mode):
    def __init__(self, board: "Dashboard", text: str = "") -> None:
        super().__init__(board)
        self.editor = Editor(text)
        # Both are fixed when the line opens, so nothing that another writer does can redirect it.
        self.selection: Sequence[Target] = board.roster.aims()
        self.seen = board.seen
        self.refusal = ""
        self._answers: tuple[object, dict[Hashable, Any]] = (None, {})
        self._previewed: tuple[object, ...] = ()
        self._preview = Preview()
        self._chances: Job[dict[int, str]] | None = None

    def line(self) -> str:
        """The command as it stands."""
        return self.editor.text

    def aims(self) -> Sequence[Target]:
        return self.selection

    def _once(self, question: Hashable, work: Callable[[], R]) -> R:
        """Drawing asks the same things many times. Answers last until the line or the session changes."""
        board = self.board
        state = (self.editor.text, self.editor.at, board.session.store.revision, board.library.edition)
        if state != self._answers[0]:
            self._answers = (state, {})
        answers = self._answers[1]
        if question not in answers:
            answers[question] = work()
        answer: R = answers[question]
        return answer

    def _tried(self, line: str, aims: Sequence[Target]) -> Preview:
        return self._once((line, *aims), lambda: preview(self.board.session, line, aims))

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
            self._previewed, self._preview = key, self._tried(*key[:2])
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
