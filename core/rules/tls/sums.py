"""The sum of a hit as data, and the numbers that it changes."""

from typing import Literal

from dented.core.dice.rolls import RolledDice
from dented.core.rules.tls.vocabulary import die_name
from dented.core.state.compact import Compact

Factor = Literal["halved by the shield", "fully resisted", "halved by resistance", "doubled by weakness"]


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
