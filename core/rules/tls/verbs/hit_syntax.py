"""The parameters that the damaging verbs of These Lucky Stars share."""

from collections.abc import Sequence

from dented.core.commands.context import CommandContext
from dented.core.commands.parameters.damage import damage_amounts
from dented.core.commands.parameters.options import flag, option
from dented.core.dice.notation import Amount, Dice
from dented.core.errors import Refusal
from dented.core.option_types import COUNT, choice
from dented.core.rules.tls.attack_rolls import AttackOptions
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.hits import Hit
from dented.core.rules.tls.model import TlsThing, in_use
from dented.core.rules.tls.vocabulary import SEVERITIES, TYPES, Severity
from dented.core.text import listed

Context = CommandContext[TlsThing]
SEVERITY = choice("severity", SEVERITIES)


def typed_hit(
    amounts: list[Amount] = damage_amounts((*TYPES, "vit")),
    extreme: bool = flag("Ignores partial resistance, and is only halved by full"),
    nonlethal: bool = flag("Leaves a creature unconscious at 0 VIT"),
    wound: Severity | None = option(SEVERITY, "The wound's severity, should 2 or more VIT be lost", None),
) -> Hit:
    """Declare damage of one type, with its options."""
    kinds = list(dict.fromkeys(amount.type for amount in amounts if amount.type))
    if len(kinds) > 1:
        raise Refusal(f"A hit has one type, and this has {listed(kinds, 'and')}. Enter them as two hits.")
    if any(amount.dice.is_scaled for amount in amounts):
        raise Refusal("Dice cannot be multiplied or divided in this game. Give the total.")
    pools = tuple(pool for amount in amounts for pool in amount.dice.pools)
    dice = Dice(pools, sum(amount.dice.flat for amount in amounts))
    return Hit(dice, Blow(0, kinds[0] if kinds else "", extreme, nonlethal, wound))


def attack_options(
    target: int | None = option(COUNT, "The roll that hits an object, for this attack", None),
    vs: int | None = option(COUNT, "The defender's called total, DEF included", None),
    adv: Severity | None = option(SEVERITY, "Advantage: minor is +3, major rolls 3d6", None),
    dis: Severity | None = option(SEVERITY, "Disadvantage: minor is -3, major rolls 1d6", None),
) -> AttackOptions:
    """Declare the options of an attack roll."""
    return AttackOptions(target, vs, adv, dis)


def check_hit(context: Context, things: Sequence[TlsThing], hit: Hit) -> None:
    """Refuse VIT loss to a thing that has none, and forbid a hit on worn armor."""
    for thing in things:
        label = context.world.label(thing)
        if hit.options.is_direct and not thing.max_vit:
            raise Refusal(f"{label} has no VIT. Leave out 'vit'.")
        if context.world.root(thing).is_creature and in_use([thing], "armor"):
            context.forbid(f"{label} is worn armor, which cannot be Shattered unless an effect says so.")
