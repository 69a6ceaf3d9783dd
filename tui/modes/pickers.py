"""Lists that narrow as you type: the action menu, scenes, earlier actions, and rows by name."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from dented.core.commands.engine import verbs
from dented.core.commands.revising import AMEND_REACH, standing_actions
from dented.core.commands.targets import matching
from dented.core.commands.verb import Verb
from dented.core.commands.words import quote
from dented.core.errors import Refusal
from dented.core.history import Asked
from dented.core.model import Thing
from dented.core.text import counted, fold
from dented.tui.editor import Editor
from dented.tui.modes.command import CommandLine
from dented.tui.modes.mode import Hints, Mode
from dented.tui.views.detail import labelled
from dented.tui.views.layout import Layout
from dented.tui.views.lines import Frame, Line, boxed, cells, chosen, pad, paragraph, window

if TYPE_CHECKING:
    from dented.tui.dashboard import Dashboard

_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "pageup": -10, "pagedown": 10}


class Choice(NamedTuple):
    name: str
    text: str
    take: Callable[[], None]
    key: str = ""
    about: Sequence[tuple[str, str]] = ()


class Picker(Mode):
    title = ""

    def __init__(self, board: "Dashboard", choices: Sequence[Choice]) -> None:
        super().__init__(board)
        self.editor = Editor()
        self._choices = choices
        self._index = 0
        self._top = 0

    def choices(self) -> list[Choice]:
        """Those whose name starts with what is typed, then those that mention it."""
        typed, words = fold(self.editor.text), self.editor.text.lower().split()
        named = [choice for choice in self._choices if fold(choice.name).startswith(typed)]
        named.sort(key=lambda choice: fold(choice.name) != typed)
        return named + [
            c
            for c in self._choices
            if c not in named and all(w in f"{c.name} {c.text}".lower() for w in words)
        ]

    def press(self, key: str) -> None:
        choices = self.choices()
        if key in _STEPS:
            self._index = max(0, min(len(choices) - 1, self._index + _STEPS[key]))
        elif key != "enter":
            self.editor.press(key)
            self._index = 0
        elif choices:
            self.board.home()
            choices[self._index].take()

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())
        self._index = 0

    def click(self, panel: str, row: int) -> None:
        if panel == "left" and row >= 0 and self._top + row < len(self.choices()):
            self._index = self._top + row
            self.press("enter")

    def panels(self, layout: Layout) -> Frame:
        choices, (width, height) = self.choices(), layout.page.inner
        self._top = window(len(choices), height, self._index, self._top)
        shown = choices[self._top : self._top + height]
        names = min(width // 3, max((cells(choice.name) for choice in self._choices), default=0))
        names = min(width // 2, max([names, *(cells(choice.name) for choice in shown)]))
        keys = max((len(choice.key) + 1 for choice in self._choices if choice.key), default=0)
        rows = [
            chosen(
                [(pad(c.key, keys), "key"), (pad(c.name, names), "title"), (f"  {c.text}", "muted")],
                width,
                n == self._index,
            )
            for n, c in enumerate(shown, self._top)
        ]
        count = f"{self._index + 1} of {len(choices)}" * bool(choices)
        return {
            "left": boxed(
                layout.page,
                self.title,
                rows or paragraph("Nothing matches.", width, "muted"),
                count,
                active=True,
            )
        }

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        choices = self.choices()
        return [
            self.editor.line("Search ›", width),
            *labelled(list(choices[self._index].about) if choices else [], width),
        ]

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "take it"), ("a-z", "search"), ("Esc", "close")]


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
        found = [choice for choice in self._choices if fold(name) in fold(choice.name)]
        found.sort(key=lambda choice: fold(choice.name) != fold(name))
        if name and all(fold(choice.name) != fold(name) for choice in found):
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

    def _fill(self, back: int, step: Asked) -> None:
        line = CommandLine(self.board, f"amend {back} {step.line}")
        line.seen = self._seen
        # It is nearly always a number that was wrong, so the cursor waits after the last one.
        if number := re.match(r".*\s[0-9][0-9d+-]*(?!\S)", step.line):
            line.editor.at -= len(step.line) - number.end()
        self.board.enter(line)


def _names(board: "Dashboard", step: Asked) -> list[str]:
    return [board.world.label(thing) for thing in map(board.world.get, step.targets[:8]) if thing]


class Jump(Mode):
    """The selection follows what is typed."""

    def __init__(self, board: "Dashboard") -> None:
        super().__init__(board)
        self._editor = Editor()
        self._start = board.roster.selected
        self._found: list[Thing] = []
        self._index = 0

    def press(self, key: str) -> None:
        if key == "enter":
            self.board.home()
        elif key in _STEPS:
            self._go(self._index + _STEPS[key])
        else:
            self._editor.press(key)
            self._search()

    def paste(self, text: str) -> None:
        self._editor.insert(text.strip())
        self._search()

    def _search(self) -> None:
        text, things = self._editor.text, self.board.roster.things()
        owner, dot, part = text.partition(".")
        self._found = matching(text, [t for t in things if not t.owner], things) if fold(text) else []
        if dot and (owners := matching(owner, [t for t in things if not t.owner])):
            self._found = matching(part, self.board.world.gear(owners[0])) or self._found
        self._found = self._found or [
            thing for thing in things if text.strip() and fold(text) in fold(thing.name)
        ]
        self._go(0)

    def _go(self, index: int) -> None:
        self._index = index % max(1, len(self._found))
        if thing := self._found[self._index] if self._found else self._start:
            self.board.roster.select(thing.id)

    def cancel(self) -> None:
        self._found = []
        self._go(0)
        super().cancel()

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        count = f"{self._index + 1} of {len(self._found):,}" if self._found else "Nothing matches."
        return [
            self._editor.line("Jump to ›", width),
            *paragraph(count if self._editor.text else "Type a name.", width, "muted"),
        ]

    def hints(self) -> Hints:
        return [("Enter", "stay there"), ("Tab", "next match"), ("Esc", "go back")]
