"""Completes the last word of the command line, and draws the words that it could become."""

from typing import NamedTuple

from dented.core.commands.completion import complete
from dented.core.commands.registry import verbs
from dented.core.commands.verb import Verb
from dented.tui.dashboard.catalogue_browser import CatalogueBrowser
from dented.tui.dashboard.state import DashboardState
from dented.tui.toolkit.line_editor import LineEditor
from dented.tui.toolkit.memo import Memo
from dented.tui.toolkit.text import BLANK_LINE, StyledLine, width_of

_WORDS_BEFORE_CHOSEN = 3  # that stay in view as Tab goes round


class _Completions(NamedTuple):
    """The words that could replace the line's last word."""

    start: int  # where that word starts
    words: list[str]
    chosen: int = 0  # the one that Tab has put in the line


class Completer:
    """Offers words for the end of a line, unless the cursor is elsewhere or the catalogue is open."""

    def __init__(
        self, state: DashboardState, editor: LineEditor, browser: CatalogueBrowser, *, has_selection: bool
    ) -> None:
        self._state = state
        self._editor = editor
        self._browser = browser
        self._has_selection = has_selection
        self._memo: Memo[object, _Completions] = Memo()
        self._cycle: _Completions | None = None  # the completions that Tab is going round

    def words(self) -> list[str]:
        """Return the words that could stand last in the line."""
        return self._completions().words

    def is_word_begun(self) -> bool:
        """Return whether some of the word that they would replace has been typed."""
        return self._completions().start < len(self._editor.text)

    def suffixes(self) -> list[str]:
        """Return the ways to finish the word that is begun."""
        completions = self._completions()
        begun = self._editor.text[completions.start :].lower()
        if not begun or self._cycle:
            return []
        return [word.removeprefix(begun) for word in completions.words if word.startswith(begun)]

    def step(self, step: int) -> None:
        """Put the only word in the line, or else the next of several, or with -1 the one before."""
        start, words, _ = self._completions()
        if not words:
            return
        before = self._editor.text[:start]
        if len(words) == 1:
            awaits_value = words[0].endswith(("=", ":"))
            self._editor.set(before + words[0] + ("" if awaits_value else " "))
            return
        if self._cycle:
            chosen = (self._cycle.chosen + step) % len(words)
        else:
            chosen = 0 if step > 0 else len(words) - 1
        self._cycle = _Completions(start, words, chosen)
        self._editor.set(before + words[chosen])

    def end_cycle(self) -> None:
        """Keep the word that is in the line, so that the next `step` starts afresh."""
        self._cycle = None

    def draw(self, verb: Verb | None, width: int) -> list[StyledLine]:
        """Draw the usage of the line's verb, or with none of the first on offer, and then the words."""
        completions = self._completions()
        verb = verb or verbs(self._state.game).get(completions.words[0])
        usage = BLANK_LINE
        if verb:
            usage = ((f" {verb.usage}", "text"), (f"  {verb.help}", "muted"))
            if width_of(usage) > width:
                usage = ((f" {verb.usage}", "text"), (f"  as in: {verb.example}", "muted"))
        choices = []
        for index, word in enumerate(completions.words):
            choices.append((f" {word} ", "key" if index == completions.chosen else "muted"))
        first_shown = max(0, completions.chosen - _WORDS_BEFORE_CHOSEN)
        return [usage, tuple(choices[first_shown:])]

    def _completions(self) -> _Completions:
        text = self._editor.text
        if self._cycle:
            return self._cycle
        if self._editor.cursor < len(text) or self._browser.is_choosing(text):
            return _Completions(len(text), [])
        return self._memo.get((text, self._state.revision, self._state.library.edition), self._find)

    def _find(self) -> _Completions:
        text = self._editor.text
        start, words = complete(self._state.session, text, selected=self._has_selection)
        is_finished = words == [text[start:].lower()]
        return _Completions(start, [] if is_finished else words)
