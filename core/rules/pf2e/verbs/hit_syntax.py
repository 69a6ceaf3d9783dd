"""The parameters that Pathfinder's damaging verbs share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dented.core.commands import parameter
from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.hittable import whoever_is_striking
from dented.core.commands.parameter import Later, declared, group
from dented.core.commands.parameters.damage import DamageParameter
from dented.core.commands.parameters.options import flag, option
from dented.core.commands.parameters.targets import thing_option
from dented.core.conditions.modifiers import Reason
from dented.core.dice.notation import Dice
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import COUNT, TEXT, choice, number
from dented.core.rules.pf2e import pack_types
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.defenses import standard_phrase
from dented.core.rules.pf2e.hit_text import IGNORED_HARDNESS, REND, WEAPON_DICE, described
from dented.core.rules.pf2e.hits import ADAMANTINE, Hit, Rend, TypedAmount
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import CATEGORIES, SAVE_SPELLINGS, SHORT_TYPES, TRAITS, TYPES, Save
from dented.core.state.records import replace

Context = CommandContext[Pf2eThing]
NATURAL = option(number(1, 20), "What the d20 showed, if 1 or 20", 0)
_COVER = {"lesser": 1, "standard": 2, "greater": 4}
_OFF_GUARD = -2
_MOST_WORDS = 3  # in one trait


class TypedDamage(NamedTuple):
    """The amounts of a hit, and its traits."""

    amounts: list[TypedAmount]
    traits: tuple[str, ...]
    save: Save | None = None


class _Damage(DamageParameter[TypedDamage]):
    def __init__(self, *, is_optional: bool) -> None:
        super().__init__((*TYPES, "precision"), SHORT_TYPES, is_optional=is_optional)
        self.words = (*TYPES, *CATEGORIES, *TRAITS, "fort", "ref", "will")

    def read(self, args: Args, context: parameter.Context, later: Later) -> TypedDamage:
        amounts: list[TypedAmount] = []
        traits: list[str] = []
        words = self.take(args)
        save = None
        while words:
            word = words[0]
            if isinstance(word, Dice):
                amounts.append(TypedAmount(word))
                del words[0]
                continue
            if word in SAVE_SPELLINGS:
                save = SAVE_SPELLINGS[word]
                del words[0]
                continue
            if not self.is_built_in(word):
                if kind := pack_types.damage_type(context.catalogue, word):
                    amounts[-1] = described(amounts[-1], kind)
                    del words[0]
                    continue
                if trait := pack_types.damage_trait(context.catalogue, word):
                    traits.append(trait)
                    del words[0]
                    continue
            # The targets' own words are only gathered where the next two are not both usual ones.
            is_usual = all(isinstance(each, Dice) or each in (*self.words, *self.short) for each in words[:2])
            own = () if is_usual else sorted(set(_named_by_targets(context)))
            if found := _take_traits(words, {*TRAITS, *own}, amounts[-1].type):
                traits += found
                continue
            del words[0]
            meant = word if word in CATEGORIES else self.read_type(args, word, own)
            amounts[-1] = described(amounts[-1], meant)
        for one, other in (("magical", "nonmagical"), ("area", "single")):
            if one in traits and other in traits:
                raise Refusal(f"A hit cannot be both {one} and {other}. Keep one.", word=other)
        return TypedDamage(amounts, tuple(dict.fromkeys(traits)), save)


def _named_by_targets(context: parameter.Context) -> Iterable[str]:
    """Yield the traits that the targets' defenses name, such as sunlight."""
    things = (thing for thing in map(context.world.get, context.targets) if isinstance(thing, Pf2eThing))
    alike = {
        (each.immune, each.partly_immune, each.weak, each.resist, each.regeneration_stopped_by): each
        for each in things
    }
    for thing in alike.values():
        yield from thing.traits_in_defenses


def _take_traits(words: list[Dice | str], accepted: set[str], last_type: str) -> list[str]:
    """Take the most words that make a trait, such as `cold iron`, and give it in standard words."""
    for count in range(min(_MOST_WORDS, len(words)), 0, -1):
        run = [word for word in words[:count] if isinstance(word, str)]
        if len(run) < count:
            continue
        found = ["-".join(run)]
        if found[0] not in accepted:  # it may repeat the type, as in `5 force spell force barrage`
            found = [word for word in standard_phrase(" ".join(run)).split() if word != last_type]
        if found and accepted.issuperset(found):
            del words[:count]
            return found
    return []


def typed_damage(*, is_optional: bool = False) -> TypedDamage:
    """Declare amounts of damage and traits, which take all the remaining words."""
    return declared(_Damage(is_optional=is_optional))


class GearOptions(NamedTuple):
    """What a line says of harm to its target's gear."""

    rend: Rend | None
    to: str
    corrosive: bool

    def added_to(self, hit: Hit) -> Hit:
        """Apply them to a hit, over any that it has."""
        rend = self.rend or hit.rend
        if self.to and rend is None:
            raise Incomplete("to= goes with rend=, as in: rend=same to=sword", keys=["to", "rend"])
        if self.to and rend:
            rend = replace(rend, to=self.to)
        return replace(hit, rend=rend, is_corrosive=hit.is_corrosive or self.corrosive)


def gear_options(
    rend: Rend | None = option(
        REND, 'Also harms gear: "7 acid", "3d6 to sword", same, or "break 12 on crit"', None
    ),
    to: str = option(TEXT, "The piece of gear that it harms, if not worn armor", ""),
    corrosive: bool = flag("The rune: a critical hit deals 3d6 acid to a raised shield, or else to armor"),
) -> GearOptions:
    """Declare the options that harm gear."""
    return GearOptions(rend, to, corrosive)


class Circumstances(NamedTuple):
    """What holds for one attack roll alone."""

    natural: int
    to_ac: tuple[Reason, ...]


def attack_options(
    nat: int = NATURAL,
    off_guard: bool = flag("The target is off-guard to this attack"),
    cover: str = option(choice("cover", _COVER), "The target's cover from this attack", ""),
) -> Circumstances:
    """Declare the options of an attack roll."""
    reasons = [Reason(_COVER[cover], "cover", "circumstance")] if cover else []
    if off_guard:
        reasons.append(Reason(_OFF_GUARD, "off-guard", "circumstance"))
    return Circumstances(nat, tuple(reasons))


class HitOptions(NamedTuple):
    """All of a hit but its amounts and traits."""

    hit: Hit
    by: Pf2eThing | None


NO_HIT_OPTIONS = HitOptions(Hit((), Blow()), None)


def hit_options(
    crit: bool = flag("A critical hit: typed numbers are already doubled, and rolled dice are doubled here"),
    double: bool = flag("A critical hit's typed numbers are not yet doubled"),
    deadly: Dice | None = option(WEAPON_DICE, "Dice that a critical hit adds after doubling", None),
    fatal: Dice | None = option(WEAPON_DICE, "A critical hit rolls this size of die, and one more", None),
    by: Pf2eThing | None = thing_option("Whose usual blow it is, which gives a type and traits"),
    nonlethal: bool = flag("Knocks out at 0 HP, and does nothing to objects"),
    adamantine: int = option(
        replace(COUNT, bare=ADAMANTINE), "Halves Hardness up to 10, or up to the number given", 0
    ),
    razing: int = option(COUNT, "The weapon's damage dice: adds twice that against objects", 0),
    ignore: int | None = option(IGNORED_HARDNESS, "Lowers Hardness by this much", 0),
    exact: bool = flag("Straight to HP, past every defense"),
    gear: GearOptions = group(gear_options),
) -> HitOptions:
    """Declare the options of a hit."""
    blow = Blow((), crit, nonlethal, exact, adamantine, razing, ignore)
    return HitOptions(gear.added_to(Hit((), blow, deadly, fatal, double)), by)


class TypedHit(NamedTuple):
    """A whole hit as it was typed."""

    damage: TypedDamage
    options: HitOptions

    def aimed(
        self,
        context: Context,
        things: Sequence[Pf2eThing],
        *,
        has_save: bool = False,
        is_attack: bool = False,
    ) -> Hit:
        """Complete the hit for its targets, with any usual blow. Outside an attack, `double` means a crit."""
        hit, by = self.options
        amounts, traits, _ = self.damage
        if by is None and context.used_selection and not (has_save or traits):
            is_bare_number = not (amounts[0].type or amounts[0].category)
            by = whoever_is_striking(context.world, things) if is_bare_number else None
        if by and by.deals:
            amounts, traits, _ = _as_usual_blow(context, self.damage, by.deals)
            hit = replace(hit, by=by.name)
        blow = hit.options
        blow = replace(
            blow,
            crit=blow.crit or (hit.doubles_numbers and not is_attack),
            nonlethal=blow.nonlethal or "nonlethal" in traits,
            adamantine=blow.adamantine or (ADAMANTINE if "adamantine" in traits else 0),
            traits=tuple(trait for trait in traits if trait != "nonlethal"),
            is_area=has_save or len(things) > 1,
        )
        return replace(hit, amounts=amounts, options=blow)


def _as_usual_blow(context: Context, damage: TypedDamage, deals: Sequence[str]) -> TypedDamage:
    """Give untyped amounts a usual blow's type, and add its traits to those that were typed."""
    kind = deals[0] if deals[0] in TYPES else pack_types.damage_type(context.catalogue, deals[0])
    amounts = []
    for index, amount in enumerate(damage.amounts):
        joins_previous = index > 0 and amount.category in ("precision", "splash")
        amounts.append(amount if amount.type or joins_previous else replace(amount, type=kind))
    overruled = kind.split()
    if "magical" in damage.traits:
        overruled.append("nonmagical")
    traits = (*damage.traits, *(word for word in deals if word not in overruled))
    return TypedDamage(amounts, tuple(dict.fromkeys(traits)))


def typed_hit(damage: TypedDamage = typed_damage(), options: HitOptions = group(hit_options)) -> TypedHit:
    """Declare damage with its options."""
    return TypedHit(damage, options)
