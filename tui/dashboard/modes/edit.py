"""Editing a thing in the detail panel: choose a row, type its new value, Enter."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dented.core.commands.engine import verbs
from dented.core.commands.tokenizer import quote
from dented.core.errors import Refusal
from dented.core.option_types import NAME, Keys, Option, shown
from dented.core.rules.interface import COMMON_KEYS
from dented.core.state.actions import Target
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.mode import Hints
from dented.tui.dashboard.modes.previewed_line import Typing
from dented.tui.toolkit.text import Frame, Line, boxed, chosen, pad, paragraph, window

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard

_NAME = Option(NAME, "What it is called")
_CAPITALS = ("hp", "bt", "ac", "def", "vit", "pc")


def _label(name: str) -> str:
    text = " ".join(word.upper() if word in _CAPITALS else word for word in name.split("_"))
    return text[0].upper() + text[1:]


class Fields(Typing):
    def __init__(self, board: "Dashboard") -> None:
        super().__init__(board)
        if board.roster.selected is None:
            raise Refusal(
                f"There is nothing to edit yet. Press {board.keymap.shown('add')} to add something."
            )
        self.selection = (Target(board.roster.selected.id),)
        self._field = next(iter(self._values()))
        self._top = 0

    def _values(self) -> Keys:
        thing = self.board.world.get(self.selection[0].id)
        if thing is None:
            return {}
        flags = {name: getattr(thing, name) for name in COMMON_KEYS if name != "pc" or not thing.owner}
        return {**self.board.game.fields(thing), **flags, "name": thing.name}

    @property
    def _key(self) -> Option:
        return verbs(self.board.game)["set"].options.get(self._field, _NAME)

    def line(self) -> str:
        text, now = self.editor.text.strip(), self._values().get(self._field)
        if self._field == "name":
            return f"rename {quote(text)}"
        if (
            text[:1] in ("+", "-")
            and text[1:].isdecimal()
            and len(text) < 9
            and type(now) is int
            and self._field != "level"
        ):
            text = str(max(0, now + int(text)))
        return f"set {self._field}={quote(text)}"

    def press(self, key: str) -> None:
        values, empty = self._values(), not self.editor.text
        names, now = list(values), values.get(self._field)
        if key in ("up", "down") and names:
            at = names.index(self._field) if self._field in names else 0
            self._field, self.refusal = names[(at + (1 if key == "down" else -1)) % len(names)], ""
            self.editor.set("")
        elif isinstance(now, bool) and empty and key in ("enter", " "):
            self.editor.set(shown(not now))
            self.submit()
        elif key == "tab" and len(words := self._key.value.words) > 1:
            typed = self.editor.text or shown(now)
            self.editor.set(words[(words.index(typed) + 1) % len(words) if typed in words else 0])
        elif key == "enter" and empty:
            self.editor.set(shown(now) if now or now == 0 else "")
        elif key == "tab":
            self.board.home()
        else:
            super().press(key)

    def click(self, panel: str, row: int) -> None:
        names = list(self._values())
        if panel == "right" and 0 <= self._top + row < len(names):
            self._field = names[self._top + row]
            self.editor.set("")

    def scroll(self, key: str) -> None:
        self.press(key)

    def ran(self) -> None:
        self.editor.set("")
        self.board.enter(self)

    def panels(self, layout: Layout) -> Frame:
        values, (width, height) = self._values(), layout.right.inner
        rows = [
            chosen([(pad(_label(name), 12), "muted"), (shown(value), "text")], width, name == self._field)
            for name, value in values.items()
        ]
        at = list(values).index(self._field) if self._field in values else 0
        self._top = window(len(rows), height, at, self._top)
        title, more = f"Edit {values.get('name', '')}", f"{at + 1} of {len(rows)}" * (len(rows) > height)
        return {"right": boxed(layout.right, title, rows[self._top :], more, active=True)}

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        now = self._values().get(self._field)
        how = (
            "Enter switches it."
            if isinstance(now, bool)
            else "Type the new value" + (", or +3 or -3." if type(now) is int else ".")
        )
        hint = paragraph(f"{self._key.help.partition(': the maximum')[0]}. {how}", width, "muted")
        return [
            self.editor.line(f"{_label(self._field)} ›", width),
            *(self.message(width) if self.editor.text else hint),
        ]

    def hints(self) -> Hints:
        choices = [("Tab", "choices")] * (len(self._key.value.words) > 1)
        return [("↑↓", "field"), ("Enter", "set"), *choices, ("Esc", "done")]
