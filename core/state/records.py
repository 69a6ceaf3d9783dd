"""The immutable records that a session is made of. Each game extends `Thing` with its own numbers.

Field names and defaults are part of the file format: a default is never stored.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal, Self, TypeVar

from msgspec import Meta, Struct

from dented.core import limits
from dented.core.catalogue import Entry

# `replace(thing, hp=3)` copies a record with some fields changed. mypy checks the names and types
# of those fields only for the function in `dataclasses`, which has the same signature as msgspec's.
if TYPE_CHECKING:
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace

Count = Annotated[int, Meta(ge=0, le=1_000 * limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=1_000 * limits.NUMBER)]
Signed = Annotated[int, Meta(ge=-1_000 * limits.NUMBER, le=1_000 * limits.NUMBER)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME + 20)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An immutable value that is stored as a JSON object."""


ROUNDS_IN = {"rounds": 1, "minutes": 10, "hours": 600}
# When a duration runs out. Rounds count down as the bearer's turn ends, or as the creator's starts.
# "through" waits for someone's next turn to begin, and then becomes "turn", which ends with that turn.
Clock = Literal["bearer", "creator", "through", "turn"]


class Modifier(Record, frozen=True):
    """A bonus or a penalty to some statistics."""

    amount: Signed
    statistics: tuple[str, ...]
    type: str = ""
    per_value: bool = False  # the amount is multiplied by its condition's value


class ConditionRule(Record, frozen=True):
    """What a condition does, as copied from its pack. A game's `condition_keys` explain the fields."""

    pack: str = ""  # empty if it only holds modifiers that were typed
    summary: str = ""
    ending: str = ""  # what the log says as it ends, if not just that it does
    has_value: bool = False
    modifiers: tuple[Modifier, ...] = ()
    implies: tuple["Condition", ...] = ()
    rounds: Count = 0
    falls: bool = False
    ends_with_combat: Literal["", "always", "conscious"] = ""
    lasting: bool = False
    rest: Literal["", "ends", "falls"] = ""
    actions: Signed = 0
    spent: bool = False
    flat_check: Count = 0
    attack_flat_check: Count = 0
    drains: Count = 0
    statue: tuple[Count, Count] | None = None  # AC and Hardness
    rolled_rounds: str = ""  # dice, in place of `rounds`
    adds: tuple["Condition", ...] = ()
    past_threshold: bool = False
    helpless: bool = False
    reminds: bool = False
    blood_die: Count = 0
    suffocates: Count = 0
    forbids: Literal["", "attacks", "reactions"] = ""


class Condition(Record, frozen=True, cache_hash=True):
    """A condition on a thing, such as frightened 2. A thing can have several copies of one."""

    name: Name
    value: Count | None = None
    rounds: Positive | None = None
    clock: Clock = "bearer"
    by: Count = 0  # the id of the thing whose turns the clock follows
    place: tuple[Signed, ...] = ()  # where that thing last stood in the order, should it leave
    rule: ConditionRule | None = None  # None: whatever the built-in pack says of this name
    dice: str = ""  # the damage that it deals each round, if any
    traits: tuple[str, ...] = ()  # of that damage
    dc: Count | None = None  # of the next check that it calls for, if not the usual one

    @property
    def points(self) -> int:
        """Its value, or 1 if it has none."""
        return self.value or 1

    @property
    def is_timed(self) -> bool:
        return self.rounds is not None or self.clock != "bearer"

    def __str__(self) -> str:
        parts = [self.name]
        if self.value:
            parts.append(str(self.value))
        if self.dice:
            parts.append(self.dice)
        if self.is_timed:
            parts.append(f"({self._time_left()})")
        return " ".join(parts)

    def _time_left(self) -> str:
        if self.rounds is None:
            return "this turn" if self.clock == "turn" else "next turn"
        if self.rounds >= 2 * ROUNDS_IN["hours"]:
            return f"{round(self.rounds / ROUNDS_IN['hours'])} h"
        if self.rounds >= 3 * ROUNDS_IN["minutes"]:
            return f"{round(self.rounds / ROUNDS_IN['minutes'])} min"
        return f"{self.rounds} rd"


@lru_cache(maxsize=4096)
def highest_by_name(conditions: tuple[Condition, ...]) -> dict[str, Condition]:
    """Give the copy of each condition that applies: the one with the highest value."""
    found: dict[str, Condition] = {}
    for condition in conditions:
        other = found.get(condition.name)
        if other is None or (condition.value or 0) > (other.value or 0):
            found[condition.name] = condition
    return found


class InitiativeSlot(Record, frozen=True):
    """A place in one scene's turn order. A travelling `pc` keeps one in each paused fight."""

    scene: Positive
    initiative: Signed
    first: bool = False  # of the side that started the fight
    side: Signed | None = None  # set by `move`, in place of the game's tie rule
    place: Signed = 0  # among those who tie
    delayed: bool = False
    began: Count = 0  # the last round in which its turn began
    ended: Count = 0  # the last round in which its turn ended
    spent: Count = 0  # a round in which it gets no further turn, since it changed places after having one
    counted: Count = 0  # a round in which its effects counted down while it was delaying
    attacks: Count = 0  # that it has made on this turn
    reacted: bool = False  # it has used its reaction since its turn began


class Thing(Record, frozen=True, cache_hash=True):
    """What every object, creature and piece of gear has, in any game."""

    id: Positive
    name: Name
    kind: str  # each game narrows this to its own kinds
    scene: Count = 0  # 0 for gear and parts, which are wherever their owner is
    owner: Count = 0
    pc: bool = False
    hidden: bool = False
    impervious: bool = False
    source: str = ""  # the pack entry that it was made from
    note: str = ""
    caution: str = ""
    conditions: tuple[Condition, ...] = ()
    seats: tuple[InitiativeSlot, ...] = ()
    listed_after: Count = 0  # the id of the copy that it follows, if a correction added it later
    behind: Count = 0  # the id of the thing that it has taken cover behind

    @property
    def state(self) -> str:
        """How it stands, as one of the game's states, such as broken or dying. Each game defines this."""
        raise NotImplementedError

    @property
    def place(self) -> int:
        """Where it is: its owner's id, or minus its scene's. Names are unique within a place."""
        return self.owner or -self.scene

    @property
    def is_creature(self) -> bool:
        return self.kind == "creature"

    @property
    def is_hazard(self) -> bool:
        return self.kind == "hazard"

    @property
    def takes_turns(self) -> bool:
        return self.kind in ("creature", "hazard")

    @property
    def rating(self) -> Hashable:
        """What its worth as a foe depends on, in a game that rates fights. None unless it `takes_turns`."""
        return None

    @property
    def is_repaired(self) -> bool:
        """Whether `repair` mends it, and not `heal`."""
        return not self.is_creature

    @property
    def seniority(self) -> tuple[int, ...]:
        """A key that sorts things in the order that they were added."""
        return (self.listed_after, self.id) if self.listed_after else (self.id,)

    def is_immune(self, word: str) -> bool:
        """Tell whether it is immune to a condition, or to whatever else its game has immunities to."""
        return False

    def conditions_from_state(self) -> tuple[Condition, ...]:
        """List the conditions that follow from its numbers, and so are not stored."""
        return ()

    def points_past_threshold(self, points: int) -> int:
        """Give how much of a condition's value counts, if its rule is `past_threshold`."""
        return 0

    def moved_to(self, place: int) -> Self:
        """Copy it into another place."""
        return replace(self, owner=max(place, 0), scene=max(-place, 0))

    def condition(self, name: str) -> Condition | None:
        """Find its condition of this name, or of several copies, the highest."""
        return highest_by_name(self.conditions).get(name) if self.conditions else None

    def value_of(self, name: str) -> int:
        """Give a condition's value: 0 if it is absent, and 1 if it has none."""
        condition = self.condition(name)
        if condition is None:
            return 0
        return condition.points

    def with_condition(self, condition: Condition) -> Self:
        """Copy it with a condition added, in place of any of the same name."""
        if not self.condition(condition.name):
            return replace(self, conditions=(*self.conditions, condition))
        conditions = (condition if old.name == condition.name else old for old in self.conditions)
        return replace(self, conditions=tuple(dict.fromkeys(conditions)))

    def without_conditions(self, *names: str) -> Self:
        """Copy it without the conditions of these names."""
        return replace(self, conditions=tuple(old for old in self.conditions if old.name not in names))

    def slot(self, scene: int) -> InitiativeSlot | None:
        """Find its place in a scene's turn order."""
        for slot in self.seats:
            if slot.scene == scene:
                return slot
        return None

    def with_slot(self, slot: InitiativeSlot) -> Self:
        """Copy it with a new place in one scene's turn order."""
        return replace(self, seats=(*self.without_slot(slot.scene).seats, slot))

    def without_slot(self, scene: int) -> Self:
        """Copy it with no place in a scene's turn order."""
        return replace(self, seats=tuple(slot for slot in self.seats if slot.scene != scene))


class Scene(Record, frozen=True):
    """A place with its own things and its own combat."""

    id: Positive
    name: Name
    round: Count = 0  # 0 outside a combat
    turn: Count = 0  # the id of the thing that has the turn
    mark: tuple[Signed, ...] = ()  # where that turn stood in the order, should the thing leave
    shown_turn: Count = 0  # the last turn that players could see
    shown_round: Count = 0


class SessionState(Record, frozen=True):
    """What belongs to the whole session."""

    scene: Positive = 1  # the one that the GM is in
    presented: Positive = 1  # the one that the players see
    scenes: Positive = 1  # how many there are
    remembered: tuple[tuple[str, str], ...] = ()  # options that a game asks for once
    house_rules: tuple[Entry, ...] = ()  # copies of packs' table rows and conditions


class Counter(Record, frozen=True):
    """The highest number that a name has had in one place."""

    last: Count


T = TypeVar("T", bound=Thing)
