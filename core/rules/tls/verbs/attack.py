"""The verbs that deal damage which is typed."""

from dented.core.commands.hittable import hittable
from dented.core.commands.parameter import group
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import Check, total_or_modifier
from dented.core.commands.verb import verb
from dented.core.errors import Refusal
from dented.core.rules.interface import Reading
from dented.core.rules.tls.attack_rolls import AttackOptions
from dented.core.rules.tls.events import BrokenOutright
from dented.core.rules.tls.model import TlsThing, in_state, resistances
from dented.core.rules.tls.typed_hits import Hit
from dented.core.rules.tls.verbs import resolving
from dented.core.rules.tls.verbs.hit_syntax import (
    Context,
    as_usual_blow,
    attack_options,
    check_hit,
    typed_hit,
)


@verb("hit", "Damage", "Deal damage of one type; '1 vit' takes VIT directly", "hit door 2d6+3 burn")
def hit(context: Context, things: list[TlsThing] = targets(), damage: Hit = group(typed_hit)) -> None:
    things = hittable(context, things)
    check_hit(context, things, damage)
    if context.dice.policy.extreme and len(things) == 1:
        context.readings = _readings(context, things[0], damage)
    resolving.deal(context, things, as_usual_blow(context, things, damage))


def _readings(context: Context, thing: TlsThing, hit: Hit) -> list[Reading]:
    """List each type that a target's defenses name, unless the hit has its type; and `extreme`."""
    resisted = resistances(thing, context.world.gear(thing))
    if hit.vit or not (resisted or thing.weak):
        return []
    types = () if hit.main.type else dict.fromkeys((*resisted, *thing.weak, "physical"))
    return [Reading(word, word) for word in (*types, "extreme")]


@verb("shatter", "Damage", "Hit something that is carried", "shatter ilse.shield 9")
def shatter(
    context: Context, things: list[TlsThing] = targets("OWNER.ITEM"), damage: Hit = group(typed_hit)
) -> None:
    things = hittable(context, things)
    for thing in things:
        if not (thing.owner and context.world.root(thing).is_creature):
            raise Refusal(
                f"Shatter is for something carried, and {thing.name} is not. Name gear, or use 'hit'."
            )
    check_hit(context, things, damage)
    resolving.deal(context, things, as_usual_blow(context, things, damage))


@verb("attack", "Damage", "Attack with a called total (9) or a modifier (+2)", "attack orc +2 1d8 adv=minor")
def attack(
    context: Context,
    things: list[TlsThing] = targets(),
    check: Check = total_or_modifier("ROLL", "a called total (9) or a modifier (+2), then the damage"),
    damage: Hit = group(typed_hit),
    options: AttackOptions = group(attack_options),
) -> None:
    things = hittable(context, things)
    check_hit(context, things, damage)
    damage = as_usual_blow(context, things, damage)
    resolving.attack(context, things, lambda thing: damage, resolving.Attack(check, options))


@verb("break", "Damage", "Break outright", "break door")
def break_outright(context: Context, things: list[TlsThing] = targets()) -> None:
    for thing in things:
        if thing.is_creature:
            raise Refusal(f"{thing.name} is a creature, and cannot be broken. Name its gear, or use 'set'.")
        context.emit(BrokenOutright(context.update(in_state(thing, "broken"))))
