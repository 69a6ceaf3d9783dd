"""The verb that asks for odds."""

from dented.core.commands import odds_verb
from dented.core.commands.hittable import check_not_impervious
from dented.core.commands.parameter import group
from dented.core.commands.parameters.targets import target
from dented.core.commands.requests import SolveOdds
from dented.core.commands.verb import verb
from dented.core.errors import Refusal
from dented.core.rules.pf2e import statistics
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.odds import question
from dented.core.rules.pf2e.verbs.hit_syntax import Context, TypedHit, typed_hit
from dented.core.state.records import replace


@verb("odds", "Questions", odds_verb.HELP, "odds door 2d12+4 attack=+9")
def odds(
    context: Context,
    thing: Pf2eThing = target(),
    attack: int | None = odds_verb.ATTACK,
    typed: TypedHit = group(typed_hit),
) -> SolveOdds:
    if not thing.max_hp:
        raise Refusal(f"{context.world.label(thing)} has no HP on record. Give it some with 'set'.")
    check_not_impervious(context, thing)
    if attack is not None:
        statistics.required_ac(context.world, thing)
    hit = replace(typed.aimed(context, [thing], is_attack=attack is not None), doubles_numbers=True)
    return odds_verb.ask(context, thing, question(context.world, thing, hit, attack=attack))
