"""The verb that asks for odds."""

from dented.core.commands import odds_verb
from dented.core.commands.hittable import check_not_impervious
from dented.core.commands.parameter import declared, group
from dented.core.commands.parameters.chosen import Choice
from dented.core.commands.parameters.targets import target
from dented.core.commands.requests import SolveOdds
from dented.core.commands.verb import verb
from dented.core.errors import Incomplete, Refusal
from dented.core.rules.tls.attack_rolls import AttackOptions
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.odds import Attacking, question, with_weapon
from dented.core.rules.tls.typed_hits import Hit
from dented.core.rules.tls.verbs import resolving, striking
from dented.core.rules.tls.verbs.hit_syntax import (
    Context,
    attack_options,
    check_hit,
    hit_options,
    typed_damage,
)
from dented.core.state.records import replace


@verb("odds", "Questions", odds_verb.HELP, "odds door 2d8 attack=+1")
def odds(
    context: Context,
    thing: TlsThing = target(),
    attack: int | None = odds_verb.ATTACK,
    by: Choice[TlsThing] | None = declared(striking.Weapon(is_optional=True)),
    damage: Hit = typed_damage(is_optional=True),
    unarmed: bool = striking.UNARMED,
    blow: Blow = group(hit_options),
    options: AttackOptions = group(attack_options),
) -> SolveOdds:
    world = context.world
    is_typed = bool(damage.damage or damage.vit)
    if by and (is_typed or attack is not None):
        raise Refusal("A strike brings its own attack roll and damage. Give either the strike, or those.")
    if not (by or is_typed):
        raise Incomplete(f"'odds' needs an amount of damage or a strike, as in: {odds.example}")
    given = [key for key, value in options._asdict().items() if value]
    if given and attack is None and by is None:
        raise Incomplete(
            f"'{given[0]}' goes with an attack roll. Add its modifier, as in attack=+2.", keys=given
        )
    strike = striking.ready_strike(context, by, unarmed=unarmed) if by else None
    hit = strike.hit(world, thing, blow) if strike else replace(damage, options=blow)
    check_hit(context, [thing], hit)
    check_not_impervious(context, thing)
    modifier = strike.bonus(world) if strike else attack
    if modifier is None:
        return odds_verb.ask(context, thing, question(world, thing, hit))
    resolving.check_reach(context, thing, options)
    asked = question(world, thing, hit, Attacking(modifier, options))
    return odds_verb.ask(context, thing, with_weapon(asked, strike.used) if strike else asked)
