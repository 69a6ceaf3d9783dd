"""The verb that asks for odds."""

from dented.core.commands import odds_verb
from dented.core.commands.hittable import check_not_impervious
from dented.core.commands.parameter import declared, group
from dented.core.commands.parameters.chosen import Choice
from dented.core.commands.parameters.options import option
from dented.core.commands.parameters.targets import target
from dented.core.commands.requests import SolveOdds
from dented.core.commands.verb import verb
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import SIGNED
from dented.core.rules.pf2e import statistics
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.odds import question, repair_question, shield_question
from dented.core.rules.pf2e.verbs import repair as repairs
from dented.core.rules.pf2e.verbs.hit_syntax import (
    NO_HIT_OPTIONS,
    Context,
    HitOptions,
    TypedDamage,
    TypedHit,
    hit_options,
    typed_damage,
)
from dented.core.rules.pf2e.verbs.strikes import ChosenStrike, ready
from dented.core.state.records import replace


@verb("odds", "Questions", odds_verb.HELP, "odds door 2d12+4 attack=+9")
def odds(
    context: Context,
    thing: Pf2eThing = target(),
    strike: Choice[Pf2eThing] | None = declared(ChosenStrike(is_optional=True)),
    damage: TypedDamage = typed_damage(is_optional=True),
    attack: int | None = odds_verb.ATTACK,
    repair: int | None = option(SIGNED, "Each try is a Repair with this modifier", None, "[repair=+N]"),
    options: HitOptions = group(hit_options),
    tools: repairs.Tools = group(repairs.tools),
) -> SolveOdds:
    world = context.world
    if not thing.max_hp:
        raise Refusal(f"{world.label(thing)} has no HP on record. Give it some with 'set'.")
    asked = [strike is not None, bool(damage.amounts), repair is not None]
    if not any(asked):
        raise Incomplete(f"'odds' needs an amount of damage, a Strike or repair=, as in: {odds.example}")
    if sum(asked) > 1:
        raise Refusal("Give one of damage, a Strike and repair=.")
    if repair is not None:
        return _odds_of_repair(context, thing, repair, tools)
    if tools != repairs.Tools() or damage.save:
        raise Refusal("Odds take no save. Here, dc=, rank= and eyepiece go with repair=.")
    if strike and options != NO_HIT_OPTIONS:
        raise Refusal("A Strike brings its own options. Give only attack=, to change its bonus.")

    check_not_impervious(context, thing)
    if strike is None:
        hit = replace(
            TypedHit(damage, options).aimed(context, [thing], is_attack=attack is not None),
            doubles_numbers=True,
        )
    else:
        chosen = ready(context, strike).strike
        hit = chosen.hit
        attack = chosen.bonus if attack is None else attack
        if thing.kind == "shield" and world.root(thing).is_creature:
            statistics.required_ac(world, world.root(thing))
            return odds_verb.ask(context, thing, shield_question(world, thing, hit, attack))
    if attack is not None:
        statistics.required_ac(world, thing)
    return odds_verb.ask(context, thing, question(world, thing, hit, attack=attack))


def _odds_of_repair(context: Context, thing: Pf2eThing, modifier: int, tools: repairs.Tools) -> SolveOdds:
    """Ask how soon Repairs make a thing whole. With no rank known, the crafter is taken to be trained."""
    repairs.check_repairable(context, thing)
    tools = tools._replace(rank=repairs.known_rank(context, tools) or "trained")
    restored = {
        degree: repairs.restored(context, degree, tools) for degree in ("success", "critical success")
    }
    dc = repairs.dc_for(context, thing, tools)
    asking = repair_question(context.world, thing, modifier, dc, restored)
    return odds_verb.ask(context, thing, replace(asking, label=f"{asking.label} ({tools.rank}, DC {dc})"))
