"""A hit or an attack as it is typed, and what an attack roll has to beat."""

from msgspec import Struct
from msgspec.structs import replace

from dented.core.commands.args import Args
from dented.core.commands.damage_syntax import read_damage
from dented.core.dice.notation import Dice, Pool
from dented.core.dice.roller import Throw
from dented.core.errors import Refusal
from dented.core.option_types import COUNT, FLAG, Keys, Option, choice
from dented.core.rules.tls.damage import Blow, Body
from dented.core.rules.tls.model import TYPES, TlsThing
from dented.core.state.world import World
from dented.core.text import listed

DAMAGE_WORDS = (*TYPES, "vit")
SEVERITY = choice("severity", ("minor", "major"))
HIT_OPTIONS = {
    "extreme": Option(FLAG, "Ignores partial resistance, and is only halved by full"),
    "nonlethal": Option(FLAG, "Leaves a creature unconscious at 0 VIT"),
    "wound": Option(SEVERITY, "The wound's severity, should 2 or more VIT be lost"),
}
ROLL_OPTIONS = {
    "target": Option(COUNT, "The roll that hits an object, for this attack"),
    "vs": Option(COUNT, "The defender's called total, DEF included"),
    "adv": Option(SEVERITY, "Advantage: minor is +3, major rolls 3d6"),
    "dis": Option(SEVERITY, "Disadvantage: minor is -3, major rolls 1d6"),
}
DEFENSE_ROLL = Throw("", 6, 2, explodes=True)
_MINOR, _EXTRA_DIE_AT = 3, 10


class Strike(Struct, frozen=True):
    dice: Dice
    options: Blow  # with no amount yet

    @property
    def extra_die(self) -> Dice:
        """What beating the number by 10 adds: nothing here, if the damage was called."""
        return Dice(tuple(Pool(1, pool.sides) for pool in self.dice.pools[:1]))

    def blow(self, total: int, source: str = "") -> Blow:
        amount, options = max(0, total), self.options
        kind = "VIT" if options.type == "vit" else options.type
        traits = [source] * (source not in ("", str(amount))) + [
            n for n in ("extreme", "nonlethal") if getattr(options, n)
        ]
        text = " ".join(
            filter(None, [str(amount), kind or "damage", f"({', '.join(traits)})" * bool(traits)])
        )
        return replace(options, amount=amount, text=text)


def read_strike(args: Args) -> Strike:
    amounts = read_damage(args, DAMAGE_WORDS)
    kinds = list(dict.fromkeys(amount.type for amount in amounts if amount.type))
    if len(kinds) > 1:
        raise Refusal(f"A hit has one type, and this has {listed(kinds, 'and')}. Enter them as two hits.")
    dice = Dice(tuple(pool for a in amounts for pool in a.dice.pools), sum(a.dice.flat for a in amounts))
    options = {name: args.options[name] for name in HIT_OPTIONS if name in args.options}
    return Strike(dice, Blow(0, "".join(kinds), **options))


def attack_throw(options: Keys) -> tuple[Throw, int]:
    """The dice of an attack roll, and what minor advantage adds to them."""
    edge = {name: (options.get("adv") == name) - (options.get("dis") == name) for name in ("minor", "major")}
    return Throw("Attack roll", 6, 2 + edge["major"], explodes=True), _MINOR * edge["minor"]


def body_of(world: World[TlsThing], thing: TlsThing) -> Body:
    """The creature that a hit on `thing` involves, or else the thing alone."""
    root = world.root(thing)
    return Body(root, tuple(world.gear(root))) if root.is_creature else Body(thing)


def is_ready(world: World[TlsThing], creature: TlsThing) -> bool:
    """During a combat, DEF counts toward a defense only from the creature's first turn."""
    seat = creature.seat(world.table.scene)
    return not world.scene.round or bool(seat and seat.began)


def result(margin: int, *, opposed: bool) -> tuple[bool, bool]:
    """Whether an attack hits, and whether it earns the extra die. A defender wins ties."""
    return margin >= opposed, margin >= _EXTRA_DIE_AT
