"""Pathfinder's events of turns, of going down, and of time passing."""

from typing import Literal

from dented.core.dice.rolls import Roll
from dented.core.events.base import Event, Subject, ThingEvent
from dented.core.rules.pf2e.events import HpChange
from dented.core.rules.pf2e.vocabulary import Degree
from dented.core.state.records import Condition
from dented.core.text import counted, listed

Means = Literal["regeneration", "fast healing", "rest"]


class PersistentKept(ThingEvent, frozen=True, tag="persistent-kept"):
    """New persistent damage was no worse than what a thing already had."""

    kept: Condition
    offered: str

    def text(self) -> str:
        return f"{self.kept} stays, as it is no lower than {self.offered}"


class FlatCheckRolled(ThingEvent, frozen=True, tag="flat-check"):
    """A thing tried to end persistent damage."""

    roll: Roll
    condition: str
    ends: bool

    def text(self) -> str:
        return f"flat check {self.roll}: {self.condition} {'ends' if self.ends else 'goes on'}"


class RecoveryRolled(ThingEvent, frozen=True, tag="recovery"):
    """A dying creature made its recovery check."""

    roll: Roll
    dc: int
    degree: Degree
    change: HpChange

    def text(self) -> str:
        result = ", ".join([self.degree, *self.change.phrases()])
        return f"recovery check {self.roll} against DC {self.dc}: {result}"


class KnockedOut(Event, frozen=True, tag="knocked-out"):
    """A creature went down."""

    thing: Subject
    falls: bool
    lowers_shield: bool
    moves: bool  # to just before the turn in progress

    def text(self) -> str:
        deeds = {
            "falls prone": self.falls,
            "lowers its shield": self.lowers_shield,
            "now acts just before this turn": self.moves,
        }
        return f"{self.thing.name} {listed((deed for deed, is_done in deeds.items() if is_done), 'and')}."


class Stabilized(ThingEvent, frozen=True, tag="stabilized"):
    """A creature stopped dying."""

    change: HpChange
    by_hero_points: bool = False

    def text(self) -> str:
        opening = "spends its hero points, and is stable" if self.by_hero_points else "stable"
        return ", ".join([opening, *self.change.phrases()])


class Recovered(ThingEvent, frozen=True, tag="recovered"):
    """A creature regained HP by itself."""

    means: Means
    amount: int
    change: HpChange

    def text(self) -> str:
        return f"{self.means} {self.amount}. {self.change.after_gain(self.amount)}"


class ActionsCounted(ThingEvent, frozen=True, tag="actions"):
    """Conditions changed how many actions a turn has."""

    actions: int
    causes: tuple[str, ...]

    def text(self) -> str:
        return f"{counted(self.actions, 'action')} this turn ({', '.join(self.causes)})"
