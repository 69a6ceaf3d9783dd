"""The mode that edits a thing in the detail panel: choose a field, type its new value, and Enter."""

from collections.abc import Sequence

from typing_extensions import override

from dented.core.commands.registry import verbs
from dented.core.commands.tokenizer import quote
from dented.core.errors import Refusal
from dented.core.history.steps import Target
from dented.core.option_types import NAME, Keys, Option, shown
from dented.core.rules.interface import COMMON_KEYS
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.previewed_line import PreviewedLine
from dented.tui.toolkit.boxes import Frame, Hints, PanelName, boxed, list_row
from dented.tui.toolkit.keys import step_for
from dented.tui.toolkit.list_cursor import ListCursor
from dented.tui.toolkit.text import StyledLine, pad, paragraph

_NAME_OPTION = Option(NAME, "What it is called")
_ABBREVIATIONS = ("hp", "bt", "ac", "def", "vit", "pc")


def _label(field: str) -> str:
    """Return a field's name as it is shown: max_hp gives "Max HP"."""
    text = " ".join(word.upper() if word in _ABBREVIATIONS else word for word in field.split("_"))
    return text[0].upper() + text[1:]


class EditFields(PreviewedLine):
    """Lists the selected thing's fields, and turns each new value into a `set` or a `rename`."""

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context)
        thing = self.state.objects.selected
        if thing is None:
            add_key = self.state.keymap.label("add")
            raise Refusal(f"There is nothing to edit yet. Press {add_key} to add something.")
        self._thing_id = thing.id
        self.selection = (Target(thing.id),)
        self._cursor = ListCursor()
        # The chosen field is kept by name, since an edit can add or remove others.
        self._field = ""
        self._choose_field(list(self._values()))

    def _values(self) -> Keys:
        """Return every field with its present value, or nothing if the thing has gone."""
        thing = self.state.world.get(self._thing_id)
        if thing is None:
            return {}
        values = dict(self.state.game.stats.editable(thing))
        for flag in COMMON_KEYS:
            if flag != "pc" or not thing.owner:
                values[flag] = getattr(thing, flag)
        values["name"] = thing.name
        return values

    def _option(self) -> Option:
        return verbs(self.state.game)["set"].options.get(self._field, _NAME_OPTION)

    def _has_choices(self) -> bool:
        return len(self._option().value.words) > 1

    def _put_cursor_on_field(self, fields: list[str]) -> None:
        self._cursor.index = fields.index(self._field) if self._field in fields else 0

    def _choose_field(self, fields: list[str]) -> None:
        self._field = fields[self._cursor.index]
        self.editor.set("")

    @override
    def command(self) -> str:
        text = self.editor.text.strip()
        if self._field == "name":
            return f"rename {quote(text)}"
        return f"set {self._field}={quote(text)}"

    # Input

    @override
    def press(self, key: str) -> None:
        values = self._values()
        value = values.get(self._field)
        is_empty = not self.editor.text
        if key in ("up", "down") and values:
            self._move(step_for(key), list(values))
        elif key in ("enter", " ") and is_empty and isinstance(value, bool):
            self.editor.set(shown(not value))
            self.submit()
        elif key == "enter" and is_empty:
            has_value = value or value == 0
            is_negative = isinstance(value, int) and value < 0  # a bare minus would be read as a change
            if has_value and value != "none":
                self.editor.set(f"={value}" if is_negative else shown(value))
        elif key == "tab" and self._has_choices():
            self._next_choice(self.editor.text or shown(value))
        elif key == "tab":
            self.context.close_mode()
        else:
            super().press(key)

    def _move(self, step: int, fields: list[str]) -> None:
        self.refusal = ""
        self._put_cursor_on_field(fields)
        self._cursor.cycle(step, len(fields))
        self._choose_field(fields)

    def _next_choice(self, present: str) -> None:
        choices = self._option().value.words
        index = choices.index(present) + 1 if present in choices else 0
        self.editor.set(choices[index % len(choices)])

    @override
    def click(self, panel: PanelName, row: int) -> None:
        fields = list(self._values())
        if panel == "right" and self._cursor.point_at(row, len(fields)):
            self._choose_field(fields)

    @override
    def scroll(self, key: str) -> None:
        self.press(key)

    @override
    def accepted(self) -> None:
        """Stay open for the next field."""
        self.editor.set("")
        self.context.enter(self)

    # Drawing

    @override
    def panels(self, layout: Layout) -> Frame:
        area = layout.right
        values = self._values()
        fields = list(values)
        self._put_cursor_on_field(fields)
        rows = []
        for index in self._cursor.scroll_into_view(len(fields), area.inner_height):
            field = fields[index]
            spans = [(pad(_label(field), 12), "muted"), (shown(values[field]), "text")]
            rows.append(list_row(spans, area.inner_width, is_chosen=field == self._field))
        foot = self._cursor.position(len(fields)) if len(fields) > area.inner_height else ""
        return {"right": boxed(area, f"Edit {values.get('name', '')}", rows, foot, active=True)}

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        line = self.editor.draw(f"{_label(self._field)} ›", width)
        if self.editor.text:
            return [line, *self.message(width)]
        value = self._values().get(self._field)
        if isinstance(value, bool):
            advice = "Enter switches it."
        elif isinstance(value, int):
            advice = "Type the new value, or +3 or -3."
        else:
            advice = "Type the new value."
        return [line, *paragraph(f"{self._option().help}. {advice}", width, "muted")]

    @override
    def hints(self) -> Hints:
        hints = [("↑↓", "field"), ("Enter", "set")]
        if self._has_choices():
            hints.append(("Tab", "choices"))
        hints.append(("Esc", "done"))
        return hints
