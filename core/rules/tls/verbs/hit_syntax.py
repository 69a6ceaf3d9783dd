"""The parameters that the damaging verbs of These Lucky Stars share."""

from collections.abc import Sequence

from dented.core.catalogue import DAMAGE_TYPES
from dented.core.commands import parameter
from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.hittable import whoever_is_striking
from dented.core.commands.parameter import Later, declared, group
from dented.core.commands.parameters.damage import DamageParameter
from dented.core.commands.parameters.options import flag, option
from dented.core.commands.parameters.values import CHECK, Check
from dented.core.dice.damage_text import needs_own_amount
from dented.core.dice.notation import Amount, Dice
from dented.core.errors import Refusal
from dented.core.option_types import choice
from dented.core.rules.tls import strikes
from dented.core.rules.tls.attack_rolls import AttackOptions
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.model import TlsThing, in_use
from dented.core.rules.tls.typed_hits import Hit
from dented.core.rules.tls.vocabulary import COVERS, SEVERITIES, TYPES, Cover, Severity
from dented.core.state.records import replace
from dented.core.text import listed

Context = CommandContext[TlsThing]
SEVERITY = choice("severity", SEVERITIES)
ADVANTAGE = option(SEVERITY, "Advantage: minor is +3, major rolls 3d6", None)
DISADVANTAGE = option(SEVERITY, "Disadvantage: minor is -3, major rolls 1d6", None)


class _Damage(DamageParameter[Hit]):
    """Amounts of damage, and amounts that `vit` follows. Each can have a type."""

    def __init__(self, *, is_optional: bool) -> None:
        super().__init__((*TYPES, "vit"), {}, is_optional=is_optional)

    def read(self, args: Args, context: parameter.Context, later: Later) -> Hit:
        amounts: list[Amount] = []
        direct = set()  # positions in `amounts`
        for word in self.take(args):
            if isinstance(word, Dice):
                amounts.append(Amount(word))
            elif (kind := self._type(args, context, word)) == "vit":
                direct.add(len(amounts) - 1)
            elif amounts[-1].type:
                raise needs_own_amount(kind)
            else:
                amounts[-1] = Amount(amounts[-1].dice, kind)
        return Hit(
            damage=_together([amount for index, amount in enumerate(amounts) if index not in direct]),
            vit=_together([amount for index, amount in enumerate(amounts) if index in direct]),
        )

    def _type(self, args: Args, context: parameter.Context, word: str) -> str:
        row = None if self.is_built_in(word) else context.catalogue.get((DAMAGE_TYPES,), word)
        return row.id if row else self.read_type(args, word)


def _together(amounts: Sequence[Amount]) -> Amount | None:
    kinds = list(dict.fromkeys(amount.type for amount in amounts if amount.type))
    if len(kinds) > 1:
        raise Refusal(f"A hit has one type, and this has {listed(kinds, 'and')}. Enter them as two hits.")
    if any(amount.dice.is_scaled for amount in amounts):
        raise Refusal("Dice cannot be multiplied or divided in this game. Give the total.")
    pools = tuple(pool for amount in amounts for pool in amount.dice.pools)
    dice = Dice(pools, sum(amount.dice.flat for amount in amounts))
    return Amount(dice, kinds[0] if kinds else "") if amounts else None


def typed_damage(*, is_optional: bool = False) -> Hit:
    """Declare damage and direct VIT loss, which take all the remaining words."""
    return declared(_Damage(is_optional=is_optional))


def hit_options(
    extreme: bool = flag("Ignores partial resistance, and is only halved by full"),
    nonlethal: bool = flag("Leaves a creature unconscious at 0 VIT"),
    wound: Severity | None = option(SEVERITY, "The wound's severity, should 2 or more VIT be lost", None),
) -> Blow:
    """Declare the options of any hit."""
    return Blow(None, None, extreme, nonlethal, wound)


def typed_hit(hit: Hit = typed_damage(), options: Blow = group(hit_options)) -> Hit:
    """Declare damage with its options."""
    return replace(hit, options=options)


def attack_options(
    target: Check | None = option(CHECK, "The roll that hits an object; with a sign, a change to that", None),
    vs: Check | None = option(
        CHECK, "The defender's called total; with a sign, a modifier to its roll", None
    ),
    adv: Severity | None = ADVANTAGE,
    dis: Severity | None = DISADVANTAGE,
    cover: Cover | None = option(choice("cover", COVERS), "The defender's cover from this attack", None),
    surprise: bool = flag("The defender rolls the dice alone"),
) -> AttackOptions:
    """Declare the options of an attack roll."""
    return AttackOptions(target, vs, adv, dis, cover, surprise)


def check_hit(context: Context, things: Sequence[TlsThing], hit: Hit) -> None:
    """Refuse VIT loss to a thing that has none, and forbid a hit on worn armor."""
    for thing in things:
        label = context.world.label(thing)
        if hit.vit and not thing.max_vit:
            raise Refusal(f"{label} has no VIT. Leave out 'vit'.")
        if context.world.root(thing).is_creature and in_use([thing], "armor"):
            context.forbid(f"{label} is worn armor, which cannot be Shattered unless an effect says so.")


def as_usual_blow(context: Context, things: Sequence[TlsThing], hit: Hit) -> Hit:
    """Give untyped damage to the selected rows the type that whoever has the turn `deals`."""
    if not context.used_selection or hit.damage is None or hit.damage.type:
        return hit
    actor = whoever_is_striking(context.world, things)
    if actor is None:
        return hit
    weapons = strikes.weapons(context.world, actor)
    deals = actor.deals or (weapons[0].deals if len(weapons) == 1 else "")
    return replace(hit, damage=Amount(hit.damage.dice, deals))
