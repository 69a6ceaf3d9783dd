"""Events of the turn order, conditions and scenes."""

from typing import Literal

from dented.core.dice.rolls import Roll, RolledDice
from dented.core.events.base import Event, Subject, ThingEvent
from dented.core.events.things import names
from dented.core.state.records import Condition
from dented.core.text import counted, listed


class InitiativeSet(ThingEvent, frozen=True, tag="initiative"):
    """A thing took a place in the turn order."""

    total: int
    roll: Roll | None = None
    modifier: int = 0
    first: bool = False  # it is of the side that started the fight
    first_bonus: int = 0

    def text(self) -> str:
        text = "initiative "
        if self.roll:
            bonus = f" + {self.first_bonus} for starting" if self.first_bonus else ""
            text += f"{self.roll}{self.modifier:+}{bonus} = "
        text += str(self.total)
        return f"{text}, first" if self.first else text


class TurnBegan(Event, frozen=True, tag="turn"):
    """A thing's turn began."""

    thing: Subject
    round: int

    def text(self) -> str:
        return f"Round {self.round}: {self.thing.name}'s turn."


class Reminded(Event, frozen=True, tag="reminder"):
    """There is something to bear in mind on this turn."""

    thing: Subject
    reminders: tuple[str, ...]

    def text(self) -> str:
        return f"Reminder for {self.thing.name}: {', '.join(self.reminders)}."


class LeftOut(Event, frozen=True, tag="left-out"):
    """A combat began without some creatures."""

    things: tuple[Subject, ...]

    def text(self) -> str:
        return f"Left out, with no initiative: {names(self.things)}."


class NobodyLeft(Event, frozen=True, tag="nobody-left"):
    """The last who could act fell as its turn ended."""

    def text(self) -> str:
        return "Nobody is left to take a turn."


class Delayed(Event, frozen=True, tag="delayed"):
    """A thing put off its turn."""

    thing: Subject

    def text(self) -> str:
        return f"{self.thing.name} delays, until a 'move' brings it back."


class Moved(Event, frozen=True, tag="moved"):
    """A thing moved in the turn order."""

    thing: Subject
    where: Literal["before", "after"]
    other: Subject

    def text(self) -> str:
        return f"{self.thing.name} now acts {self.where} {self.other.name}."


class CombatEnded(Event, frozen=True, tag="combat-ended"):
    """The combat ended."""

    rounds: int

    def text(self) -> str:
        return (
            f"The combat ends after {counted(self.rounds, 'round')}." if self.rounds else "The combat ends."
        )


class StillInDanger(Event, frozen=True, tag="in-danger"):
    """Outside a combat, a thing is dying or losing health, which only turns roll for."""

    thing: Subject
    dangers: tuple[str, ...]

    def text(self) -> str:
        return f"{self.thing.name} is still in danger: {listed(self.dangers, 'and')}."


class TimePassed(Event, frozen=True, tag="time"):
    """Time passed outside a combat."""

    amount: int
    unit: str

    def text(self) -> str:
        return (
            f"{counted(self.amount, self.unit.removesuffix('s'))} {'passes' if self.amount == 1 else 'pass'}."
        )


class ConditionSet(ThingEvent, frozen=True, tag="condition"):
    """A thing gained a condition, or the condition changed."""

    condition: Condition  # without its rule
    higher: int = 0  # the value of another copy, which applies in its place

    def text(self) -> str:
        if self.higher:
            return f"{self.condition}, but {self.condition.name} {self.higher} applies"
        return str(self.condition)


class ShruggedOff(Event, frozen=True, tag="immune"):
    """One of several targets was immune to a condition."""

    thing: Subject
    name: str

    def text(self) -> str:
        return f"{self.thing.name} is immune to {self.name}."


class DurationRolled(Event, frozen=True, tag="duration"):
    """Dice said how long a condition lasts."""

    dice: RolledDice
    unit: str

    def text(self) -> str:
        return f"It lasts {self.dice} = {counted(max(1, self.dice.total), self.unit.removesuffix('s'))}."


class ConditionEnded(ThingEvent, frozen=True, tag="condition-ended"):
    """A condition ended."""

    name: str
    ending: str = ""  # its rule's own words for that

    def text(self) -> str:
        return self.ending or f"{self.name} ends"


class SceneEntered(Event, frozen=True, tag="scene"):
    """The GM and the party went to a scene."""

    name: str
    new: bool = False

    def text(self) -> str:
        return f"Scene: {self.name} (new)." if self.new else f"Scene: {self.name}."


class Renumbered(Event, frozen=True, tag="renumbered"):
    """A thing took a number, since one of the party arrived with its name."""

    thing: Subject
    name: str

    def text(self) -> str:
        return f"The {self.thing.name} that was here is now {self.name}."


class ScenePresented(Event, frozen=True, tag="presented"):
    """The players' view went to a scene."""

    name: str

    def text(self) -> str:
        return f"The players see {self.name}."
