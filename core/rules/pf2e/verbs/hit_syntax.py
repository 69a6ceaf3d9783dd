"""The parameters that Pathfinder's damaging verbs share."""

from dented.core.commands.context import CommandContext
from dented.core.commands.parameter import group
from dented.core.commands.parameters.damage import damage_amounts
from dented.core.commands.parameters.options import flag, option
from dented.core.dice.notation import Amount
from dented.core.option_types import COUNT, number, or_none
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.hits import Hit
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import SHORT_TYPES, TYPES
from dented.core.state.records import replace

Context = CommandContext[Pf2eThing]
DAMAGE_WORDS = (*TYPES, "precision")
NATURAL = option(number(1, 20), "What the d20 showed, if 1 or 20", 0)


def hit_options(
    crit: bool = flag("A critical hit: typed numbers are already doubled, and rolled dice are doubled here"),
    nonlethal: bool = flag("Knocks out at 0 HP, and does nothing to objects"),
    adamantine: int = option(
        replace(COUNT, bare=10), "Halves Hardness up to 10, or up to the number given", 0
    ),
    razing: int = option(COUNT, "The weapon's damage dice: adds twice that against objects", 0),
    ignore: int | None = option(or_none(COUNT, "all"), "Lowers Hardness by this much", 0),
    exact: bool = flag("Straight to HP, past every defense"),
) -> Blow:
    """Declare the options of a hit."""
    return Blow((), crit, nonlethal, exact, adamantine, razing, ignore)


def typed_hit(
    amounts: list[Amount] = damage_amounts(DAMAGE_WORDS, SHORT_TYPES), options: Blow = group(hit_options)
) -> Hit:
    """Declare damage with its options."""
    return Hit(amounts, options)
