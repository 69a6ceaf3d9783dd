"""The records of a session, indexed. A command works on a draft, which lies over them."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from operator import attrgetter
from typing import Generic, cast

from dented.core.state.records import Record, Scene, SessionState, T, Thing
from dented.core.text import normalize

_INDEXES: dict[str, Callable[[Thing], Hashable]] = {
    "place": attrgetter("place"),
    "name": lambda thing: normalize(thing.name),
    "seated": lambda thing: bool(thing.seats),
    "affected": lambda thing: bool(thing.conditions),
    "owned": lambda thing: bool(thing.owner),
    "pc": attrgetter("pc"),
}
FIRST_RECORDS: dict[str, Record] = {"table": SessionState(), "scene 1": Scene(1, "main")}


def _standing(thing: Thing) -> object:
    return thing.place, thing.pc, [(s.scene, s.initiative, s.first, s.side, s.place) for s in thing.seats]


class World(Generic[T]):
    def __init__(self, under: "World[T] | None" = None) -> None:
        self.under = under
        self.count: int = under.count if under else 0
        self.next_id: int = under.next_id if under else 1  # never reused, even after an undo
        self.shape = 0  # rises when things come, go or change places, and not when only numbers change
        self._things: dict[int, T | None] = {}
        self._records: dict[str, Record | None] = {} if under else dict(FIRST_RECORDS)
        self._indexes: dict[str, dict[Hashable, set[int]]] = {}

    def draft(self) -> "World[T]":
        return World(self)

    # Records by key

    def read(self, key: str) -> Record | None:
        if key.startswith("thing "):
            return self.get(int(key[6:]))
        if key in self._records or not self.under:
            return self._records.get(key)
        return self.under.read(key)

    def write(self, key: str, record: Record | None) -> None:
        if key.startswith("thing "):
            self._store(int(key[6:]), cast(T | None, record))
        else:
            self._records[key] = record

    def written(self) -> Iterator[tuple[str, Record | None]]:
        """What this layer holds: for a draft, all that a command wrote."""
        yield from self._records.items()
        for thing_id, thing in self._things.items():
            yield f"thing {thing_id}", thing

    def changed(self) -> list[tuple[T | None, T | None]]:
        """Each thing that this draft changes, before and after."""
        assert self.under
        pairs = ((self.under.get(thing_id), after) for thing_id, after in self._things.items())
        return [(before, after) for before, after in pairs if before != after]

    def absorb(self, draft: "World[T]") -> None:
        for key, record in draft.written():
            self.write(key, record)

    # Things

    def get(self, thing_id: int) -> T | None:
        if thing_id in self._things or not self.under:
            return self._things.get(thing_id)
        return self.under.get(thing_id)

    def __getitem__(self, thing_id: int) -> T:
        thing = self.get(thing_id)
        if thing is None:
            raise KeyError(thing_id)
        return thing

    def put(self, *things: T) -> None:
        for thing in things:
            self._store(thing.id, thing)

    def load(self, things: Iterable[T]) -> None:
        """Fill a new world at once, which opening a large session does far more quickly than `put`."""
        assert not (self._things or self._indexes)
        self._things = {thing.id: thing for thing in things}
        self.count = len(self._things)

    def remove(self, thing: T) -> None:
        self._store(thing.id, None)

    def _store(self, thing_id: int, thing: T | None) -> None:
        before = self.get(thing_id)
        self.count += (thing is not None) - (before is not None)
        self.next_id = max(self.next_id, thing_id + 1)
        self._things[thing_id] = thing
        self.shape += not (before and thing) or _standing(before) != _standing(thing)
        for name, index in self._indexes.items():
            key_of = _INDEXES[name]
            if before and (ids := index.get(key_of(before))):
                ids.discard(thing_id)
            if thing:
                index.setdefault(key_of(thing), set()).add(thing_id)

    def find(self, name: str, key: Hashable) -> list[T]:
        """The things of every scene with this key in an index, oldest first."""
        if (index := self._indexes.get(name)) is None:
            index = self._indexes[name] = {}
            key_of = _INDEXES[name]
            for thing_id, thing in self._things.items():
                if thing:
                    index.setdefault(key_of(thing), set()).add(thing_id)
        own = [thing for thing_id in sorted(index.get(key, ())) if (thing := self._things[thing_id])]
        if not self.under:
            return own
        below = [thing for thing in self.under.find(name, key) if thing.id not in self._things]
        return sorted(below + own, key=attrgetter("id")) if own else below

    def here(self, name: str) -> list[T]:
        """The things of the current scene that are in a yes-or-no index, such as owned or affected."""
        return [thing for thing in self.find(name, True) if self.is_here(thing)]

    def roots(self, scene: int = 0) -> list[T]:
        """The things without an owner in a scene, by default the current one."""
        return self.find("place", -(scene or self.table.scene))

    def gear(self, owner: Thing) -> list[T]:
        return self.find("place", owner.id)

    def everything(self) -> list[T]:
        return [thing for root in self.roots() for thing in (root, *self.gear(root))]

    def root(self, thing: T) -> T:
        return self[thing.owner] if thing.owner else thing

    def is_here(self, thing: T) -> bool:
        return self.root(thing).scene == self.table.scene

    def in_party(self, thing: T) -> bool:
        return self.root(thing).pc

    def label(self, thing: Thing) -> str:
        owner = self.get(thing.owner) if thing.owner else None
        return f"{owner.name}'s {thing.name}" if owner else thing.name

    # Scenes

    @property
    def table(self) -> SessionState:
        return cast(SessionState, self.read("table"))

    def set_table(self, **changes: object) -> None:
        self.write("table", self.table.but(**changes))

    def scene_of(self, scene_id: int) -> Scene:
        return cast(Scene, self.read(f"scene {scene_id}"))

    @property
    def scene(self) -> Scene:
        return self.scene_of(self.table.scene)

    def put_scene(self, scene: Scene) -> None:
        self.write(f"scene {scene.id}", scene)

    def scenes(self) -> list[Scene]:
        return [self.scene_of(n) for n in range(1, self.table.scenes + 1)]
