"""The immutable records that a session is made of. Each game extends `Thing` with its own numbers.

Field names and defaults are part of the file format: a default is never stored.
"""

from typing import Annotated, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from dented.core import limits

Count = Annotated[int, Meta(ge=0, le=1_000 * limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=1_000 * limits.NUMBER)]
Signed = Annotated[int, Meta(ge=-1_000 * limits.NUMBER, le=1_000 * limits.NUMBER)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME + 20)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    def but(self, **changes: object) -> Self:
        return replace(self, **changes)


class Condition(Record, frozen=True):
    name: Name
    value: Count | None = None
    rounds: Positive | None = None
    dice: str = ""  # what it does each round, where that is an amount

    def __str__(self) -> str:
        rounds = f"({self.rounds} rd)" if self.rounds else None
        return " ".join(str(part) for part in (self.name, self.value, self.dice, rounds) if part)


class InitiativeSlot(Record, frozen=True):
    """A place in one scene's turn order. A travelling `pc` keeps one in each paused fight."""

    scene: Positive
    initiative: Signed
    first: bool = False  # of the side that started the fight
    side: Signed | None = None  # set by `move`, in place of the game's tie rule
    place: Signed = 0  # among those who tie
    delayed: bool = False
    began: Count = 0  # the last round in which its turn began
    ended: Count = 0  # and ended


class Thing(Record, frozen=True):
    id: Positive
    name: Name
    kind: str
    scene: Count = 0  # 0 for gear and parts, which are wherever their owner is
    owner: Count = 0
    pc: bool = False
    hidden: bool = False
    impervious: bool = False
    source: str = ""
    note: str = ""
    caution: str = ""
    conditions: tuple[Condition, ...] = ()
    seats: tuple[InitiativeSlot, ...] = ()

    @property
    def place(self) -> int:
        """Its owner's id, or minus its scene's."""
        return self.owner or -self.scene

    @property
    def is_creature(self) -> bool:
        return self.kind == "creature"

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def value_of(self, name: str) -> int:
        condition = self.condition(name)
        return (condition.value or 1) if condition else 0

    def having(self, condition: Condition) -> Self:
        if not self.condition(condition.name):
            return self.but(conditions=(*self.conditions, condition))
        return self.but(
            conditions=tuple(condition if c.name == condition.name else c for c in self.conditions)
        )

    def without(self, *names: str) -> Self:
        return self.but(conditions=tuple(c for c in self.conditions if c.name not in names))

    def seat(self, scene: int) -> InitiativeSlot | None:
        for seat in self.seats:
            if seat.scene == scene:
                return seat
        return None

    def seated(self, seat: InitiativeSlot) -> Self:
        return self.but(seats=(*self.unseated(seat.scene).seats, seat))

    def unseated(self, scene: int) -> Self:
        return self.but(seats=tuple(seat for seat in self.seats if seat.scene != scene))


class Scene(Record, frozen=True):
    id: Positive
    name: Name
    round: Count = 0
    turn: Count = 0  # a thing's id
    mark: tuple[Signed, ...] = ()  # where that turn stood in the order, should the thing leave
    shown_turn: Count = 0  # the last turn that players could see
    shown_round: Count = 0


class SessionState(Record, frozen=True):
    """What belongs to the whole session."""

    scene: Positive = 1
    presented: Positive = 1
    scenes: Positive = 1
    remembered: tuple[tuple[str, str], ...] = ()  # options that a game asks for once


class Counter(Record, frozen=True):
    """The highest number that a name has had in one place."""

    last: Count


T = TypeVar("T", bound=Thing)
