"""The command line, with completion, history, the catalogue, and a table for several targets."""

from collections.abc import Sequence

from typing_extensions import override

from dented.core.commands import engine
from dented.core.commands.registry import verbs
from dented.core.commands.verb import Verb
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Incomplete
from dented.core.history.steps import Target
from dented.core.text import counted
from dented.tui.dashboard.catalogue_browser import CatalogueBrowser
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.completer import Completer
from dented.tui.dashboard.modes.endings import Endings
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.previewed_line import PreviewedLine
from dented.tui.dashboard.views.preview import cautions, outcome_table
from dented.tui.dashboard.views.status import marks_badge
from dented.tui.toolkit.boxes import Area, Drawing, Frame, Hints, PanelName, boxed
from dented.tui.toolkit.keys import TAB_STEPS, step_for
from dented.tui.toolkit.list_cursor import clamp, first_visible
from dented.tui.toolkit.memo import Memo
from dented.tui.toolkit.text import BLANK_LINE, StyledLine, paragraph, width_of

_CLAUSE_HINTS = [("x3", "copies"), ("as", "name"), ("on", "owner")]


class CommandLine(PreviewedLine):
    """Takes any command."""

    def __init__(self, context: ModeContext, text: str = "") -> None:
        super().__init__(context, text)
        self._browser = CatalogueBrowser(self.state, context.catalogue_index)
        self._completer = Completer(
            self.state, self.editor, self._browser, has_selection=bool(self.selection)
        )
        self._offers_memo: Memo[object, list[int]] = Memo()
        self._ending_cycle: Endings | None = None  # the readings of a hit, while Tab is going round them
        self._offer_index = 0
        self._table_row = 0
        self._lines_back = 0  # how far back in the history the line is from; 0 if it was typed
        self._typed_text = text  # what to come back to from the history
        self._submitted = ""

    # What the line means

    @override
    def command(self) -> str:
        """Return the line, with its last word finished if there is one way to, and that averts a refusal."""
        line = self._browser.resolved(self.editor.text)
        suffixes = self._completer.suffixes()
        if len(suffixes) == 1 and self.dry_run(line, self.selection).refusal:
            finished = line + suffixes[0]
            if not self.dry_run(finished, self.selection).refusal:
                return finished
        return line

    @override
    def targets(self) -> Sequence[Target]:
        offers = self._offers()
        if offers:
            return (Target(offers[self._offer_index % len(offers)]),)
        return self.selection

    def _verb(self) -> Verb | None:
        """Return the line's verb, once a space follows it."""
        word, space, _ = self.editor.text.lstrip().partition(" ")
        return verbs(self.state.game).get(word.lower()) if space else None

    def _lone_verb(self) -> Verb | None:
        """Return the line's verb, if the line has nothing else."""
        return verbs(self.state.game).get(self.editor.text.strip().lower())

    def _offers(self) -> list[int]:
        """Return the ids of the things that could do a lone verb, such as the shields that could block."""
        return self._offers_memo.get(self.memo_key(), self._find_offers)

    def _find_offers(self) -> list[int]:
        verb = self._lone_verb()
        if verb is None:
            return []
        return engine.offers(self.state.session.environment(RollPolicy()), self.state.world, verb)

    def _can_set_saves(self) -> bool:
        """Return whether the line is a hit on the marked rows, in a game that has saves."""
        verb = self._verb()
        if verb is None or not verb.takes_saves:
            return False
        if not self.state.game.saves or len(self.selection) < 2:
            return False
        preview = self.preview()
        return preview.is_area and list(preview.targets) == [target.id for target in self.selection]

    # Input

    @override
    def press(self, key: str) -> None:
        self._browser.follow(self.editor.text)
        self.refusal = ""
        if key == " " and self._browser.has_picked(self.editor.text):
            key = "tab"  # or the next word would start another search, and lose the pick
        if key in TAB_STEPS:
            self._tab(TAB_STEPS[key])
            return
        self._completer.end_cycle()
        if key != "enter":
            self._ending_cycle = None
        if step := step_for(key):
            self._step(step)
        elif key != "enter":
            self._lines_back = 0
            super().press(key)
        elif self.editor.text.strip():
            self.submit()
        else:
            self.context.close_mode()

    @override
    def paste(self, text: str) -> None:
        self._browser.follow(self.editor.text)
        self._completer.end_cycle()
        self._ending_cycle = None
        self._lines_back = 0
        super().paste(text)

    @override
    def scroll(self, key: str) -> None:
        if self._browser.is_choosing(self.editor.text):
            self.press(key)

    @override
    def click(self, panel: PanelName, row: int) -> None:
        if panel == "left" and self._browser.is_choosing(self.editor.text):
            self._browser.point_at(row)

    @override
    def submit(self) -> None:
        self._submitted = self.command()
        super().submit()

    @override
    def accepted(self) -> None:
        self.context.history.add(self._submitted)
        super().accepted()

    def _tab(self, step: int) -> None:
        """Go to the next offer, take the catalogue's entry, change a save or ending, or complete a word."""
        text = self.editor.text
        is_completing = bool(self._completer.words()) and self._completer.is_word_begun()
        if self._offers():
            self._offer_index += step
        elif self._browser.is_choosing(text):
            self.editor.set(self._browser.take_highlighted(text).rstrip() + " ")
        elif self._can_set_saves() and not is_completing:
            self._cycle_save(step)
        elif (endings := self._line_endings()) and (self._ending_cycle or not is_completing):
            self._ending_cycle = endings.stepped(step)
            self.editor.set(self._ending_cycle.text)
        else:
            self._completer.step(step)

    def _line_endings(self) -> Endings | None:
        return self._ending_cycle or Endings.of(self.editor.text, self.preview())

    def _cycle_save(self, step: int) -> None:
        fates = self.preview().fates
        thing_id = fates[self._table_row % len(fates)].id
        changed = Target(thing_id, self.state.objects.cycle_save(thing_id, step))
        self.selection = tuple(changed if target.id == thing_id else target for target in self.selection)

    def _step(self, step: int) -> None:
        """Move through the catalogue or the table if one is open, or else through the history."""
        if self._lines_back:
            self._recall(step)
        elif self._browser.is_choosing(self.editor.text):
            self._browser.move(self.editor.text, step)
        elif self._shows_table():
            self._table_row = (self._table_row + step) % len(self.preview().fates)
        else:
            self._typed_text = self.editor.text
            self._recall(step)

    def _recall(self, step: int) -> None:
        lines = self.context.history.lines()
        self._lines_back = clamp(self._lines_back - step, 0, len(lines))
        self.editor.set(lines[-self._lines_back] if self._lines_back else self._typed_text)

    # Drawing

    def _shows_table(self) -> bool:
        return self.preview().is_area and not self.refusal

    def _shows_completions(self) -> bool:
        """Return whether to list what a word could become, in place of what is wrong with it so far."""
        if self.refusal or not self._completer.words():
            return False
        lone_verb = self._lone_verb()
        if lone_verb and lone_verb.offers:  # its refusal says why nothing is on offer
            return False
        if self._verb() is None:
            return lone_verb is None or bool(self.preview().refusal)
        preview = self.preview()
        is_word_begun = self._completer.is_word_begun()
        return bool(preview.refusal) and (is_word_begun or isinstance(preview.refusal, Incomplete))

    @override
    def message(self, width: int) -> list[StyledLine]:
        if self._shows_completions():
            return self._completer.draw(self._verb(), width)
        preview = self.preview()
        guess = self._browser.guess(self.editor.text) if preview.refusal else ""
        if guess:
            advice = f"Unknown entry. Tab takes {guess}, the nearest; or make your own from a bare kind."
            return paragraph(advice, width, "warn")
        if self._shows_table():
            summary = f"{counted(len(preview.targets), 'target')}, as one action."
            return paragraph(summary, width, "muted") + cautions(preview, width)
        return super().message(width)

    def _readings(self) -> list[StyledLine]:
        """Draw the row of a hit's readings, if the line has any."""
        if self.refusal or self._shows_completions():
            return []
        endings = self._line_endings()
        if endings is None:
            return []
        row = endings.draw(self.state.layout().prompt.width)
        return [row] if row else []

    def _marks_badge(self) -> StyledLine:
        """Say that the line applies to the marked rows, unless it names targets of its own."""
        marks = self.state.objects.marks
        targets = self.preview().targets
        if not marks or self._verb() is None or (targets and marks.keys().isdisjoint(targets)):
            return BLANK_LINE
        return marks_badge(len(marks))

    def _overflow(self, width: int) -> list[StyledLine]:
        """Draw the message for the bottom panel, if it is too long for the prompt."""
        prompt = self.state.layout().prompt
        if len(self.message(prompt.width)) + len(self._readings()) < prompt.height:
            return []
        return self.message(width)

    @override
    def bottom_rows(self) -> int:
        if self._shows_table():
            return len(self.preview().fates)
        return len(self._overflow(self.state.layout().bottom.inner_width))

    @override
    def panels(self, layout: Layout) -> Frame:
        frame = self._browser.panels(self.editor.text, layout)
        area = layout.bottom
        if self._shows_table():
            frame["bottom"] = self._table_box(area)
        elif rows := self._overflow(area.inner_width):
            foot = "more follows" if len(rows) > area.inner_height else ""
            frame["bottom"] = boxed(area, "Preview", rows, foot, active=True)
        return frame

    def _table_box(self, area: Area) -> Drawing:
        fates = self.preview().fates
        height = area.inner_height
        row = self._table_row % len(fates)
        top = first_visible(len(fates), height, row)
        scrolls = len(fates) > height
        saves = {target.id: target.save for target in self.selection} if self._can_set_saves() else {}
        chosen_id = fates[row].id if saves or scrolls else None
        visible = fates[top : top + height]
        rows = outcome_table(self.state.game, visible, saves, self.chances(), chosen_id, area.inner_width)
        foot = f"{row + 1} of {len(fates)}" if scrolls else ""
        return boxed(area, "Preview", rows, foot, active=True)

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        suffixes = self._completer.suffixes()
        suggestion = suffixes[0] if suffixes else ""
        rows = self.message(width)
        readings = self._readings()
        height -= len(readings)
        if len(rows) >= height:
            rows = []  # the bottom panel has the message
        badge = self._marks_badge()
        return [(*badge, *self.editor.draw("›", width - width_of(badge), suggestion)), *rows, *readings]

    @override
    def hints(self) -> Hints:
        if len(self._offers()) > 1:
            return [("Enter", "block"), ("Tab", "another shield"), ("0-9", "a new hit"), ("Esc", "cancel")]
        if self._browser.is_choosing(self.editor.text):
            if self.preview().refusal and self._browser.guess(self.editor.text):
                return [("↑↓", "choose"), ("Tab", "take it, then Enter adds it"), ("Esc", "cancel")]
            verb = self._verb()
            clauses = _CLAUSE_HINTS if verb and verb.syntax.clauses else []
            return [("↑↓", "choose"), ("Enter", "add"), ("Tab", "fill in"), *clauses, ("Esc", "cancel")]
        if self._can_set_saves():
            return [
                ("Enter", "run"),
                ("↑↓", "row"),
                ("Tab", "its save"),
                ("dc=20", "roll all"),
                ("Esc", "cancel"),
            ]
        if len(self.preview().variants) > 1:
            return [("Enter", "run"), ("Tab", "another piece of gear"), ("Esc", "cancel")]
        if self._readings():
            return [("Enter", "run"), ("Tab", "another reading"), ("↑↓", "history"), ("Esc", "cancel")]
        return [("Enter", "run"), ("Tab", "complete"), ("↑↓", "history"), ("Esc", "cancel")]
