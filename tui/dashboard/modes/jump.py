"""The mode that jumps to a row by name."""

from collections.abc import Sequence
from contextlib import suppress

from typing_extensions import override

from dented.core.commands.targets import (
    matching,
    named_or_begun,
    names_holding,
    resolve,
    resolve_side,
    side_named,
    spelt_like,
)
from dented.core.commands.tokenizer import split_words
from dented.core.errors import Refusal
from dented.core.spelling import nearest
from dented.core.state.packed import Listed
from dented.core.state.records import Thing
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.text_mode import TextMode
from dented.tui.toolkit.boxes import Hints
from dented.tui.toolkit.keys import step_for
from dented.tui.toolkit.list_cursor import ListCursor
from dented.tui.toolkit.text import StyledLine, paragraph, refusal_rows


class Jump(TextMode):
    """Moves the selection to whatever matches the text, as it is typed. With no match, it stays open."""

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context)
        self._selected_before = self.state.objects.selected
        self._matches: Sequence[Listed] = []
        self._cursor = ListCursor()
        self._refusal = ""

    @override
    def press(self, key: str) -> None:
        self._refusal = ""
        if key == "enter" and self.editor.text.strip() and not self._matches:
            self._refusal = self._no_match()
        elif key == "enter":
            self.context.close_mode()
        elif step := step_for(key, tabs=True):
            self._cursor.cycle(step, len(self._matches))
            self._select_match()
        else:
            super().press(key)

    @override
    def edited(self) -> None:
        self._refusal = ""
        text = self.editor.text.strip()
        if text:
            self._set_matches(self._as_target(text) or self._as_part_of_name(text))
        else:
            self._set_matches([])

    @override
    def cancel(self) -> None:
        self._set_matches([])
        super().cancel()

    def _as_target(self, text: str) -> list[Thing]:
        """Find what the text would mean as a command's target, unless it is only the start of a name."""
        world = self.state.world
        found = []
        with suppress(Refusal):
            words = list(split_words(text))
            if len(words) != 1:
                return []
            if text.isalnum() and not side_named(world, words[0]):
                return []
            for word in words[0].split(","):
                if side_named(world, word):
                    found += resolve_side(self.state.game, world, word)
                else:
                    found += resolve(world, word)
        return found

    def _as_part_of_name(self, text: str) -> Sequence[Listed]:
        """Match an owner's gear, as in ilse.s; or else the start of a name; or else any part of one."""
        world = self.state.world
        owner_name, dot, gear_name = text.partition(".")
        owners = matching(owner_name, names_holding(world, owner_name)[0]) if dot else []
        if owners and (pieces := matching(gear_name, world.in_place(owners[0].id))):
            return pieces
        if found := named_or_begun(world, text):
            return found
        roots, gear = names_holding(world, text)
        return matching(text, roots, gear) or roots + gear

    def _no_match(self) -> str:
        roots, _ = spelt_like(self.state.world, self.editor.text)
        guess = nearest(self.editor.text, [thing.name for thing in roots])
        return f"Nothing matches. Did you mean {guess}?" if guess else "Nothing matches."

    def _set_matches(self, matches: Sequence[Listed]) -> None:
        self._matches = matches
        self._cursor.index = 0
        self._select_match()

    def _select_match(self) -> None:
        """Select the chosen match, or with none, the row that was selected before."""
        thing = self._matches[self._cursor.index] if self._matches else self._selected_before
        if thing:
            self.state.objects.select(thing.id)

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        line = self.editor.draw("Jump to ›", width)
        if self._refusal:
            return [line, *refusal_rows(self._refusal, width)]
        if not self.editor.text:
            status = "Type a name."
        elif self._matches:
            status = self._cursor.position(len(self._matches))
        else:
            status = "Nothing matches."
        return [line, *paragraph(status, width, "muted")]

    @override
    def hints(self) -> Hints:
        return [("Enter", "stay there"), ("Tab", "next match"), ("Esc", "go back")]
