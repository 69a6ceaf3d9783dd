"""A hit from its dice to its landing on one thing."""

from collections.abc import Sequence

from msgspec import Struct

from dented.core.dice.notation import Amount
from dented.core.dice.roller import Roller
from dented.core.dice.rolls import RolledDice
from dented.core.rules.pf2e import damage, hit_points
from dented.core.rules.pf2e.damage import Blow, Steps
from dented.core.rules.pf2e.events import Damaged, HpChange
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.sums import DamagePart, DamageSum
from dented.core.rules.pf2e.vocabulary import Degree
from dented.core.rules.resolution import Resolution
from dented.core.state.records import replace


class Hit(Struct, frozen=True):
    """Damage as it was typed, before any dice are rolled."""

    amounts: Sequence[Amount]
    options: Blow  # with no amounts yet

    def blow(
        self,
        totals: Sequence[int],
        *,
        crit: bool = False,
        doubles_all: bool = False,
        save: Degree | None = None,
    ) -> Blow:
        """Give the blow for these totals. A crit doubles those with dice, or with `doubles_all` every one."""
        crit = crit or self.options.crit
        amounts = []
        for total, amount in zip(totals, self.amounts, strict=True):
            is_doubled = crit and (doubles_all or amount.dice.pools)
            amounts.append((max(0, 2 * total if is_doubled else total), amount.type))
        return replace(self.options, amounts=tuple(amounts), crit=crit, save=save)

    def roll(
        self, dice: Roller, purpose: str = "damage", prompt: str = "Damage", thing: int = 0
    ) -> "RolledHit":
        """Roll each amount."""
        return RolledHit(
            self, [dice.total(amount.dice, purpose, prompt, thing=thing) for amount in self.amounts]
        )


class RolledHit(Struct, frozen=True):
    """A hit with its dice rolled. Several targets share one."""

    hit: Hit
    results: Sequence[RolledDice]

    def blow(self, *, crit: bool = False, doubles_all: bool = False, save: Degree | None = None) -> Blow:
        """Give the blow that one target receives."""
        totals = [result.total for result in self.results]
        return self.hit.blow(totals, crit=crit, doubles_all=doubles_all, save=save)

    def sum(self, blow: Blow, steps: Steps, taken: int) -> DamageSum:
        """Record how one of its blows came to what was taken."""
        parts = []
        for (amount, kind), result in zip(blow.amounts, self.results, strict=True):
            is_plain = not result.rolls and result.total == amount
            parts.append(DamagePart(amount, kind, None if is_plain else result))
        traits = {"crit": blow.crit, "nonlethal": blow.nonlethal, "exact": blow.exact}
        return DamageSum(tuple(parts), taken, tuple(steps), tuple(name for name, on in traits.items() if on))


def hurt(thing: Pf2eThing, amount: int, blow: Blow) -> Pf2eThing:
    """Give a thing as it is after taking some damage from a blow."""
    severe = blow.save == "critical failure"
    return hit_points.lose(thing, amount, crit=blow.crit, severe=severe, nonlethal=blow.nonlethal)


def land(
    resolution: Resolution[Pf2eThing],
    thing: Pf2eThing,
    rolled: RolledHit,
    blow: Blow,
    *,
    persistent: bool = False,
) -> None:
    """Apply a blow to a thing, and log the sum."""
    steps: Steps = []
    taken = damage.taken(thing, blow, steps)
    after = hurt(thing, taken, blow)
    change = HpChange.between(thing, after)
    resolution.emit(Damaged(resolution.update(after), rolled.sum(blow, steps, taken), change, persistent))
