"""The arithmetic of one hit: resistance, weakness and the damage loop."""

from msgspec import Struct

from dented.core.dice.rolls import RolledDice
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.sums import DamageSum, Factor, Levels
from dented.core.rules.tls.vocabulary import Severity
from dented.core.state.records import replace


class Blow(Struct, frozen=True):
    """Damage with its dice rolled."""

    amount: int = 0
    type: str = ""  # "vit" takes VIT directly
    extreme: bool = False
    nonlethal: bool = False
    wound: Severity | None = None
    dice: tuple[RolledDice, ...] = ()  # where the amount came from, for the log

    @property
    def is_direct(self) -> bool:
        return self.type == "vit"

    def sum(self, taken: int, factors: tuple[Factor, ...] = ()) -> DamageSum:
        """Record how it came to what was taken."""
        traits = {"extreme": self.extreme, "nonlethal": self.nonlethal}
        named = tuple(name for name, on in traits.items() if on)
        return DamageSum(self.amount, taken, self.type, self.dice, factors, named)


def levels(thing: TlsThing) -> Levels:
    """Give the numbers of a thing that damage wears down."""
    if thing.kind == "shield":
        return Levels(supply=thing.supply)
    if thing.kind == "barrier":
        return Levels(points=thing.points)
    return Levels(thing.defense, thing.vit)


def after_defenses(thing: TlsThing, blow: Blow, *, halved: bool = False) -> DamageSum:
    """Apply resistance and weakness, rounding down once. Direct VIT loss passes both."""
    if blow.is_direct:
        return blow.sum(blow.amount)
    kind = blow.type or "physical"
    factors: list[Factor] = []
    multiplier = 1
    divisor = 1
    if halved:
        divisor *= 2
        factors.append("halved by the shield")
    resistance = dict(thing.resist).get(kind)
    if resistance == "full" and not blow.extreme:
        multiplier = 0
        factors.append("fully resisted")
    elif resistance == ("full" if blow.extreme else "partial"):
        divisor *= 2
        factors.append("halved by resistance")
    if kind in thing.weak:
        multiplier *= 2
        factors.append("doubled by weakness")
    return blow.sum(blow.amount * multiplier // divisor, tuple(factors))


def through_def(thing: TlsThing, amount: int) -> TlsThing:
    """Run the damage loop: each time that DEF is emptied costs 1 VIT and resets it, until VIT is gone."""
    if amount < thing.defense:
        return replace(thing, defense=thing.defense - amount)
    more_losses, rest = divmod(amount - thing.defense, thing.max_def)
    vit = max(0, thing.vit - 1 - more_losses)
    return replace(thing, vit=vit, defense=thing.max_def - rest if vit else thing.max_def)


def hurt(thing: TlsThing, amount: int, blow: Blow) -> TlsThing:
    """Give a thing as it is after taking some damage from a blow."""
    if thing.kind == "barrier":
        return replace(thing, points=max(0, thing.points - amount))
    if not blow.is_direct:
        return through_def(thing, amount) if thing.vit else thing
    return replace(thing, vit=max(0, thing.vit - amount), defense=thing.max_def) if amount else thing
