"""Decision rolls: 2d6 that explode, with advantage and the modifiers that conditions give."""

from typing import NamedTuple

from dented.core.conditions import in_force, modifiers
from dented.core.conditions.modifiers import Reason
from dented.core.dice.rolls import Throw
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import STATISTICS, Severity, Statistic
from dented.core.state.world import World


def reasons(world: World[TlsThing], thing: TlsThing, statistic: Statistic) -> list[Reason]:
    """List the modifiers that a thing's conditions give to a statistic."""
    if not thing.conditions:
        return []
    return modifiers.stack(in_force.reasons_for(world, thing, STATISTICS[statistic]))


def shift(world: World[TlsThing], thing: TlsThing, statistic: Statistic) -> int:
    """Add up the modifiers that a thing's conditions give to a statistic."""
    return sum(reason.amount for reason in reasons(world, thing, statistic))


def minor_advantage(world: World[TlsThing]) -> int:
    """Give what a minor advantage adds."""
    return int(world.built_in.row("advantage", "minor"))


class Advantage(NamedTuple):
    """The advantages and disadvantages of one roll. Two of one size cancel, and two alike count once."""

    gains: tuple[Severity | None, ...] = ()
    loses: tuple[Severity | None, ...] = ()

    def _net(self, size: Severity) -> int:
        return int(size in self.gains) - int(size in self.loses)

    def throw(self, purpose: str, prompt: str, thing: int = 0) -> Throw:
        """Give the dice: 2d6, with one more or fewer for a major advantage or disadvantage."""
        return Throw(purpose, prompt, 6, 2 + self._net("major"), explodes=True, thing=thing)

    def bonus(self, world: World[TlsThing]) -> int:
        """Give what a minor advantage or disadvantage adds."""
        return minor_advantage(world) * self._net("minor")
