"""Pathfinder's events of checks, abilities and blows to gear."""

from typing import ClassVar

from dented.core.dice.rolls import RolledDice
from dented.core.events.base import Event, Subject
from dented.core.rules.pf2e.vocabulary import STATISTIC_NAMES, Degree, Statistic
from dented.core.text import counted, listed


class CheckRolled(Event, frozen=True, tag="check"):
    """A thing made a save or a Perception check."""

    thing: Subject
    statistic: Statistic
    total: int | None  # None if only the degree was called
    dc: int | None = None
    degree: Degree | None = None
    natural: int = 0  # 0 if the total was called

    def text(self) -> str:
        text = f"{self.thing.name}'s {STATISTIC_NAMES[self.statistic]}"
        if self.total is not None:
            text += f" {self.total}"
        if self.total is not None and self.natural:
            text += f" (d20 [{self.natural}]{self.total - self.natural:+})"
        return f"{text}." if self.dc is None else f"{text} against DC {self.dc}: {self.degree}."


class AbilityUsed(Event, frozen=True, tag="ability"):
    """A thing used an ability or a spell."""

    by: Subject
    name: str

    def text(self) -> str:
        return f"{self.by.name} uses {self.name}."


class Recharging(Event, frozen=True, tag="recharging"):
    """An ability cannot be used for some of its user's next turns."""

    by: Subject
    name: str
    rounds: RolledDice

    def text(self) -> str:
        rolled = f" ({self.rounds})" if self.rounds.rolls else ""
        turns = counted(max(0, self.rounds.total), "turn")
        return f"{self.by.name} must go {turns} without {self.name}{rolled}."


class RidersApply(Event, frozen=True, tag="riders"):
    """A Strike hit, and has effects that are for the GM to apply."""

    target: Subject
    riders: tuple[str, ...]

    def text(self) -> str:
        return f"Plus {listed(self.riders, 'and')}."


class GearSpared(Event, frozen=True, tag="gear-spared"):
    """A blow to gear did nothing."""

    REASONS: ClassVar[dict[str, str]] = {
        "absent": "{name} has no {piece} to damage.",
        "hard": "{name} is too hard to be broken by that.",
        "unbreakable": "{name} cannot be broken.",
    }

    thing: Subject  # the gear, or its owner if it has none
    reason: str
    piece: str = ""

    def text(self) -> str:
        return self.REASONS[self.reason].format(name=self.thing.name, piece=self.piece)
