"""The state of the object list: its rows, the selection, the marks and the scroll."""

from dented.core import turns
from dented.core.history.steps import Target
from dented.core.session import Session
from dented.core.state.records import Thing
from dented.tui.toolkit.list_cursor import ListCursor


class ObjectList:
    """The things of the current scene, in the order that they are listed."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._scene_id: int | None = None
        self._layout_version: int | None = None
        self._positions: dict[int, int] = {}
        self.ids: list[int] = []
        self.cursor = ListCursor()
        self.marks: dict[int, str] = {}  # the id of each marked row, with its save or ""
        self.sync()

    def sync(self) -> None:
        """Bring the rows up to date. The selection follows its thing, or stays put if that has gone."""
        world = self._session.world
        is_same_scene = world.scene_id == self._scene_id
        if is_same_scene and world.layout_version == self._layout_version:
            return
        selected_id = self._selected_id() if is_same_scene else None
        if not is_same_scene:
            self.cursor.index = 0
        self._scene_id = world.scene_id
        self._layout_version = world.layout_version
        self.ids = [thing.id for thing in turns.rows(self._session.game, world)]
        self._positions = {thing_id: index for index, thing_id in enumerate(self.ids)}
        self.marks = {thing_id: save for thing_id, save in self.marks.items() if thing_id in self._positions}
        self.move(0)
        if selected_id is not None:
            self.select(selected_id)

    def _selected_id(self) -> int | None:
        return self.ids[self.cursor.index] if self.ids else None

    @property
    def selected(self) -> Thing | None:
        """The thing under the cursor, unless the list is empty."""
        thing_id = self._selected_id()
        return None if thing_id is None else self._thing(thing_id)

    def _thing(self, thing_id: int) -> Thing:
        thing: Thing = self._session.world[thing_id]
        return thing

    def things(self) -> list[Thing]:
        """Return the thing of every row."""
        return [self._thing(thing_id) for thing_id in self.ids]

    def select(self, thing_id: int) -> None:
        """Put the cursor on a thing, if it is listed."""
        self.cursor.index = self._positions.get(thing_id, self.cursor.index)

    def move(self, step: int) -> None:
        """Move the cursor down by `step` rows, stopping at either end."""
        self.cursor.move(step, len(self.ids))

    def targets(self) -> tuple[Target, ...]:
        """Return what a command with no target applies to: the marked rows, or else the selected one."""
        if self.marks:
            marked = sorted(self.marks, key=lambda thing_id: self._positions[thing_id])
            return tuple(Target(thing_id, self.marks[thing_id]) for thing_id in marked)
        thing_id = self._selected_id()
        return () if thing_id is None else (Target(thing_id),)

    def toggle_mark(self) -> None:
        """Mark the selected row, or unmark it."""
        thing_id = self._selected_id()
        if thing_id is None:
            return
        if thing_id in self.marks:
            del self.marks[thing_id]
        else:
            self.marks[thing_id] = ""

    def cycle_save(self, thing_id: int, step: int = 1) -> str:
        """Mark a row with the game's next result of a save, and return that result."""
        saves = ["", *self._session.game.saves]
        present = saves.index(self.marks.get(thing_id, ""))
        save = saves[(present + step) % len(saves)]
        if thing_id in self._positions:
            self.marks[thing_id] = save
        return save

    def scroll_into_view(self, height: int) -> list[Thing]:
        """Scroll until the selection is in view, and return the things that are."""
        cursor = self.cursor
        if not cursor.top <= cursor.index < cursor.top + height:
            # Scrolling repaints every row, so it goes half a page at a time.
            cursor.top = cursor.index - height // 2
        return [self._thing(self.ids[index]) for index in cursor.scroll_into_view(len(self.ids), height)]
