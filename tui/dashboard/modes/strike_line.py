"""The line for a Strike, in which the arrows choose the Strike and Tab the target."""

from typing_extensions import override

from dented.core import turns
from dented.core.commands.targets import address
from dented.core.history.steps import Target
from dented.tui.dashboard.modes.command_line import CommandLine
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.toolkit.boxes import Hints
from dented.tui.toolkit.keys import TAB_STEPS, step_for


class StrikeLine(CommandLine):
    """Strikes for whoever has the turn, or if nobody has, for the selected row."""

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context, "strike ")
        world = self.state.world
        self._attacker = turns.current(world) or self.state.objects.selected
        self._openings = []
        if self._attacker:
            who = address(world, self._attacker)
            for action in self.state.game.display.actions(world, self._attacker):
                if action.verb:
                    self._openings.append(f"{action.verb} {who}.{action.word}".rstrip(".") + " ")
        self._index = 0
        self._opening = self.editor.text  # the part of the line that the arrows replace
        if self._openings and not turns.current(world):
            self._choose(0)

    def _is_choosing(self) -> bool:
        """Tell whether the line still starts as it was opened, and is not in the middle of a word."""
        text = self.editor.text
        return bool(self._openings) and text.startswith(self._opening) and text.endswith(" ")

    @override
    def press(self, key: str) -> None:
        if key in ("up", "down") and self._is_choosing():
            self.refusal = ""
            self._choose(self._index + step_for(key))
        elif key in TAB_STEPS and self._is_choosing() and not self.state.objects.marks:
            self.refusal = ""
            self._next_target(TAB_STEPS[key])
        elif key == "right" and self.editor.cursor == len(self.editor.text) and self.preview().variants:
            super().press("tab")  # which, on any other line, chooses the gear that it harms
        else:
            super().press(key)

    def _choose(self, index: int) -> None:
        rest = self.editor.text.removeprefix(self._opening)
        self._index = index % len(self._openings)
        self._opening = self._openings[self._index]
        self.editor.set(self._opening + rest)

    def _next_target(self, step: int) -> None:
        """Go round the other side's creatures and then the objects, or with none of those, the allies."""
        attacker = self._attacker
        if attacker is None:
            return
        world = self.state.world
        ids = turns.root_ids_in_order(self.state.game, world)
        creatures = {thing.id: thing for thing in world.actors() if thing.is_creature}
        opponents = [each for each in ids if each in creatures and creatures[each].pc != attacker.pc]
        objects = [each for each in ids if each not in creatures]
        chosen = self._next_in_play(opponents + objects, step) or self._next_in_play(ids, step)
        if chosen:
            self.selection = (Target(chosen),)
            self.state.objects.select(chosen)

    def _next_in_play(self, ids: list[int], step: int) -> int | None:
        """Find the first that can be struck, going round from the present target if it is one of them."""
        ids = ids[::step]
        present = self.selection[0].id if self.selection else 0
        if present in ids and self._can_be_struck(present):
            after = ids.index(present) + 1
            ids = ids[after:] + ids[:after]
        return next(filter(self._can_be_struck, ids), None)

    def _can_be_struck(self, thing_id: int) -> bool:
        thing = self.state.world[thing_id]
        is_attacker = self._attacker is not None and thing_id == self._attacker.id
        return not is_attacker and not self.state.game.is_out(thing)

    @override
    def hints(self) -> Hints:
        if not self._is_choosing():
            return super().hints()
        others = [("↑↓", "another attack")] if len(self._openings) > 1 else []
        gear = [("→", "gear")] if len(self.preview().variants) > 1 else []
        return [("Enter", "roll"), *others, ("Tab", "next target"), *gear, ("Esc", "cancel")]
