"""The records of a session, indexed. A command works on a draft, which lies over them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import filterfalse
from operator import attrgetter
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from dented.core.state.built_in import BuiltIn
from dented.core.state.layer import INDEXES, IndexName, Layer, Trait, indexed_fields
from dented.core.state.packed import Listed, PackedThing
from dented.core.state.records import Record, Scene, SessionState, T, Thing
from dented.core.text import normalize

SESSION_KEY = "table"
THING_PREFIX = "thing "

_L = TypeVar("_L", bound=Listed)
_FIRST_RECORDS: dict[str, Record] = {SESSION_KEY: SessionState(), "scene 1": Scene(1, "main")}


Rank = tuple[int, ...]  # sorts things from the first to act to the last


class TurnOrder(Struct, frozen=True):
    """Whoever has initiative in one scene, in the order that they act."""

    ids: Sequence[int]
    ranks: Sequence[Rank]


def _place_in_list(thing: Thing | None) -> object:
    """Give all that decides where a thing is listed, apart from the turn order."""
    return thing and (thing.owner, thing.scene, thing.listed_after)


def _places_in_order(thing: Thing | None) -> object:
    """Give all that decides where a thing stands in every turn order. A `pc` takes its places with it."""
    if not (thing and thing.seats):
        return None
    slots = [(slot.scene, slot.initiative, slot.first, slot.side, slot.place) for slot in thing.seats]
    return (thing.pc or -thing.scene, thing.listed_after, slots)


def _by_seniority(things: list[_L]) -> list[_L]:
    """Put some things, which are in order of id, in the order that they are listed."""
    if any(map(attrgetter("listed_after"), things)):
        things.sort(key=attrgetter("seniority"))
    return things


class World(Generic[T]):
    """Every record of a session. A draft holds only what was written to it, and reads the rest `under` it."""

    def __init__(self, under: "World[T] | None" = None) -> None:
        self.under = under
        self.count: int = under.count if under else 0  # of things
        self.next_id: int = under.next_id if under else 1  # never reused, even after an undo
        self.built_in_pack: BuiltIn = under.built_in_pack if under else BuiltIn()  # a session sets its own
        self.layout_version = 0  # rises when things come, go or change places, not when numbers change
        self._turn_orders: dict[int, TurnOrder] | None = None if under else {}
        self._layer: Layer[T] = Layer()
        self._things = self._layer.things
        self._records: dict[str, Record | None] = {} if under else dict(_FIRST_RECORDS)

    def draft(self) -> "World[T]":
        """Start a draft, whose changes leave this world as it is."""
        return World(self)

    @property
    def built_in(self) -> BuiltIn:
        """The game's tables and conditions, with the session's house rules."""
        rules = self.session_state.house_rules
        return self.built_in_pack.with_house_rules(rules) if rules else self.built_in_pack

    @property
    def turn_orders(self) -> dict[int, TurnOrder]:
        """Each scene's turn order, once `turns` has sorted it. A draft shares them until it changes one."""
        if self._turn_orders is None:
            assert self.under
            return self.under.turn_orders
        return self._turn_orders

    # Records by key

    def read(self, key: str) -> Record | None:
        """Give the record that is stored under a key."""
        if key.startswith(THING_PREFIX):
            return self.get(int(key.removeprefix(THING_PREFIX)))
        if key in self._records or not self.under:
            return self._records.get(key)
        return self.under.read(key)

    def write(self, key: str, record: Record | None) -> None:
        """Store a record under a key, or with None remove it."""
        if key.startswith(THING_PREFIX):
            self._store(int(key.removeprefix(THING_PREFIX)), cast(T | None, record))
        else:
            self._records[key] = record

    def written(self) -> Iterator[tuple[str, Record | None]]:
        """List what this layer holds: for a draft, all that a command wrote."""
        yield from self._records.items()
        for thing_id, thing in self._layer.items():
            yield f"{THING_PREFIX}{thing_id}", thing

    def changed(self) -> list[T]:
        """List the things that this draft adds, changes or removes. A removed one is given as it was."""
        assert self.under
        found = []
        for thing_id, after in self._things.items():
            before = self.under.get(thing_id)
            if before != after and (thing := after or before):
                found.append(thing)
        return found

    def absorb(self, other: "World[T]") -> None:
        """Take in all that was written to another world."""
        for key, record in other.written():
            self.write(key, record)

    # Things

    def get(self, thing_id: int) -> T | None:
        """Find a thing by its id, in any scene."""
        if thing_id in self._things:
            return self._things[thing_id]
        if self.under:
            return self.under.get(thing_id)
        return self._layer.unpack(thing_id)

    def __getitem__(self, thing_id: int) -> T:
        thing = self.get(thing_id)
        if thing is None:
            raise KeyError(thing_id)
        return thing

    def put(self, *things: T) -> None:
        """Store things, new or changed."""
        for thing in things:
            self._store(thing.id, thing)

    def load(self, things: Iterable[T | PackedThing], decode: Callable[[bytes], T]) -> None:
        """Fill a new world at once, which is far quicker than `put`. `decode` reads a packed thing."""
        self._layer.load(things, decode)
        self.count = len(self._things) + len(self._layer.packed)

    def remove(self, thing: T) -> None:
        """Remove a thing, but not its gear."""
        self._store(thing.id, None)

    def _store(self, thing_id: int, thing: T | None) -> None:
        before = self.get(thing_id)
        self._layer.store(thing_id, thing)
        if before and thing and indexed_fields(before) == indexed_fields(thing):
            return
        if thing and not before:
            self.count += 1
        elif before and not thing:
            self.count -= 1
        self.next_id = max(self.next_id, thing_id + 1)
        if _places_in_order(before) != _places_in_order(thing):
            self._turn_orders = {}
            self.layout_version += 1
        elif _place_in_list(before) != _place_in_list(thing):
            self.layout_version += 1

    # Indexes. Each covers one layer, so a question is put to them all.

    def indexing(self) -> Iterator[None]:
        """Build every index, pausing after each, so that no later question has to wait for one."""
        return self._layer.indexing()

    def _ids(self, ask: Callable[[Layer[T]], Sequence[int]]) -> list[int]:
        """Put a question to each layer's index, and list the ids that still stand, lowest first."""
        if not self.under:
            return sorted(ask(self._layer))
        below = self.under._ids(ask)
        if not self._things:
            return below
        return sorted([*ask(self._layer), *filterfalse(self._things.__contains__, below)])

    def _with_ids(self, ids: Iterable[int]) -> list[T]:
        if self.under and not self._things:
            return self.under._with_ids(ids)
        things = self._things
        return [things.get(thing_id) or self[thing_id] for thing_id in ids]

    def _listed(self, ids: Iterable[int]) -> list[Listed]:
        """Do as `_with_ids`, but unpack nothing."""
        if not self.under:
            return [self._things.get(thing_id) or self._layer.packed[thing_id] for thing_id in ids]
        if not self._things:
            return self.under._listed(ids)
        return [self._things.get(thing_id) or self.under._listed([thing_id])[0] for thing_id in ids]

    def _find(self, name: IndexName, key: Hashable) -> list[T]:
        """List the things of every scene that have this key in an index, oldest first."""
        below = self.under._find(name, key) if self.under else []
        if not self._things:
            return below
        own = cast(list[T], list(map(self._things.get, self._layer.by_key(name).ids(key))))
        if not below:
            return own
        return sorted(own + [thing for thing in below if thing.id not in self._things], key=attrgetter("id"))

    def _counts(self, name: IndexName) -> dict[Any, int]:
        """Count the things of every scene under each key of an index."""
        own = self._layer.by_key(name).counts()
        if not self.under:
            return own
        covered = filter(None, map(self.under.get, self._things))
        return Counter(self.under._counts(name)) - Counter(map(INDEXES[name], covered)) + Counter(own)

    def _ids_in(self, place: int) -> list[int]:
        return self._ids(lambda layer: layer.by_place().ids(place))

    # Finding things

    def named(self, name: str) -> list[T]:
        """List the things of every scene that have this name, whatever its case and punctuation."""
        return self._with_ids(self._ids(lambda layer: layer.by_name().named(normalize(name))))

    def roots_starting(self, start: str) -> list[Listed]:
        """List the current scene's `roots` whose normalized names start with some text."""
        scene = self.scene_id
        if not start:
            return _by_seniority(self._listed(self._ids_in(-scene)))
        things = self._listed(self._ids(lambda layer: layer.by_name().starting(start)))
        return _by_seniority([thing for thing in things if thing.scene == scene])

    def here_by_name(
        self, choose: Callable[[Sequence[str]], Iterable[int]]
    ) -> tuple[list[Listed], list[Listed]]:
        """List the current scene's `roots`, and then its gear, that a function picks by normalized name.

        It is given a list of names, and returns positions in that list.
        """
        scene = self.scene_id
        things = self._listed(self._ids(lambda layer: layer.by_name().chosen(choose)))
        roots = [thing for thing in things if thing.scene == scene]
        gear = [thing for thing in things if thing.owner and self[thing.owner].scene == scene]
        return _by_seniority(roots), gear

    def named_in(self, place: int, name: str) -> list[T]:
        """List the things in one place that have this name."""
        if place > 0:  # thousands of owners may each have a Sword
            return self._find("gear name", (place, normalize(name)))
        return [thing for thing in self.named(name) if thing.place == place]

    def anywhere(self, trait: Trait) -> list[T]:
        """List the things of every scene that have a trait."""
        return self._find(trait, True)

    def here(self, trait: Trait) -> list[T]:
        """List the things of the current scene that have a trait."""
        scene = self.scene_id
        things = self.anywhere(trait)
        return [each for each in things if (self[each.owner].scene if each.owner else each.scene) == scene]

    def in_place(self, place: int) -> list[T]:
        """List the things whose `place` is this one."""
        return self._with_ids(self._ids_in(place))

    def roots(self, scene: int = 0) -> list[T]:
        """List the things without an owner in a scene, by default the current one."""
        return _by_seniority(self.in_place(-(scene or self.scene_id)))

    def root_ids(self, scene: int = 0) -> list[int]:
        """List the ids of a scene's `roots`, which in a large scene is much quicker."""
        place = -(scene or self.scene_id)
        ids = self._ids_in(place)
        if any(thing.place == place for thing in self._find("listed_after", True)):
            return [thing.id for thing in _by_seniority(self._listed(ids))]
        return ids

    def actors(self) -> list[T]:
        """List the creatures and hazards among the current scene's `roots`."""
        return _by_seniority(self._find("actors by scene", self.scene_id))

    def ratings(self) -> Counter[Any]:
        """Count the current scene's things by their `rating`."""
        here = self.scene_id
        return Counter(
            {rating: count for (scene, rating), count in self._counts("rating").items() if scene == here}
        )

    def ids_with_parts(self) -> set[int]:
        """Give the ids of the owners, in every scene, that are not creatures."""
        creatures = self._ids(lambda layer: layer.by_key("creature").ids(True))
        return set(self._counts("owner")).difference(creatures)

    def gear(self, owner: Thing) -> list[T]:
        """List a thing's gear or parts."""
        return self.in_place(owner.id)

    def root(self, thing: T) -> T:
        """Give a thing's owner, or the thing itself if it has none."""
        return self[thing.owner] if thing.owner else thing

    def is_here(self, thing: T) -> bool:
        """Tell whether a thing is in the current scene."""
        return self.root(thing).scene == self.scene_id

    def in_party(self, thing: T) -> bool:
        """Tell whether a thing is a `pc`, or the gear of one."""
        return self.root(thing).pc

    def label(self, thing: Listed) -> str:
        """Name a thing with its owner, as in Ilse's Shield."""
        owner = self.get(thing.owner) if thing.owner else None
        return f"{owner.name}'s {thing.name}" if owner else thing.name

    # Scenes

    @property
    def session_state(self) -> SessionState:
        return cast(SessionState, self.read(SESSION_KEY))

    @session_state.setter
    def session_state(self, state: SessionState) -> None:
        self.write(SESSION_KEY, state)

    @property
    def scene_id(self) -> int:
        """The id of the scene that the GM is in."""
        return self.session_state.scene

    @property
    def scene(self) -> Scene:
        """The scene that the GM is in."""
        return self.scene_of(self.scene_id)

    @property
    def presented(self) -> Scene:
        """The scene that the players see."""
        return self.scene_of(self.session_state.presented)

    def scene_of(self, scene_id: int) -> Scene:
        """Give a scene by its id."""
        return cast(Scene, self.read(f"scene {scene_id}"))

    def put_scene(self, scene: Scene) -> None:
        """Store a scene, new or changed."""
        self.write(f"scene {scene.id}", scene)

    def scenes(self) -> list[Scene]:
        """List every scene, oldest first."""
        return [self.scene_of(scene_id) for scene_id in range(1, self.session_state.scenes + 1)]
