"""The things that one world or draft holds itself, and its indexes of them."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import Generic, Literal

from dented.core.state.indexes import KeyIndex, NameIndex
from dented.core.state.packed import Listed, PackedThing
from dented.core.state.records import T, Thing
from dented.core.text import normalize

Trait = Literal["has_initiative", "has_conditions", "has_durations", "is_owned", "is_behind", "pc"]
IndexName = Literal["gear name", "listed_after", "actors by scene", "creature", "owner", "rating"] | Trait
# Each gives a thing's key in an index. One whose key is false is left out, as every packed thing must be.
INDEXES: dict[IndexName, Callable[[Thing], Hashable]] = {
    "gear name": lambda thing: (thing.owner, normalize(thing.name)) if thing.owner else None,
    "listed_after": lambda thing: bool(thing.listed_after),
    "actors by scene": lambda thing: thing.scene if thing.takes_turns else None,
    "creature": attrgetter("is_creature"),
    "owner": attrgetter("owner"),
    "rating": lambda thing: (thing.scene, thing.rating) if thing.rating else None,
    "has_initiative": lambda thing: bool(thing.seats),
    "has_conditions": lambda thing: bool(thing.conditions),
    "has_durations": lambda thing: any(condition.is_timed for condition in thing.conditions),
    "is_owned": lambda thing: bool(thing.owner),
    "is_behind": lambda thing: bool(thing.behind),
    "pc": attrgetter("pc"),
}
# All that any index reads. Most changes are to other fields, such as HP.
indexed_fields = attrgetter(
    "name", "kind", "scene", "owner", "pc", "conditions", "seats", "listed_after", "behind", "rating"
)


class Layer(Generic[T]):
    """Things by id. Each index is built on first use, and kept up to date from then on."""

    def __init__(self) -> None:
        self.things: dict[int, T | None] = {}  # None for one that was removed
        self.packed: dict[int, PackedThing] = {}  # each moves to `things` when it is first read
        self._key_indexes: dict[IndexName, KeyIndex[Thing]] = {}
        self._place_index: KeyIndex[Listed] | None = None
        self._name_index: NameIndex | None = None

    def load(self, things: Iterable[T | PackedThing], decode: Callable[[bytes], T]) -> None:
        """Fill an empty layer. `decode` reads what a packed thing has stored."""
        assert not (self.things or self._key_indexes or self._place_index or self._name_index)
        self._decode = decode
        for thing in things:
            if isinstance(thing, PackedThing):
                self.packed[thing.id] = thing
            else:
                self.things[thing.id] = thing

    def unpack(self, thing_id: int) -> T | None:
        """Give a thing, which is kept whole from now on."""
        if packed := self.packed.get(thing_id):
            self.things[thing_id] = self._decode(packed.stored)
            self.packed.pop(thing_id, None)
        return self.things.get(thing_id)

    def items(self) -> Iterator[tuple[int, T | None]]:
        """List every id with its thing. Packed ones are read, but stay packed."""
        yield from self.things.items()
        for thing_id, packed in self.packed.items():
            yield thing_id, self._decode(packed.stored)

    def store(self, thing_id: int, after: T | None) -> None:
        """Hold a thing, or with None its removal."""
        before = self.unpack(thing_id)
        self.things[thing_id] = after
        if before and after and indexed_fields(before) == indexed_fields(after):
            return
        for index in self._key_indexes.values():
            index.update(before, after)
        if self._place_index:
            self._place_index.update(before, after)
        if self._name_index:
            self._name_index.update(before, after)

    def _listed(self) -> Iterator[Listed]:
        return chain(filter(None, self.things.values()), self.packed.values())

    def by_key(self, name: IndexName) -> KeyIndex[Thing]:
        """Give one of the `INDEXES`."""
        if name not in self._key_indexes:
            self._key_indexes[name] = KeyIndex(INDEXES[name], filter(None, self.things.values()))
        return self._key_indexes[name]

    def by_place(self) -> KeyIndex[Listed]:
        """Give the index of each thing's `place`."""
        if self._place_index is None:
            self._place_index = KeyIndex(attrgetter("place"), self._listed())
        return self._place_index

    def by_name(self) -> NameIndex:
        """Give the index of names."""
        if self._name_index is None:
            self._name_index = NameIndex(self._listed())
        return self._name_index

    def indexing(self) -> Iterator[None]:
        """Build every index, pausing after each."""
        self.by_name()
        yield
        self.by_place()
        for name in INDEXES:
            yield
            self.by_key(name)
