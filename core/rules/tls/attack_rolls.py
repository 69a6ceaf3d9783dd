"""The dice of an attack, and what it has to beat."""

from typing import NamedTuple

from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import Severity
from dented.core.state.world import World

DEFENSE = Throw("defense", "", 6, 2, explodes=True)
_MINOR_ADVANTAGE = 3
_EXTRA_DIE_AT = 10


class AttackOptions(NamedTuple):
    """What can change one attack roll."""

    target: int | None = None
    vs: int | None = None
    adv: Severity | None = None
    dis: Severity | None = None

    def _net(self, size: Severity) -> int:
        """Give 1 for advantage of this size, -1 for disadvantage, and 0 for both or neither."""
        if self.adv == size and self.dis != size:
            return 1
        return -1 if self.dis == size and self.adv != size else 0

    @property
    def throw(self) -> Throw:
        """The attack's dice: 2d6, with one more or fewer for a major advantage or disadvantage."""
        return Throw("attack", "Attack roll", 6, 2 + self._net("major"), explodes=True)

    @property
    def advantage(self) -> int:
        """What a minor advantage or disadvantage adds."""
        return _MINOR_ADVANTAGE * self._net("minor")

    def fixed_number(self, defender: TlsThing, thing: TlsThing) -> int | None:
        """Give what an attack on a thing is compared with, or None if its defender has to roll for that."""
        if defender.is_creature:
            if self.vs is None and self.target is not None:
                reason = f"{thing.name} is defended by a roll, so it takes vs= and not target=."
                raise Refusal(reason, keys=["target"])
            return self.vs
        if self.target is not None:
            return self.target
        if self.vs is not None:
            raise Refusal(
                f"{thing.name} is an unattended object, so it takes target= and not vs=.", keys=["vs"]
            )
        return thing.target or 0


def defends_with_def(world: World[TlsThing], creature: TlsThing) -> bool:
    """Tell whether a creature adds its DEF to a defense. During a combat, it does from its first turn."""
    slot = creature.slot(world.scene_id)
    return not world.scene.round or bool(slot and slot.began)


class AttackResult(NamedTuple):
    """How an attack went."""

    hits: bool
    earns_extra_die: bool


def result(margin: int, *, opposed: bool) -> AttackResult:
    """Judge an attack by how far it passed its number. A defender wins a tie, and an object does not."""
    return AttackResult(margin > 0 if opposed else margin >= 0, margin >= _EXTRA_DIE_AT)
