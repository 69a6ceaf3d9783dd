"""The command line, with completion, history, the catalogue, and a table for several targets."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dented.core.commands.completion import complete
from dented.core.commands.context import CommandContext
from dented.core.commands.engine import verbs
from dented.core.commands.verb import Verb
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.state.actions import CommandRecord, Target
from dented.core.text import counted
from dented.tui.dashboard.catalogue_browser import Browser
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.mode import Hints
from dented.tui.dashboard.modes.previewed_line import Typing
from dented.tui.dashboard.views import preview
from dented.tui.toolkit.text import Frame, Line, boxed, paragraph, window

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard

_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_TABS = {"tab": 1, "shift+tab": -1}


class CommandLine(Typing):
    def __init__(self, board: "Dashboard", text: str = "") -> None:
        super().__init__(board, text)
        self._browser = Browser(board)
        self._cycle: tuple[int, list[str], int] | None = None  # a completion that Tab is going round
        self._sent = ""
        self._offer = 0
        self._row = 0  # of the table
        self._recalled = 0
        self._unsent = text

    # What the line is

    @property
    def _verb(self) -> Verb | None:
        word, space, _ = self.editor.text.lstrip().partition(" ")
        return verbs(self.board.game).get(word.lower()) if space else None

    def line(self) -> str:
        """A line that would be refused takes its faint ending, if that is the only one and mends it."""
        text = self._browser.resolved(self.editor.text)
        if len(endings := self._endings()) == 1 and self._tried(text, self.selection).error:
            whole = text + endings[0]
            return text if self._tried(whole, self.selection).error else whole
        return text

    def _endings(self) -> list[str]:
        """The ways to finish the word that is begun."""
        start, words = self._completions()
        typed = self.editor.text[start:].lower()
        return [word[len(typed) :] for word in words if typed and word.startswith(typed) and not self._cycle]

    def _offers(self) -> list[int]:
        return self._once("offers", self._find_offers)

    def _find_offers(self) -> list[int]:
        """For a verb with nothing after it: who could do it, such as the shields that could block."""
        board, verb = self.board, verbs(self.board.game).get(self.editor.text.strip().lower())
        if not (verb and verb.offers):
            return []
        try:
            return verb.offers(
                CommandContext(board.session.setting(RollPolicy()), board.world, CommandRecord(""))
            )
        except Refusal:
            return []

    def aims(self) -> Sequence[Target]:
        offers = self._offers()
        return (Target(offers[self._offer % len(offers)]),) if offers else self.selection

    def _sets_saves(self) -> bool:
        """Whether the line is a hit on the marked rows, in a game that has saves."""
        verb = self._verb
        if not (verb and verb.name == "hit" and self.board.game.saves and len(self.selection) > 1):
            return False
        return self.preview().is_area and list(self.preview().targets) == [aim.id for aim in self.selection]

    def _completions(self) -> tuple[int, list[str]]:
        text = self.editor.text
        if self._cycle:
            return self._cycle[:2]
        if self.editor.at < len(text) or self._browser.is_choosing(text):
            return len(text), []
        start, words = self._once(
            "words", lambda: complete(self.board.session, text, selected=bool(self.selection))
        )
        return start, [] if words == [text[start:].lower()] else words

    # Keys

    def press(self, key: str) -> None:
        self._browser.follow(self.editor.text)
        self.refusal = ""
        if key == " " and self._browser.has_choice(self.editor.text):
            key = "tab"  # or the next word would start another search, and lose the choice
        if key in _TABS:
            self._tab(_TABS[key])
            return
        self._cycle = None
        if key in _STEPS:
            self._step(_STEPS[key])
        elif key != "enter" or self.editor.text.strip():
            self._recalled *= key == "enter"
            super().press(key)
        else:
            self.board.home()

    def paste(self, text: str) -> None:
        self._browser.follow(self.editor.text)
        super().paste(text)

    def _tab(self, step: int) -> None:
        text = self.editor.text
        start, words = self._completions()
        if self._offers():
            self._offer += step
        elif self._browser.is_choosing(text):
            self.editor.set(self._browser.resolved(text, always=True).rstrip() + " ")
            self._browser.settle()
        elif self._sets_saves() and (start == len(text) or not words):
            self._cycle_save(self.preview().outcomes[self._row % len(self.preview().outcomes)].id, step)
        elif len(words) == 1:
            self.editor.set(text[:start] + words[0] + " " * (words[0][-1] not in "=:"))
        elif words:
            index = ((self._cycle[2] if self._cycle else -(step > 0)) + step) % len(words)
            self._cycle = (start, words, index)
            self.editor.set(text[:start] + words[index])

    def _cycle_save(self, thing_id: int, step: int) -> None:
        changed = Target(thing_id, self.board.roster.cycle_save(thing_id, step))
        self.selection = tuple(changed if aim.id == thing_id else aim for aim in self.selection)

    def _step(self, step: int) -> None:
        if not self._recalled and self._browser.is_choosing(self.editor.text):
            self._browser.move(self.editor.text, step)
        elif not self._recalled and self._is_table():
            self._row = (self._row + step) % len(self.preview().outcomes)
        else:
            history = self.board.history()
            if not self._recalled:
                self._unsent = self.editor.text
            self._recalled = max(0, min(len(history), self._recalled - step))
            self.editor.set(history[-self._recalled] if self._recalled else self._unsent)

    def scroll(self, key: str) -> None:
        if self._browser.is_choosing(self.editor.text):
            self.press(key)

    def click(self, panel: str, row: int) -> None:
        if panel == "left" and self._browser.is_choosing(self.editor.text):
            self._browser.point(row)

    def submit(self) -> None:
        self._sent = self.line()
        super().submit()

    def ran(self) -> None:
        self.board.remember(self._sent)
        super().ran()

    # Drawing

    def _is_table(self) -> bool:
        return self.preview().is_area and not self.refusal

    def _unfinished(self, width: int) -> list[Line] | None:
        """While a word is only begun, what it could become says more than what is wrong with it."""
        text, verb = self.editor.text, self._verb
        start, words = self._completions()
        if self.refusal or (verb and not (self.preview().error and words)):
            return None
        if not verb and (
            not words or (text.strip().lower() in verbs(self.board.game) and not self.preview().error)
        ):
            return None
        if verb and start == len(text) and not self.preview().incomplete:
            return None
        verb = verb or verbs(self.board.game).get(words[0])
        chosen = self._cycle[2] if self._cycle else 0
        choices = tuple((f" {word} ", "key" if n == chosen else "muted") for n, word in enumerate(words))
        usage: Line = ((f" {verb.usage}", "text"), (f"  {verb.help}", "muted")) if verb else ()
        return [usage, choices[max(0, chosen - 3) :]]

    def message(self, width: int) -> list[Line]:
        if rows := self._unfinished(width):
            return rows
        if self.preview().error and (guess := self._browser.guess(self.editor.text)):
            return paragraph(
                f"Unknown entry. Tab takes {guess}, the nearest; or make your own from a bare kind.",
                width,
                "warn",
            )
        if self._is_table():
            shown = self.preview()
            summary = paragraph(f"{counted(len(shown.targets), 'target')}, as one action.", width, "muted")
            return summary + preview.cautions(shown, width)
        return super().message(width)

    def _overflow(self, width: int) -> list[Line]:
        """A preview that the prompt cannot hold takes the log's place."""
        area = self.board.layout().prompt
        return self.message(width) if len(self.message(area.width)) >= area.height else []

    def bottom_rows(self) -> int:
        if self._is_table():
            return len(self.preview().outcomes)
        return len(self._overflow(self.board.layout().bottom.inner[0]))

    def panels(self, layout: Layout) -> Frame:
        frame = self._browser.panels(self.editor.text, layout)
        width, height = layout.bottom.inner
        if self._is_table():
            found = list(self.preview().outcomes)
            row = self._row % len(found)
            top = window(len(found), height, row)
            saves = {aim.id: aim.save for aim in self.selection} if self._sets_saves() else {}
            at = found[row].id if saves or len(found) > height else 0
            rows = preview.table(self.board.game, found[top : top + height], saves, self.chances, at, width)
            more = f"{row + 1} of {len(found)}" * (len(found) > height)
            frame["bottom"] = boxed(layout.bottom, "Preview", rows, more, active=True)
        elif rows := self._overflow(width):
            frame["bottom"] = boxed(
                layout.bottom, "Preview", rows, "more follows" * (len(rows) > height), active=True
            )
        return frame

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        ghost = "".join(self._endings()[:1])
        rows = self.message(width)
        if len(rows) >= height:  # it is in the bottom panel, which on a wide screen is far from the cursor
            rows = rows[: height - 1] if self.board.layout().bottom.x else []
        return [self.editor.line("›", width, ghost), *rows]

    def hints(self) -> Hints:
        if len(self._offers()) > 1:
            return [("Enter", "block"), ("Tab", "another shield"), ("0-9", "a new hit"), ("Esc", "cancel")]
        if self._browser.is_choosing(self.editor.text):
            more = [("x3", "copies"), ("as", "name"), ("on", "owner")] * self.editor.text.lower().startswith(
                "add"
            )
            return [("↑↓", "choose"), ("Enter", "add"), ("Tab", "fill in"), *more, ("Esc", "cancel")]
        if self._sets_saves():
            return [("Enter", "run"), ("↑↓", "row"), ("Tab", "its save"), ("Esc", "cancel")]
        return [("Enter", "run"), ("Tab", "complete"), ("↑↓", "history"), ("Esc", "cancel")]
