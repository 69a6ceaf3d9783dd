"""What is chosen from a list: an action, a scene, or an earlier action to correct."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from dented.core.commands.engine import verbs
from dented.core.commands.tokenizer import quote
from dented.core.commands.verb import Verb
from dented.core.commands.verbs.history import AMEND_REACH, standing_actions
from dented.core.errors import Refusal
from dented.core.state.actions import CommandRecord
from dented.core.text import counted, normalize
from dented.tui.dashboard.modes.command_line import CommandLine
from dented.tui.dashboard.modes.picker import Choice, Picker
from dented.tui.toolkit.text import Line, paragraph

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard


class Menu(Picker):
    title = "Actions"

    def __init__(self, board: "Dashboard") -> None:
        actions = board.keymap.actions(board.game)
        keys = {action.verb: board.keymap.shown(action.id) for action in actions} | {"hit": "0-9"}
        choices = [
            Choice(
                v.name,
                v.help,
                partial(self._fill, v),
                keys.get(v.name, ""),
                (("Usage", v.usage), ("Example", v.example)),
            )
            for v in verbs(board.game).values()
        ]
        choices += [
            Choice(action.id, action.help, partial(board.browse.act, action), board.keymap.shown(action.id))
            for action in actions[actions.index(next(a for a in actions if a.id == "jump")) :]
            if not action.verb and action.id != "menu"
        ]
        super().__init__(board, choices)

    def _fill(self, verb: Verb) -> None:
        self.board.enter(CommandLine(self.board, f"{verb.name} "))


class Scenes(Picker):
    title = "Scenes"

    def __init__(self, board: "Dashboard") -> None:
        world, choices = board.world, []
        for scene in sorted(world.scenes(), key=lambda scene: scene.id == world.table.scene):
            facts = ["you are here"] * (scene.id == world.table.scene) + ["shown to players"] * (
                scene.id == world.table.presented
            )
            facts += [counted(sum(not t.pc for t in world.roots(scene.id)), "thing")] + [
                f"round {scene.round}"
            ] * bool(scene.round)
            choices.append(Choice(scene.name, ", ".join(facts), partial(self._go, quote(scene.name))))
        super().__init__(board, choices)

    def _go(self, words: str) -> None:
        self.board.submit(f"scene {words}", (), self.board.seen)

    def choices(self) -> list[Choice]:
        name = self.editor.text.strip()
        found = [choice for choice in self._choices if normalize(name) in normalize(choice.name)]
        found.sort(key=lambda choice: normalize(choice.name) != normalize(name))
        if name and all(normalize(choice.name) != normalize(name) for choice in found):
            found.append(
                Choice(
                    name,
                    "make a new scene, and take the party there",
                    partial(self._go, f"new {quote(name)}"),
                )
            )
        return found

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        return [
            self.editor.line("Scene ›", width),
            *paragraph("Choose a scene, or type a name for a new one.", width, "muted"),
        ]


class Fix(Picker):
    title = "Correct which action?"

    def __init__(self, board: "Dashboard") -> None:
        steps = (
            (step, action)
            for action in standing_actions(board.session.store.log)
            for step in action.asked[::-1]
        )
        choices = []
        for back, (step, action) in enumerate(islice(steps, AMEND_REACH), 1):
            text = (
                action.text.replace("\n", " ") if len(action.asked) == 1 else ", ".join(_names(board, step))
            )
            choices.append(Choice(step.line, text, partial(self._fill, back, step), str(back)))
        if not choices:
            raise Refusal("There is no action to correct yet.")
        super().__init__(board, choices)
        self._seen = board.seen

    def _fill(self, back: int, step: CommandRecord) -> None:
        line = CommandLine(self.board, f"amend {back} {step.line}")
        line.seen = self._seen
        # It is nearly always a number that was wrong, so the cursor waits after the last one.
        if number := re.match(r".*\s[0-9][0-9d+-]*(?!\S)", step.line):
            line.editor.at -= len(step.line) - number.end()
        self.board.enter(line)


def _names(board: "Dashboard", step: CommandRecord) -> list[str]:
    return [board.world.label(thing) for thing in map(board.world.get, step.targets[:8]) if thing]
