"""Draws the object list, and says how many rows it would like."""

from collections.abc import Sequence

from dented.core.state.records import Thing
from dented.tui.dashboard.state import DashboardState
from dented.tui.dashboard.views import first_steps, object_row
from dented.tui.toolkit.boxes import Area, Drawing, boxed
from dented.tui.toolkit.list_cursor import scroll_notes
from dented.tui.toolkit.memo import Memo
from dented.tui.toolkit.text import StyledLine


class ListPanel:
    """The list's box. It is drawn again only when something that it shows has changed."""

    def __init__(self, state: DashboardState) -> None:
        self._state = state
        self._drawing: Memo[object, Drawing] = Memo()
        self._extra_rows: Memo[object, int] = Memo()
        self._last_rows: Memo[object, list[object_row.Row]] = Memo()

    def extra_rows(self) -> int:
        """Count the things whose conditions need a second row. A list that scrolls has no such rows."""
        state = self._state
        key = (state.revision, state.window.size, state.objects.fold_version, len(state.objects.ids))
        return self._extra_rows.get(key, self._count_extra_rows)

    def _count_extra_rows(self) -> int:
        state = self._state
        ids = state.objects.ids
        _, height = state.window.size
        if not 0 < len(ids) < height:
            return 0
        rows = self._rows([state.world[thing_id] for thing_id in ids])
        columns = object_row.columns_for(state.game, rows, state.layout().left.inner_width)
        return sum(not object_row.fits(row, columns) for row in rows)

    def _rows(self, things: Sequence[Thing]) -> list[object_row.Row]:
        """Give what some things' rows show, which a move of the cursor among them does not change."""
        objects = self._state.objects
        ids_and_marks = [(thing.id, objects.marks.get(thing.id)) for thing in things]
        key = (self._state.revision, objects.fold_version, ids_and_marks)
        return self._last_rows.get(key, lambda: self._gather_rows(things))

    def _gather_rows(self, things: Sequence[Thing]) -> list[object_row.Row]:
        state = self._state
        objects = state.objects
        return [
            object_row.row_of(
                state.game,
                state.world,
                thing,
                objects.marks.get(thing.id),
                is_folded=objects.is_folded(thing),
            )
            for thing in things
        ]

    def draw(self, area: Area) -> Drawing:
        """Draw the box."""
        state = self._state
        objects = state.objects
        marks = tuple(objects.marks.items())
        key = (state.revision, area, objects.selected_id, objects.fold_version, len(objects.ids), marks)
        return self._drawing.get(key, lambda: self._box(area))

    def _box(self, area: Area) -> Drawing:
        state = self._state
        objects = state.objects
        width = area.inner_width
        if not objects.ids:
            return boxed(area, "Objects", first_steps.keys_to_try(state.game, state.keymap, width))
        things = objects.scroll_into_view(max(1, area.inner_height))
        rows = self._rows(things)
        columns = object_row.columns_for(state.game, rows, width)
        in_two = _given_two_lines(rows, columns, area.inner_height - len(rows))
        lines: list[StyledLine] = []
        objects.drawn = []
        for index, (thing, row) in enumerate(zip(things, rows, strict=True)):
            draw = object_row.draw_in_two if index in in_two else object_row.draw
            drawn = draw(row, columns, width, is_selected=thing.id == objects.selected_id)
            lines += drawn
            objects.drawn += [thing.id] * len(drawn)
        headings = object_row.headings(state.game, columns)
        return boxed(area, "Objects", lines, self._foot(area), headings=headings)

    def _foot(self, area: Area) -> str:
        objects = self._state.objects
        above = objects.cursor.top
        below = len(objects.ids) - above - area.inner_height
        foot = []
        if out_of_view := len(objects.marks.keys() - set(objects.drawn)):
            foot.append(f"{out_of_view:,} marked out of view")
        return "  ".join(foot + scroll_notes(above, below))


def _given_two_lines(rows: Sequence[object_row.Row], columns: object_row.Columns, spare: int) -> list[int]:
    """Share out some spare lines: first to rows that would drop a tag, then to those that abbreviate."""
    if spare <= 0:
        return []
    crowded = [index for index, row in enumerate(rows) if not object_row.fits(row, columns)]
    terse = [index for index, row in enumerate(rows) if not object_row.fits_in_words(row, columns)]
    return list(dict.fromkeys(crowded + terse))[:spare]
