"""The verb that asks for odds."""

from dented.core.commands import odds_verb
from dented.core.commands.hittable import check_not_impervious
from dented.core.commands.parameter import group
from dented.core.commands.parameters.targets import target
from dented.core.commands.requests import SolveOdds
from dented.core.commands.verb import verb
from dented.core.errors import Refusal
from dented.core.rules.pf2e import armor_class
from dented.core.rules.pf2e.hits import Hit
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.odds import question
from dented.core.rules.pf2e.verbs.hit_syntax import Context, typed_hit


@verb("odds", "Questions", odds_verb.HELP, "odds door 2d12+4 attack=+9")
def odds(
    context: Context,
    thing: Pf2eThing = target(),
    attack: int | None = odds_verb.ATTACK,
    damage: Hit = group(typed_hit),
) -> SolveOdds:
    if not thing.max_hp:
        raise Refusal(f"{context.world.label(thing)} has no HP on record. Give it some with 'set'.")
    check_not_impervious(context, thing)
    if attack is not None:
        armor_class.required(context.world, thing)
    return odds_verb.ask(
        context, thing, question(context.world, thing, damage, attack=attack, doubles_all=True)
    )
