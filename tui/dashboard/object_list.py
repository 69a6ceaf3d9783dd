"""The object list's own state: its rows, the selection, the marks and the scroll."""

from typing import Any

from dented.core import turns
from dented.core.session import Session
from dented.core.state.actions import Target
from dented.core.state.records import Thing
from dented.tui.dashboard.views import object_row
from dented.tui.toolkit.text import Line, window


class Roster:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._shape: tuple[int, int] | None = None
        self._positions: dict[int, int] = {}
        self.ids: list[int] = []
        self.cursor = 0
        self.top = 0
        self.marks: dict[int, str] = {}  # each marked row, with its save
        self.sync()

    def sync(self) -> None:
        """Follow the session. The selection stays on its thing, or where that was."""
        world = self._session.world
        shape = (world.table.scene, world.shape)
        if shape == self._shape:
            return
        selected = self.ids[self.cursor] if self.ids else 0
        if self._shape and self._shape[0] != shape[0]:
            selected = self.cursor = 0
        self._shape = shape
        self.ids = [thing.id for thing in turns.rows(self._session.game, world)]
        self._positions = {thing_id: n for n, thing_id in enumerate(self.ids)}
        self.marks = {thing_id: save for thing_id, save in self.marks.items() if thing_id in self._positions}
        self.move(0)
        self.select(selected)

    @property
    def selected(self) -> Any:
        return self._session.world[self.ids[self.cursor]] if self.ids else None

    def things(self) -> list[Thing]:
        return [self._session.world[thing_id] for thing_id in self.ids]

    def select(self, thing_id: int) -> None:
        self.cursor = self._positions.get(thing_id, self.cursor)

    def move(self, steps: int) -> None:
        self.cursor = max(0, min(len(self.ids) - 1, self.cursor + steps))

    def aims(self) -> tuple[Target, ...]:
        """What a command with no target applies to."""
        marked = sorted(self.marks, key=self._positions.__getitem__)
        return tuple(
            Target(n, self.marks.get(n, "")) for n in marked or self.ids[self.cursor : self.cursor + 1]
        )

    def toggle_mark(self) -> None:
        if self.ids and self.marks.pop(self.ids[self.cursor], None) is None:
            self.marks[self.ids[self.cursor]] = ""

    def cycle_save(self, thing_id: int, step: int = 1) -> str:
        saves = ["", *self._session.game.saves]
        save = saves[(saves.index(self.marks.get(thing_id, "")) + step) % len(saves)]
        if thing_id in self._positions:
            self.marks[thing_id] = save
        return save

    def lines(self, width: int, height: int) -> list[Line]:
        game, world = self._session.game, self._session.world
        if not self.top <= self.cursor < self.top + height:
            # Scrolling repaints every row, so it goes half a page at a time.
            self.top = self.cursor - height // 2
        self.top = window(len(self.ids), height, self.cursor, self.top)
        things = [world[thing_id] for thing_id in self.ids[self.top : self.top + height]]
        numbers = max([5, *(len(game.gauge(thing).text) for thing in things)])
        scene = world.scene
        return [
            object_row.row(
                game,
                t,
                object_row.Marks(scene.id, n == self.cursor, t.id == scene.turn, self.marks.get(t.id)),
                width,
                numbers,
            )
            for n, t in enumerate(things, self.top)
        ]
