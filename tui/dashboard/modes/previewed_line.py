"""The base class of modes whose line is previewed as it is typed, and run by Enter."""

from collections.abc import Mapping, Sequence
from functools import partial

from typing_extensions import override

from dented.core.dice import odds
from dented.core.history.steps import Target
from dented.core.projections.odds_text import percent
from dented.core.projections.preview import Preview, preview
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.submit import submit
from dented.tui.dashboard.modes.text_mode import TextMode
from dented.tui.dashboard.odds_worker import Job
from dented.tui.dashboard.views.preview import cautions, sentences
from dented.tui.toolkit.memo import Memo
from dented.tui.toolkit.text import StyledLine, paragraph, refusal_rows

_Command = tuple[str, tuple[Target, ...]]  # a line, and what it applies to if it names no target
_OTHER_ROWS = 12  # of a window, beside the preview's
_FEWEST_ROWS = 12


class PreviewedLine(TextMode):
    """Previews and runs a command. The command line, initiative and editing all build on it."""

    def __init__(self, context: ModeContext, text: str = "") -> None:
        super().__init__(context, text)
        # Both are fixed when the line opens, so nothing that another writer does can redirect it.
        self.selection: Sequence[Target] = self.state.objects.targets()
        self.seen_writes: int | None = self.state.seen_writes  # None after a refusal
        self.refusal = ""
        self._dry_runs: Memo[object, dict[_Command, Preview]] = Memo()
        self._preview: Memo[object, Preview] = Memo()
        self._chances_job: Job[dict[int, str]] | None = None

    def command(self) -> str:
        """Return the command that Enter would run."""
        return self.editor.text

    def targets(self) -> Sequence[Target]:
        """Return what the command applies to if it names no target."""
        return self.selection

    # Input

    @override
    def press(self, key: str) -> None:
        self.refusal = ""
        if key == "enter":
            self.submit()
        else:
            super().press(key)

    @override
    def paste(self, text: str) -> None:
        """Insert text with its outer spaces, which separate the words of a command."""
        self.refusal = ""
        self.editor.insert(text.strip("\r\n"))

    @override
    def scroll(self, key: str) -> None:
        """Ignore the wheel."""

    @override
    def leave(self) -> None:
        self._preview.forget()
        self._cancel_chances()

    def submit(self) -> None:
        """Run the command. `accepted` or `refused` follows, after any dice have been asked for."""
        seen_writes = self.state.seen_writes if self.seen_writes is None else self.seen_writes
        submit(self.context, self.command(), self.targets(), seen_writes, self)

    def accepted(self) -> None:
        """Close the mode, now that its command has been run and saved."""
        self.context.close_mode()

    def refused(self, reason: str) -> None:
        """Keep the line open for editing, with the reason under it."""
        self.refusal = reason
        # The frame that shows the refusal also shows what others have done, so once it has been seen,
        # a second try may go ahead.
        self.seen_writes = None
        self.context.enter(self)

    # The preview

    def memo_key(self) -> object:
        """Return a key that changes with the line, the session or the packs."""
        return (self.editor.text, self.editor.cursor, self.state.revision, self.state.library.edition)

    def dry_run(self, line: str, targets: Sequence[Target]) -> Preview:
        """Return what a line would do. Drawing asks many times, so each line is tried once."""
        tried = self._dry_runs.get(self.memo_key(), dict)
        command = (line, tuple(targets))
        if command not in tried:
            _, height = self.state.window.size
            tried[command] = preview(
                self.state.session, line, targets, max(_FEWEST_ROWS, height - _OTHER_ROWS)
            )
        return tried[command]

    def preview(self) -> Preview:
        """Return what the command would do, and start on its odds if it has changed."""
        line = self.command()
        targets = self.targets()
        key = (line, tuple(targets), self.state.revision, self.state.library.edition)
        return self._preview.get(key, lambda: self._start_preview(line, targets))

    def _start_preview(self, line: str, targets: Sequence[Target]) -> Preview:
        self._cancel_chances()
        result = self.dry_run(line, targets)
        self.state.odds.show(result.question)
        if result.chances:
            self._chances_job = self.state.odds.start(partial(_chances_in_words, result.chances))
        return result

    def _cancel_chances(self) -> None:
        if self._chances_job:
            self._chances_job.cancel()
        self._chances_job = None

    def chances(self) -> Mapping[int, str]:
        """Return each target's chance to break by its id, or nothing until that is worked out."""
        if self._chances_job and self._chances_job.result:
            return self._chances_job.result
        return {}

    def message(self, width: int) -> list[StyledLine]:
        """Draw what goes under the line: its refusal, its odds or its preview."""
        if self.refusal:
            return refusal_rows(self.refusal, width)
        result = self.preview()
        if result.question:
            shown = self.state.odds.shown
            return paragraph(shown.in_words() if shown else "", width)
        return sentences(self.state.game, result, self.chances(), width) + cautions(result, width)


def _chances_in_words(questions: Mapping[int, odds.Question], budget: odds.Budget) -> dict[int, str]:
    """Work out each target's chance, as in "58% broken", unless it is at the goal already."""
    chances = {}
    for thing_id, question in questions.items():
        if question.start:
            chances[thing_id] = f"{percent(odds.at_once(question, budget))} {question.goal}"
    return chances
