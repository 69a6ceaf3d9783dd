"""The state of the object list: its rows, the selection, the marks, what is unfolded, and the scroll."""

from collections.abc import Mapping

from dented.core import turns
from dented.core.history.steps import Target
from dented.core.session import Session
from dented.core.state.records import Thing
from dented.tui.toolkit.list_cursor import ListCursor


class ObjectList:
    """The things of the current scene, in the order that they are listed.

    A creature's gear is folded into its row, and an object's parts are not, until the GM says otherwise.
    A folded piece has a row for as long as it is selected or marked.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._scene_id: int | None = None
        self._layout_version: int | None = None
        self._is_unfolded: dict[int, bool] = {}  # by owner, where the GM has said
        self._passing: set[int] = set()  # the folded pieces that have a row
        self._drawn_turn = 0
        self.fold_version = 0  # rises whenever something is folded or unfolded
        self.drawn: list[int] = []  # the id for each line that was last in view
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
        selected_id = self.selected_id if is_same_scene else None
        if not is_same_scene:
            self.cursor.index = 0
        self._scene_id = world.scene_id
        self._layout_version = world.layout_version
        self._rebuild(selected_id)

    def _rebuild(self, selected_id: int | None) -> None:
        world = self._session.world
        self._passing = set()
        self.ids = turns.root_ids_in_order(self._session.game, world)
        if unfolded := self._unfolded_owners():
            rows = []
            for root_id in self.ids:
                rows.append(root_id)
                if root_id in unfolded:
                    rows += [item.id for item in world.in_place(root_id)]
            self.ids = rows
        self.cursor.move(0, len(self.ids))
        self.set_marks(self.marks)
        if selected_id is not None:
            self.select(selected_id)

    @property
    def selected_id(self) -> int | None:
        return self.ids[self.cursor.index] if self.ids else None

    @property
    def selected(self) -> Thing | None:
        """The thing under the cursor, unless the list is empty."""
        return self._session.world[self.ids[self.cursor.index]] if self.ids else None

    # Folding

    def is_folded(self, owner: Thing) -> bool:
        """Tell whether a thing's gear or parts are shown in its own row."""
        return not self._is_unfolded.get(owner.id, not owner.is_creature)

    def _unfolded_owners(self) -> set[int]:
        """Give the ids of the things, in any scene, whose gear or parts have rows of their own."""
        unfolded = self._session.world.ids_with_parts()
        for owner, is_unfolded in self._is_unfolded.items():
            if is_unfolded:
                unfolded.add(owner)
            else:
                unfolded.discard(owner)
        return unfolded

    def fold(self, *, is_open: bool) -> None:
        """Unfold or fold the selected thing, or its owner."""
        if thing := self.selected:
            owner = self._session.world.root(thing)
            self._is_unfolded[owner.id] = is_open
            self.fold_version += 1
            self._rebuild(thing.id if is_open else owner.id)

    def _give_row(self, thing_id: int) -> bool:
        """Make sure that a thing of this scene has a row, and tell whether it is one."""
        world = self._session.world
        thing = world.get(thing_id)
        if thing is None or not world.is_here(thing):
            return False
        if thing.owner and thing_id not in self._passing and self.is_folded(world[thing.owner]):
            earlier = [item for item in world.gear(world[thing.owner]) if item.id < thing_id]
            index = self.ids.index(thing.owner) + 1 + sum(item.id in self._passing for item in earlier)
            self.ids.insert(index, thing_id)
            self._passing.add(thing_id)
            if index <= self.cursor.index:
                self.cursor.index += 1
        return True

    def _fold_passed(self) -> None:
        """Take away the rows of folded pieces that are no longer selected or marked."""
        if not self._passing:
            return
        for thing_id in self._passing - {self.selected_id, *self.marks}:
            index = self.ids.index(thing_id)
            del self.ids[index]
            self._passing.remove(thing_id)
            if index < self.cursor.index:
                self.cursor.index -= 1

    # The selection

    def select(self, thing_id: int) -> None:
        """Put the cursor on a thing, if it is in this scene."""
        if self._give_row(thing_id):
            self.cursor.index = self.ids.index(thing_id)
            self._fold_passed()

    def move(self, step: int) -> None:
        """Move the cursor down by `step` rows, stopping at either end."""
        self.cursor.move(step, len(self.ids))
        self._fold_passed()

    def point_at(self, row: int) -> None:
        """Select the row that was clicked, counted from the first in view."""
        if 0 <= row < len(self.drawn):
            self.select(self.drawn[row])

    # Marks

    def targets(self) -> tuple[Target, ...]:
        """Return what a command with no target applies to: the marked rows, or else the selected one."""
        if self.marks:
            return tuple(Target(each, self.marks[each]) for each in self.ids if each in self.marks)
        return () if self.selected_id is None else (Target(self.selected_id),)

    def set_marks(self, marks: Mapping[int, str]) -> None:
        """Mark these things and no others, as far as they are in this scene."""
        self.marks = {thing_id: save for thing_id, save in marks.items() if self._give_row(thing_id)}
        self._fold_passed()

    def toggle_mark(self) -> None:
        """Mark the selected row, or unmark it."""
        thing_id = self.selected_id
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
        if self._give_row(thing_id):
            self.marks[thing_id] = save
        return save

    # Scrolling

    def scroll_into_view(self, height: int) -> list[Thing]:
        """Scroll to the selection, and return the things in view. Whoever has the turn is always one."""
        world = self._session.world
        cursor = self.cursor
        actor = turns.current(world)
        acting = self.ids.index(actor.id) if actor else cursor.index
        is_new_turn = world.scene.turn != self._drawn_turn
        self._drawn_turn = world.scene.turn
        # Scrolling repaints every row, so it goes half a page at a time.
        if not cursor.top <= cursor.index < cursor.top + height:
            cursor.top = cursor.index - height // 2
        if (
            is_new_turn
            and not cursor.top <= acting < cursor.top + height
            and abs(acting - cursor.index) < height
        ):
            cursor.top = (acting + cursor.index - height + 1) // 2
        indexes = list(cursor.scroll_into_view(len(self.ids), height))
        if acting not in indexes and len(indexes) > 1:
            is_above = acting < indexes[0]
            near, far = (0, -1) if is_above else (-1, 0)
            del indexes[far if indexes[near] == cursor.index else near]
            indexes.insert(0 if is_above else len(indexes), acting)
        return [world[self.ids[index]] for index in indexes]
