"""A hit or an attack as it is typed: its options, its dice, and how it lands on one thing."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.damage_syntax import Amount, read_damage
from dented.core.dice.roller import Roller
from dented.core.option_types import COUNT, FLAG, Option, or_word
from dented.core.rules.pf2e import damage, hit_points
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.model import Pf2eThing, armor_class
from dented.core.rules.pf2e.vocabulary import CRITICAL_SUCCESS, SHORT_TYPES, SUCCESS, TYPES, degree
from dented.core.state.world import World

DAMAGE_WORDS = (*TYPES, "precision")
OPTIONS = {
    "crit": Option(
        FLAG, "A critical hit: typed numbers are already doubled, and rolled dice are doubled here"
    ),
    "nonlethal": Option(FLAG, "Knocks out at 0 HP, and does nothing to objects"),
    "adamantine": Option(replace(COUNT, bare=10), "Halves Hardness up to 10, or up to the number given"),
    "razing": Option(COUNT, "The weapon's damage dice: adds twice that against objects"),
    "ignore": Option(or_word(COUNT, "all", None), "Lowers Hardness by this much"),
    "exact": Option(FLAG, "Straight to HP, past every defense"),
}


class Strike(Struct, frozen=True):
    amounts: tuple[Amount, ...]
    options: Blow  # with no amounts yet

    def blow(
        self, totals: Sequence[int], *, crit: bool = False, doubles_all: bool = False, save: str = ""
    ) -> Blow:
        """A crit doubles the amounts that have dice, and with `doubles_all` the typed numbers too."""
        crit = crit or self.options.crit
        amounts = tuple(
            (max(0, total) * (2 if crit and (doubles_all or amount.dice.pools) else 1), amount.type)
            for total, amount in zip(totals, self.amounts, strict=True)
        )
        return replace(self.options, amounts=amounts, crit=crit, save=save)

    def roll(self, dice: Roller, why: str = "Damage", *, by_pc: bool = False) -> "Rolled":
        rolls = [dice.total(amount.dice, why, by_pc=by_pc) for amount in self.amounts]
        return Rolled(self, [total for total, _ in rolls], [text for _, text in rolls])


class Rolled(Struct, frozen=True):
    strike: Strike
    totals: list[int]
    texts: list[str]

    def blow(self, *, crit: bool = False, doubles_all: bool = False, save: str = "") -> tuple[Blow, str]:
        """The blow, and the start of its sum in words."""
        blow = self.strike.blow(self.totals, crit=crit, doubles_all=doubles_all, save=save)
        parts = []
        for (amount, kind), total, text in zip(blow.amounts, self.totals, self.texts, strict=True):
            source = f"2 × {text if text.isdigit() else f'({text})'}" if amount > total > 0 else text
            parts.append(" ".join(filter(None, [str(amount), kind, f"({source})" * (source != str(amount))])))
        traits = [name for name in ("crit", "nonlethal", "exact") if getattr(blow, name)]
        return blow, " + ".join(parts) + (f" ({', '.join(traits)})" if traits else "")


def read_strike(args: Args) -> Strike:
    options = {name: args.options[name] for name in OPTIONS if name in args.options}
    return Strike(tuple(read_damage(args, DAMAGE_WORDS, SHORT_TYPES)), Blow((), **options))


def target_ac(world: World[Pf2eThing], thing: Pf2eThing) -> int | None:
    """A part with no AC of its own is as hard to hit as the whole."""
    owner = world.root(thing)
    subject = owner if thing.ac is None and not owner.is_creature else thing
    return armor_class(subject, world.gear(subject))[0]


def attack_degree(total: int, ac: int | None, natural: int) -> int:
    return SUCCESS if ac is None else degree(total, ac, natural)


def is_crit(step: int) -> bool:
    return step == CRITICAL_SUCCESS


def suffer(thing: Pf2eThing, amount: int, blow: Blow) -> Pf2eThing:
    return hit_points.lose(thing, amount, crit=blow.crit, severe=blow.save == "cf", nonlethal=blow.nonlethal)


def report(
    play: CommandContext[Pf2eThing], thing: Pf2eThing, after: Pf2eThing, amount: int, steps: list[str]
) -> None:
    text = " ".join(steps) + (f" = {amount}" if len(steps) > 1 else "")
    change = hit_points.change(thing, after)
    if amount > thing.temp_hp and thing.is_creature and not thing.max_hp:
        change = ", ".join(filter(None, [f"Take {amount - thing.temp_hp}", change]))
    play.report(
        after, f"{text}. {change or ('It was already at 0 HP' if amount and thing.max_hp else 'No damage')}"
    )


def land(play: CommandContext[Pf2eThing], thing: Pf2eThing, blow: Blow, opening: str) -> None:
    steps = [opening]
    amount = damage.taken(thing, blow, steps)
    report(play, thing, suffer(thing, amount, blow), amount, steps)
