"""The verb that asks for odds."""

from dented.core.commands import odds_verb
from dented.core.commands.hittable import check_not_impervious
from dented.core.commands.parameter import group
from dented.core.commands.parameters.targets import target
from dented.core.commands.requests import SolveOdds
from dented.core.commands.verb import verb
from dented.core.errors import Incomplete
from dented.core.rules.tls.attack_rolls import AttackOptions
from dented.core.rules.tls.hits import Hit
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.odds import question
from dented.core.rules.tls.verbs.hit_syntax import Context, attack_options, check_hit, typed_hit


@verb("odds", "Questions", odds_verb.HELP, "odds door 2d8 attack=+1")
def odds(
    context: Context,
    thing: TlsThing = target(),
    attack: int | None = odds_verb.ATTACK,
    damage: Hit = group(typed_hit),
    options: AttackOptions = group(attack_options),
) -> SolveOdds:
    check_hit(context, [thing], damage)
    check_not_impervious(context, thing)
    given = [key for key, value in options._asdict().items() if value is not None]
    if given and attack is None:
        raise Incomplete(
            f"{given[0]}= goes with an attack roll. Add its modifier, as in attack=+2.", keys=given
        )
    return odds_verb.ask(context, thing, question(context.world, thing, damage, attack, options))
