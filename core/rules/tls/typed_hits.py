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
    def main(self) -> Amount:
        """The damage, or if there is none, the VIT loss."""
        amount = self.damage or self.vit
        assert amount
        return amount

    @property
    def rider(self) -> Amount | None:
        """The VIT loss that follows damage."""
        return self.vit if self.damage else None

    @property
    def extra_die(self) -> Dice:
        """What beating the number by 10 adds: one more of the first die, and nothing if there is none."""
        return Dice(tuple(Pool(1, pool.sides) for pool in self.main.dice.pools[:1]))

    def blow(self, results: tuple[RolledDice, ...], rider: RolledDice | None = None) -> Blow:
        """Give the blow for the results of the main amount and any extra die, and of any rider."""
        main = _portion(self.main, results)
        if not self.damage:
            return replace(self.options, vit=main)
        vit = _portion(self.vit, (rider,)) if self.vit and rider else None
        return replace(self.options, damage=main, vit=Portion(len(results)) if self.vit_for_each_die else vit)


def _portion(amount: Amount, results: tuple[RolledDice, ...]) -> Portion:
    """Add up the results for an amount. One with dice is at least 1."""
    total = sum(result.total for result in results)
    is_plain = total >= 0 and not amount.dice.pools
    return Portion(max(1 if amount.dice.pools else 0, total), amount.type, () if is_plain else results)
