"""The sums of a roll and of a hit as data, and the numbers that a hit changes."""

from collections.abc import Iterable
from typing import Literal

from dented.core.conditions.modifiers import Reason
from dented.core.dice.rolls import Roll, RolledDice
from dented.core.rules.tls.vocabulary import die_name
from dented.core.state.compact import Compact

Factor = Literal[
    "halved by the shield",
    "fully resisted",
    "halved by resistance",
    "doubled by weakness",
    "stopped by the barrier",
]
Reasons = tuple[tuple[int, str], ...]  # each modifier, with where it comes from


def as_pairs(reasons: Iterable[Reason]) -> Reasons:
    """Put modifiers in the form that events store."""
    return tuple((reason.amount, reason.source) for reason in reasons)


def written(reasons: Reasons) -> str:
    """Write modifiers to follow a roll: ` -1 shaken +3 cover`."""
    return "".join(f" {amount:+} {source}".rstrip() for amount, source in reasons)


class Decision(Compact, frozen=True):
    """What an attack or a check came to."""

    total: int
    roll: Roll | None = None  # None if the total was called
    modifier: int = 0
    advantage: int = 0
    reasons: Reasons = ()

    @classmethod
    def of(cls, roll: Roll, modifier: int, advantage: int, reasons: Iterable[Reason]) -> "Decision":
        """Add up a roll and all its modifiers."""
        pairs = as_pairs(reasons)
        total = roll.total + modifier + advantage + sum(amount for amount, _ in pairs)
        return cls(total, roll, modifier, advantage, pairs)

    def __str__(self) -> str:
        if self.roll is None:
            return str(self.total)
        reasons = self.reasons
        if self.advantage:
            reasons = ((self.advantage, "advantage" if self.advantage > 0 else "disadvantage"), *reasons)
        return f"{self.total} ({self.roll}{self.modifier:+}{written(reasons)})"


class DamageSum(Compact, frozen=True):
    """A hit's amount, each factor that it was multiplied by, and what was taken."""

    amount: int
    taken: int
    type: str = ""  # "vit" takes VIT directly
    dice: tuple[RolledDice, ...] = ()  # the damage, then any extra die
    factors: tuple[Factor, ...] = ()
    traits: tuple[str, ...] = ()

    def __str__(self) -> str:
        text = f"{self.amount} {'VIT' if self.type == 'vit' else self.type or 'damage'}"
        remarks = ["+".join(map(str, self.dice)), *self.traits] if self.dice else self.traits
        if remarks:
            text += f" ({', '.join(remarks)})"
        if self.factors:
            text += f", {', '.join(self.factors)} = {self.taken}"
        return text


class Levels(Compact, frozen=True):
    """What damage wears down: DEF and VIT, or else a shield's supply die or a barrier's points."""

    defense: int = 0
    vit: int = 0
    supply: int | None = None
    points: int | None = None

    def __str__(self) -> str:
        if self.supply is not None:
            return die_name(self.supply)
        if self.points is not None:
            return f"{self.points} points"
        return f"DEF {self.defense} VIT {self.vit}"
