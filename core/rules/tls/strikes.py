"""The attack that a thing makes with its own numbers, and any weapon's."""

from typing import NamedTuple

from dented.core.conditions.modifiers import Reason
from dented.core.dice.notation import Amount, Dice, Pool
from dented.core.rules.tls import decisions
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.typed_hits import Hit
from dented.core.state.records import replace
from dented.core.state.world import World

_MUCH_LARGER = 2  # sizes


def weapons(world: World[TlsThing], thing: TlsThing) -> list[TlsThing]:
    """List the gear that a thing strikes with, what is ready to use first."""
    found = [item for item in world.gear(thing) if item.is_weapon]
    return sorted(found, key=lambda item: (item.is_out or item.is_empty, item.stowed))


class Strike(NamedTuple):
    """An attacker, and what it attacks with."""

    attacker: TlsThing
    weapon: TlsThing | None = None
    unarmed: bool = False

    @property
    def name(self) -> str:
        if self.weapon:
            return self.weapon.name
        return "unarmed attack" if self.unarmed else "attack"

    @property
    def used(self) -> TlsThing:
        """What gives its damage, and spends any supply: the weapon, or else the attacker itself."""
        return self.weapon or self.attacker

    def reasons(self, world: World[TlsThing]) -> list[Reason]:
        """List what the attacker's conditions add to the roll."""
        return decisions.reasons(world, self.attacker, "attack")

    def bonus(self, world: World[TlsThing]) -> int:
        """Give all that is added to the roll."""
        return (self.attacker.atk or 0) + decisions.shift(world, self.attacker, "attack")

    def hit(self, world: World[TlsThing], target: TlsThing | None, options: Blow) -> Hit:
        """Give the damage to a target, or with None to one of the attacker's own size."""
        attacker = self.attacker
        gap = 0
        if target and target.is_creature:
            gap = _size(world, attacker) - _size(world, target)
        row = "even"
        if abs(gap) >= _MUCH_LARGER:
            row = "larger" if gap > 0 else "smaller"
        modifier = world.built_in.row("numbers", "unarmed") if self.unarmed else self.used.damage or 0
        flat = (attacker.atk or 0) + modifier + decisions.shift(world, attacker, "damage")
        dice = Dice((Pool(1, world.built_in.row("damage_dice", row)),), flat)
        is_crushing = row == "larger"
        amount = Amount(dice, "" if self.unarmed else self.used.deals)
        return Hit(amount, None, replace(options, extreme=options.extreme or is_crushing), is_crushing)

    def summary(self, world: World[TlsThing]) -> str:
        """Write its numbers as a stat block does: `+2 1d8+3 burn`."""
        damage = self.hit(world, None, Blow()).damage
        assert damage
        return f"{self.bonus(world):+} {damage.dice} {damage.type}".strip()


def _size(world: World[TlsThing], thing: TlsThing) -> int:
    """Give a creature's size as a number. Whatever has none is medium."""
    return thing.size_rank or int(world.built_in.row("creature_sizes", "medium"))


def strikes_of(world: World[TlsThing], thing: TlsThing) -> list[Strike]:
    """List the Strikes that a thing's numbers give it."""
    if thing.atk is None:
        return []
    found = [Strike(thing, weapon) for weapon in weapons(world, thing)]
    if thing.is_weapon or not found:
        found.append(Strike(thing))
    return found
