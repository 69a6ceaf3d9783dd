"""The mode that asks for initiative, one creature at a time."""

from collections.abc import Sequence

from typing_extensions import override

from dented.core.errors import Refusal
from dented.core.history.steps import Target
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.previewed_line import PreviewedLine
from dented.tui.toolkit.boxes import Hints
from dented.tui.toolkit.text import StyledLine, clip, paragraph

_KINDS_THAT_ACT = ("creature", "hazard")


class Initiative(PreviewedLine):
    """Steps through the creatures and hazards: those that lack initiative, if any do, or else all."""

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context)
        world = self.state.world
        game = self.state.game
        able = [thing for thing in world.roots() if thing.kind in _KINDS_THAT_ACT and not game.is_out(thing)]
        if not able:
            add_key = self.state.keymap.label("add")
            raise Refusal(f"Initiative is for creatures and hazards. Press {add_key} to add some.")
        lacking = [thing for thing in able if not thing.slot(world.scene_id)]
        self._queue = [thing.id for thing in lacking or able]
        self._index = 0
        self._advance(0)

    def _advance(self, step: int) -> None:
        """Ask about the thing `step` places on in the queue, or close the mode after the last."""
        self._index = max(0, self._index + step)
        self.editor.set("")
        if self._index >= len(self._queue):
            self.context.close_mode()
            return
        thing_id = self._queue[self._index]
        self.selection = (Target(thing_id),)
        self.state.objects.select(thing_id)
        self.context.enter(self)

    @override
    def command(self) -> str:
        return f"init {self.editor.text}"

    @override
    def press(self, key: str) -> None:
        self.refusal = ""
        if key == "up":
            self._advance(-1)
        elif key in ("down", "tab") or (key == "enter" and not self.editor.text.strip()):
            self._advance(1)
        else:
            super().press(key)

    @override
    def accepted(self) -> None:
        self._advance(1)

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        (target,) = self.selection
        thing = self.state.world.get(target.id)
        name = clip(thing.name, width // 3) if thing else "Gone"
        line = self.editor.draw(f"{name}'s initiative ({self._index + 1} of {len(self._queue)}) ›", width)
        if self.editor.text.strip():
            return [line, *self.message(width)]
        advice = "Type the total, or a modifier such as +3 to roll."
        if self.state.game.first_bonus:
            advice += " Add 'first' for the side that started."
        return [line, *paragraph(advice, width, "muted")]

    @override
    def hints(self) -> Hints:
        return [("Enter", "set, or skip if empty"), ("↑↓", "back, skip"), ("Esc", "stop")]
