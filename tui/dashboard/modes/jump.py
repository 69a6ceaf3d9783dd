"""The mode that jumps to a row by name."""

from collections.abc import Sequence

from typing_extensions import override

from dented.core.commands.targets import matching
from dented.core.state.records import Thing
from dented.core.text import normalize
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.text_mode import TextMode
from dented.tui.toolkit.boxes import Hints
from dented.tui.toolkit.keys import step_for
from dented.tui.toolkit.list_cursor import ListCursor
from dented.tui.toolkit.text import StyledLine, paragraph


class Jump(TextMode):
    """Moves the selection to whatever matches the text, as it is typed."""

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context)
        self._selected_before = self.state.objects.selected
        self._matches: list[Thing] = []
        self._cursor = ListCursor()

    @override
    def press(self, key: str) -> None:
        if key == "enter":
            self.context.close_mode()
        elif step := step_for(key, tabs=True):
            self._cursor.cycle(step, len(self._matches))
            self._select_match()
        else:
            super().press(key)

    @override
    def edited(self) -> None:
        self._set_matches(self._search(self.editor.text))

    @override
    def cancel(self) -> None:
        self._set_matches([])
        super().cancel()

    def _search(self, text: str) -> list[Thing]:
        """Match an owner's gear, as in ilse.shield; or else the start of a name; or else any part of one."""
        things = self.state.objects.things()
        roots = [thing for thing in things if not thing.owner]
        owner_name, dot, gear_name = text.partition(".")
        owners = matching(owner_name, roots) if dot else []
        gear = matching(gear_name, self.state.world.gear(owners[0])) if owners else []
        if gear:
            return gear
        wanted = normalize(text)
        if not wanted:
            return []
        return matching(text, roots, things) or [thing for thing in things if wanted in normalize(thing.name)]

    def _set_matches(self, matches: list[Thing]) -> None:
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
        if not self.editor.text:
            status = "Type a name."
        elif self._matches:
            status = self._cursor.position(len(self._matches))
        else:
            status = "Nothing matches."
        return [self.editor.draw("Jump to ›", width), *paragraph(status, width, "muted")]

    @override
    def hints(self) -> Hints:
        return [("Enter", "stay there"), ("Tab", "next match"), ("Esc", "go back")]
