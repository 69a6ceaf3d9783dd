"""The sum of a hit as data: each amount, each step that changed it, and what was taken."""

from functools import lru_cache
from typing import Literal

from dented.core.dice.rolls import RolledDice
from dented.core.state.compact import Compact


class DamagePart(Compact, frozen=True):
    """One amount of a hit, after any doubling."""

    amount: int
    type: str = ""
    source: RolledDice | None = None  # what was rolled or typed, where that is not just the amount
    category: str = ""  # precision or splash; or deadly or fatal, for the dice that those add

    def __str__(self) -> str:
        text = " ".join(word for word in (str(self.amount), self.type, self.category) if word)
        if self.source is None:
            return text
        if not self.amount > self.source.total > 0:
            return f"{text} ({self.source})"
        return f"{text} (2 × ({self.source}))" if self.source.rolls else f"{text} (2 × {self.source})"


Reason = Literal["immunity", "save", "weakness", "resistance", "razing", "hardness"]


class Adjustment(Compact, frozen=True):
    """One step of a sum."""

    reason: Reason
    amount: int  # what it adds, or if negative takes off
    name: str = ""  # the defense, or the degree of the save
    in_full: int | None = None  # the whole Hardness, where part of it was ignored

    def __str__(self) -> str:
        return f"{'+' if self.amount > 0 else '-'} {abs(self.amount)} {self._why()}"

    def _why(self) -> str:
        match self.reason:
            case "immunity":
                return f"{self.name or 'damage'} (immune)"
            case "save":
                return f"for {self.name}"
            case "hardness":
                return "Hardness" if self.in_full is None else f"Hardness (of {self.in_full})"
            case "razing":
                return "razing"
        return f"{self.name} {self.reason}"


class DamageSum(Compact, frozen=True):
    """A whole sum."""

    parts: tuple[DamagePart, ...]
    taken: int
    adjustments: tuple[Adjustment, ...] = ()
    traits: tuple[str, ...] = ()
    by: str = ""  # the name of whoever's usual blow it is

    def __str__(self) -> str:
        return _worded(self)


@lru_cache(maxsize=256)
def _worded(damage: DamageSum) -> str:
    """Word a sum, which many of a crowd share."""
    text = " + ".join(map(str, damage.parts))
    remarks = list(damage.traits)
    if damage.by:
        remarks.append(f"by {damage.by}")
    if remarks:
        text += f" ({', '.join(remarks)})"
    if damage.adjustments:
        text += f" {' '.join(map(str, damage.adjustments))} = {damage.taken}"
    return text
