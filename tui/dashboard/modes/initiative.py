"""The mode that asks for initiative, one creature at a time."""

from collections.abc import Sequence

from typing_extensions import override

from dented.core.errors import Refusal
from dented.core.history.steps import Target
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.previewed_line import PreviewedLine
from dented.tui.toolkit.boxes import Hints
from dented.tui.toolkit.text import StyledLine, clip, paragraph


class Initiative(PreviewedLine):
    """Steps through the creatures and hazards: those that lack initiative, if any do, or else all."""

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context)
        world = self.state.world
        game = self.state.game
        able = [thing for thing in world.actors() if not game.is_out(thing)]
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
        if key == "r" and not self.editor.text and self._can_roll(self.selection[0].id):
            self.submit()
        elif key == "R" and not self.editor.text and (foes := self._foes_left()):
            self._roll_for(foes)
        elif key == "up":
            self._advance(-1)
        elif key in ("down", "tab"):
            self._advance(1)
        elif key == "enter" and not self.editor.text.strip():
            pass  # a second Enter must not put the next number on the wrong creature
        else:
            super().press(key)

    def _can_roll(self, thing_id: int) -> bool:
        thing = self.state.world.get(thing_id)
        if thing is None:
            return False
        return self.state.game.turns.initiative_modifier(self.state.world, thing) is not None

    def _foes_left(self) -> list[int]:
        """List the foes from here on in the queue that have a modifier of their own."""
        waiting = filter(self._can_roll, self._queue[self._index :])
        return [thing_id for thing_id in waiting if not self.state.world[thing_id].pc]

    def _roll_for(self, foes: list[int]) -> None:
        """Roll for some foes as one action. They take this place in the queue, so `accepted` passes them."""
        others = [thing_id for thing_id in self._queue[self._index :] if thing_id not in foes]
        self._queue[self._index :] = [*foes, *others]
        self._index += len(foes) - 1
        self.selection = tuple(map(Target, foes))
        self.submit()

    @override
    def accepted(self) -> None:
        self._advance(1)

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        target = self.selection[-1]
        thing = self.state.world.get(target.id)
        name = clip(thing.name, width // 3) if thing else "Gone"
        line = self.editor.draw(f"{name}'s initiative ({self._index + 1} of {len(self._queue)}) ›", width)
        if self.editor.text.strip():
            return [line, *self.message(width)]
        advice = "Type the total, or a modifier such as +3 to roll."
        if self._can_roll(target.id):
            advice += " r rolls its own."
        if self._foes_left():
            advice += " R rolls for all foes."
        if self.state.game.first_bonus:
            advice += " Add 'first' for the side that started."
        return [line, *paragraph(advice, width, "muted")]

    @override
    def hints(self) -> Hints:
        return [("Enter", "set"), ("Tab", "skip"), ("↑", "back"), ("Esc", "stop")]
