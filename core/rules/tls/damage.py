"""The arithmetic of one hit: resistance, weakness and the damage loop."""

from collections.abc import Sequence

from msgspec import Struct

from dented.core.dice.rolls import RolledDice
from dented.core.rules.tls.model import TlsThing, resistances
from dented.core.rules.tls.sums import DamageSum, Factor, Levels
from dented.core.rules.tls.vocabulary import Severity
from dented.core.state.records import replace


class Portion(Struct, frozen=True):
    """An amount of damage, or of direct VIT loss."""

    amount: int
    type: str = ""
    dice: tuple[RolledDice, ...] = ()  # where the amount came from, for the log


class Blow(Struct, frozen=True):
    """A hit with its dice rolled: damage, direct VIT loss, or one and then the other."""

    damage: Portion | None = None
    vit: Portion | None = None
    extreme: bool = False
    nonlethal: bool = False
    wound: Severity | None = None

    def sum(self, portion: Portion, taken: int, factors: Sequence[Factor] = ()) -> DamageSum:
        """Record how one of its portions came to what was taken."""
        traits = {"extreme": self.extreme, "nonlethal": self.nonlethal}
        named = tuple(name for name, on in traits.items() if on)
        if portion is self.damage:
            return DamageSum(portion.amount, taken, portion.type, portion.dice, tuple(factors), named)
        remarks: tuple[str, ...] = (portion.type,) if portion.type else ()
        remarks += () if self.damage else named
        return DamageSum(portion.amount, taken, "vit", portion.dice, tuple(factors), remarks)


def levels(thing: TlsThing) -> Levels:
    """Give the numbers of a thing that damage wears down."""
    if thing.kind == "shield":
        return Levels(supply=thing.supply)
    if thing.kind == "barrier":
        return Levels(points=thing.points)
    return Levels(thing.defense, thing.vit)


def after_defenses(
    thing: TlsThing, blow: Blow, gear: Sequence[TlsThing] = (), *, halved: bool = False
) -> DamageSum:
    """Apply resistance and weakness to a blow's damage, rounding down once. Halving leaves at least 1."""
    assert blow.damage
    kind = blow.damage.type or "physical"
    factors: list[Factor] = []
    multiplier = 1
    divisor = 1
    least = 0
    if halved:
        divisor *= 2
        factors.append("halved by the shield")
    resistance = resistances(thing, gear).get(kind)
    if resistance == "full" and not blow.extreme:
        multiplier = 0
        factors.append("fully resisted")
    elif resistance == ("full" if blow.extreme else "partial"):
        least = min(1, blow.damage.amount // divisor)
        divisor *= 2
        factors.append("halved by resistance")
    if kind in thing.weak:
        multiplier *= 2
        factors.append("doubled by weakness")
    return blow.sum(blow.damage, max(least, blow.damage.amount * multiplier // divisor), factors)


def vit_loss(thing: TlsThing, blow: Blow, gear: Sequence[TlsThing] = ()) -> DamageSum:
    """Apply resistance to a blow's direct VIT loss. Only full resistance to its type counts."""
    assert blow.vit
    amount = blow.vit.amount
    if resistances(thing, gear).get(blow.vit.type) != "full":
        return blow.sum(blow.vit, amount)
    if blow.extreme:
        return blow.sum(blow.vit, max(min(1, amount), amount // 2), ["halved by resistance"])
    return blow.sum(blow.vit, 0, ["fully resisted"])


def through_def(thing: TlsThing, amount: int) -> TlsThing:
    """Run the damage loop: each time that DEF is emptied costs 1 VIT and resets it, until VIT is gone."""
    if amount < thing.defense:
        return replace(thing, defense=thing.defense - amount)
    more_losses, rest = divmod(amount - thing.defense, thing.max_def)
    vit = max(0, thing.vit - 1 - more_losses)
    return replace(thing, vit=vit, defense=thing.max_def - rest if vit else thing.max_def)


def hurt(thing: TlsThing, total: DamageSum) -> TlsThing:
    """Give a thing as it is after taking some damage or direct VIT loss."""
    if thing.kind == "barrier":
        return replace(thing, points=max(0, thing.points - total.taken))
    if total.type == "vit":
        return replace(thing, vit=max(0, thing.vit - total.taken))
    return through_def(thing, total.taken) if thing.vit else thing
