"""Supply dice: spending them, and how long they last."""

from dented.core.dice.roller import Roller
from dented.core.dice.rolls import Roll, Throw
from dented.core.rules.resolution import Resolution
from dented.core.rules.tls.events import SupplyRolled
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import SUPPLY_DROPS_AT, SUPPLY_SIZES, resized
from dented.core.state.records import replace


def expected_uses(thing: TlsThing) -> float:
    """Give the mean number of uses until a thing's die is empty."""
    if thing.single_shot:
        return float(SUPPLY_SIZES.index(thing.supply))
    return sum(sides / SUPPLY_DROPS_AT for sides in SUPPLY_SIZES if sides <= thing.supply)


def spent(thing: TlsThing, dice: Roller, label: str, *, by_pc: bool) -> tuple[TlsThing, Roll | None]:
    """Give a thing as it is after one use, with the roll unless it is `single_shot`."""
    lower = replace(thing, supply=resized(thing.supply, -1))
    if thing.single_shot:
        return lower, None
    roll = dice.roll(Throw("supply", f"Supply roll for {label}", thing.supply, thing=thing.id), by_pc=by_pc)
    return lower if roll.total <= SUPPLY_DROPS_AT else thing, roll


def spend(resolution: Resolution[TlsThing], thing_id: int) -> None:
    """Use up some of a thing's supply, if it has any. A shield's die is not for using."""
    world = resolution.world
    thing = world[thing_id]
    if thing.has_supply and thing.supply:
        after, roll = spent(thing, resolution.dice, world.label(thing), by_pc=world.in_party(thing))
        resolution.emit(SupplyRolled(resolution.update(after), roll, after.supply))
