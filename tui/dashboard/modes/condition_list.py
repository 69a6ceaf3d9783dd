"""The list of every condition in the scene, in which one key ends each."""

from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import override

from dented.core import turns
from dented.core.commands.tokenizer import quote
from dented.core.conditions import in_force
from dented.core.errors import Refusal
from dented.core.history.steps import Target
from dented.core.state.records import Condition, highest_by_name
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.mode import Mode, ModeContext
from dented.tui.dashboard.modes.submit import submit
from dented.tui.toolkit.boxes import Frame, Hints, PanelName, boxed, list_row
from dented.tui.toolkit.keys import step_for
from dented.tui.toolkit.list_cursor import ListCursor
from dented.tui.toolkit.text import StyledLine, cells, pad, pad_name, paragraph, refusal_rows

_DIGITS = "123456789"


class _Listed(NamedTuple):
    thing_id: int
    name: str


class ConditionList(Mode):
    """Lists the conditions, the selected row's first. One that ends keeps its row, so no number moves."""

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context)
        world = self.state.world
        selected_id = self.state.objects.selected_id
        order = {thing.id: index for index, thing in enumerate(turns.order(self.state.game, world))}
        bearers = [thing for thing in world.here("has_conditions") if not self.state.game.is_out(thing)]
        bearers.sort(key=lambda thing: (thing.id != selected_id, order.get(thing.id, len(order))))
        self._rows = [
            _Listed(thing.id, name) for thing in bearers for name in highest_by_name(thing.conditions)
        ]
        if not self._rows:
            raise Refusal(
                f"Nothing here has a condition. Press {self.state.keymap.label('condition')} to give one."
            )
        self._cursor = ListCursor()
        self._refusal = ""

    def _condition(self, row: _Listed) -> Condition | None:
        thing = self.state.world.get(row.thing_id)
        return thing.condition(row.name) if thing else None

    def _first_numbered(self) -> int:
        """Give the row that 1 stands for. The digits go with the nine rows that the cursor is among."""
        return self._cursor.index - self._cursor.index % len(_DIGITS)

    @override
    def press(self, key: str) -> None:
        self._refusal = ""
        if step := step_for(key, page=len(_DIGITS), ends=True, letters=True, tabs=True):
            self._cursor.move(step, len(self._rows))
        elif key in ("enter", " ", "delete", "backspace"):
            self._change(self._cursor.index, "uncond {}")
            self._go_to_next()
        elif len(key) == 1 and key in _DIGITS:
            self._change(self._first_numbered() + _DIGITS.index(key), "uncond {}")
        elif key in ("+", "-"):
            self._change(self._cursor.index, f"cond {{}} {key}1")
        elif key in ("q", "C"):
            self.context.close_mode()

    @override
    def click(self, panel: PanelName, row: int) -> None:
        if panel == "left":
            self._cursor.point_at(row, len(self._rows))

    def _change(self, index: int, command: str) -> None:
        if index < len(self._rows) and self._condition(row := self._rows[index]):
            line = command.format(quote(row.name) if "," in row.name or " " in row.name else row.name)
            submit(self.context, line, [Target(row.thing_id)], self.state.seen_writes, self)

    def _go_to_next(self) -> None:
        later = range(self._cursor.index, len(self._rows))
        self._cursor.index = next((at for at in later if self._condition(self._rows[at])), self._cursor.index)

    def accepted(self) -> None:
        """Stay open while any condition is left."""
        if any(map(self._condition, self._rows)):
            self.context.enter(self)
        else:
            self.context.close_mode()

    def refused(self, reason: str) -> None:
        """Stay open, with the reason."""
        self._refusal = reason
        self.context.enter(self)

    @override
    def panels(self, layout: Layout) -> Frame:
        world = self.state.world
        area = layout.page
        indexes = self._cursor.scroll_into_view(len(self._rows), area.inner_height)
        things = {index: world.get(self._rows[index].thing_id) for index in indexes}
        names = {index: world.label(thing) if thing else "" for index, thing in things.items()}
        conditions = {index: self._condition(self._rows[index]) for index in indexes}
        texts = {index: str(condition or self._rows[index].name) for index, condition in conditions.items()}
        name_width = min(area.inner_width // 4, max(map(cells, names.values()), default=0)) + 2
        text_width = min(area.inner_width // 3, max(map(cells, texts.values()), default=0)) + 2
        rows = []
        for index, condition in conditions.items():
            place = index - self._first_numbered()
            digit = _DIGITS[place] if condition and 0 <= place < len(_DIGITS) else " "
            spans = [
                (f"{digit} ", "key"),
                (pad_name(names[index], name_width), "text" if condition else "gone"),
                (pad(texts[index], text_width), "tag" if condition else "gone"),
                (in_force.rule_for(world, condition).summary if condition else "ended", "muted"),
            ]
            rows.append(list_row(spans, area.inner_width, is_chosen=index == self._cursor.index))
        return {"left": boxed(area, "Conditions", rows, self._cursor.position(len(self._rows)), active=True)}

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        if self._refusal:
            return refusal_rows(self._refusal, width)
        return paragraph("A digit ends that condition at once, and Enter the chosen one.", width, "muted")

    @override
    def hints(self) -> Hints:
        return [("1-9", "end"), ("↑↓", "choose"), ("Enter", "end it"), ("+ -", "its value"), ("Esc", "done")]
