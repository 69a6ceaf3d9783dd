"""A hit before its dice are rolled."""

from msgspec import Struct

from dented.core.dice.notation import Amount, Dice, Pool
from dented.core.dice.rolls import RolledDice
from dented.core.rules.tls.damage import Blow, Portion
from dented.core.state.records import replace


class Hit(Struct, frozen=True):
    """Damage, direct VIT loss, or one and then the other."""

    damage: Amount | None
    vit: Amount | None = None
    options: Blow = Blow()  # with no amounts
    vit_for_each_die: bool = False  # as from a much larger attacker

    @property
    def extra_die(self) -> Dice:
        """What beating the number by 10 adds: one more of the first die, and nothing if there is none."""
        pools = self.damage.dice.pools if self.damage else ()
        return Dice(tuple(Pool(1, pool.sides) for pool in pools[:1]))

    def blow(self, damage: tuple[RolledDice, ...], vit: RolledDice | None = None) -> Blow:
        """Give the blow for the results of the damage and any extra die, and of any VIT loss."""
        blow = self.options
        if self.damage:
            blow = replace(blow, damage=_portion(self.damage, damage))
        if self.vit and vit:
            blow = replace(blow, vit=_portion(self.vit, (vit,)))
        if self.vit_for_each_die:
            blow = replace(blow, vit=Portion(len(damage)))
        return blow


def _portion(amount: Amount, results: tuple[RolledDice, ...]) -> Portion:
    """Add up the results for an amount. One with dice is at least 1."""
    total = sum(result.total for result in results)
    is_plain = total >= 0 and not amount.dice.pools
    return Portion(max(1 if amount.dice.pools else 0, total), amount.type, () if is_plain else results)
