"""Modes that ask for one number at a time: initiative, and dice from the table."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from dented.core.dice.roller import Throw
from dented.core.errors import Refusal
from dented.core.option_types import whole
from dented.core.state.actions import Target
from dented.tui.dashboard.modes.mode import Hints, Mode
from dented.tui.dashboard.modes.previewed_line import Typing
from dented.tui.toolkit.line_editor import Editor
from dented.tui.toolkit.text import Line, clip, paragraph

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard


class Initiative(Typing):
    """Steps through the creatures and hazards: those who lack initiative, if any do, or else all."""

    def __init__(self, board: "Dashboard") -> None:
        super().__init__(board)
        world, scene = board.world, board.world.table.scene
        able = [t for t in world.roots() if t.kind in ("creature", "hazard") and not board.game.is_out(t)]
        if not able:
            raise Refusal(
                f"Initiative is for creatures and hazards. Press {board.keymap.shown('add')} to add some."
            )
        self._queue = [thing.id for thing in [t for t in able if not t.seat(scene)] or able]
        self._at = 0
        self._go(0)

    def _go(self, step: int) -> None:
        self._at = max(0, self._at + step)
        self.editor.set("")
        if self._at < len(self._queue):
            self.selection = (Target(self._queue[self._at]),)
            self.board.roster.select(self._queue[self._at])
            self.board.enter(self)
        else:
            self.board.home()

    def line(self) -> str:
        return f"init {self.editor.text}"

    def press(self, key: str) -> None:
        if key in ("up", "down", "tab") or (key == "enter" and not self.editor.text.strip()):
            self.refusal = ""
            self._go(-1 if key == "up" else 1)
        else:
            super().press(key)

    def ran(self) -> None:
        self._go(1)

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        thing, game = self.board.world.get(self.selection[0].id), self.board.game
        name = clip(thing.name, width // 3) if thing else "Gone"
        label = f"{name}'s initiative ({self._at + 1} of {len(self._queue)}) ›"
        first = " Add 'first' for the side that started." * bool(game.first_bonus)
        hint = paragraph(f"Type the total, or a modifier such as +3 to roll.{first}", width, "muted")
        return [self.editor.line(label, width), *(self.message(width) if self.editor.text.strip() else hint)]

    def hints(self) -> Hints:
        return [("Enter", "set, or skip if empty"), ("↑↓", "back, skip"), ("Esc", "stop")]


class CalledRoll(Mode):
    """A command waits for the table's dice. Nothing has been done or saved yet."""

    def __init__(self, board: "Dashboard", throw: Throw, answer: Callable[[int | None], None]) -> None:
        super().__init__(board)
        self._throw = throw
        self._answer = answer
        self._editor = Editor()
        self._refusal = ""

    def press(self, key: str) -> None:
        self._refusal = ""
        if key != "enter":
            self._editor.press(key)
            return
        text = self._editor.text.strip()
        try:
            total = self._throw.check(whole(text)) if text else None
        except Refusal as refusal:
            self._refusal = str(refusal)
            self._editor.set("")
        else:
            self._answer(total)

    def paste(self, text: str) -> None:
        self._editor.insert(text.strip())

    def cancel(self) -> None:
        self.board.home()
        self.board.notice = ("Cancelled. Nothing was done.", "muted")

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        return [
            self._editor.line(f"Roll {self._throw} ›", width),
            *paragraph(self._throw.why, width, "title"),
            *paragraph(
                f"✗ {self._refusal}"
                if self._refusal
                else "Type the total from the table, or Enter to roll here.",
                width,
                "bad" if self._refusal else "muted",
            ),
        ]

    def hints(self) -> Hints:
        return [("0-9", "the total"), ("Enter", "roll it here"), ("Esc", "cancel the action")]
