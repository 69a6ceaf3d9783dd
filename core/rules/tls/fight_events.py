"""These Lucky Stars' events of checks, turns, cover and recovery."""

from typing import ClassVar

from dented.core.dice.rolls import Roll, RolledDice
from dented.core.events.base import Event, Subject, ThingEvent
from dented.core.rules.tls.sums import Decision
from dented.core.rules.tls.vocabulary import Cover
from dented.core.text import counted


class CheckRolled(ThingEvent, frozen=True, tag="check"):
    """A thing made a check."""

    statistic: str  # empty if a modifier was typed
    result: Decision
    target: int | None = None
    against: str = ""  # the state or condition that called for it

    def text(self) -> str:
        text = f"{self.statistic} check {self.result}".strip()
        if self.against:
            text = f"{self.against}, {text}"
        if self.target is None:
            return text
        return f"{text} against {self.target}: {'success' if self.result.total >= self.target else 'failure'}"


class CheckDue(Event, frozen=True, tag="check-due"):
    """A creature with no FORT on record has a check to make."""

    thing: Subject
    target: int
    against: str

    def text(self) -> str:
        return f"{self.thing.name} is {self.against}: roll its FORT check against {self.target}."


class BloodRolled(ThingEvent, frozen=True, tag="blood"):
    """A bleeding creature rolled its blood die."""

    roll: Roll
    bleeds: bool

    def text(self) -> str:
        return f"blood die {self.roll}, {'bleeds' if self.bleeds else 'no loss'}"


class PointsCounted(Event, frozen=True, tag="action-points"):
    """A creature's turn began with some action points."""

    joins_last: ClassVar[bool] = True

    points: int
    usual: int
    causes: tuple[str, ...] = ()

    def text(self) -> str:
        if not self.causes:
            return f"{self.points} AP."
        return f"{self.points} AP of {self.usual} ({', '.join(self.causes)})."


class CoverChanged(ThingEvent, frozen=True, tag="cover"):
    """A thing went behind another or came out, or what it is behind changed."""

    cover: Cover
    behind: str = ""

    def text(self) -> str:
        if self.cover != "none":
            return f"{self.cover} cover behind {self.behind}"
        return f"exposed, as {self.behind} gives no cover" if self.behind else "exposed"


class WoundNamed(ThingEvent, frozen=True, tag="wound-named"):
    """A wound that was already taken was given its type."""

    wound: str

    def text(self) -> str:
        return f"its last wound is a {self.wound}"


class Dressed(ThingEvent, frozen=True, tag="dressed"):
    """A wound was dressed."""

    wound: str
    days: RolledDice

    def text(self) -> str:
        return f"{self.wound} dressed. It heals in {self.days} = {counted(max(1, self.days.total), 'day')}"


class WoundHealed(ThingEvent, frozen=True, tag="wound-healed"):
    """A wound healed."""

    wound: str

    def text(self) -> str:
        return f"{self.wound} healed"
