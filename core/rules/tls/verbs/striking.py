"""The verb that attacks with a thing's own numbers."""

from collections.abc import Sequence
from typing import Any

from dented.core.commands.hittable import hittable
from dented.core.commands.parameter import declared, group
from dented.core.commands.parameters.chosen import Choice, Chosen, check_has_target
from dented.core.commands.parameters.options import flag
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import Check
from dented.core.commands.verb import verb
from dented.core.errors import Refusal
from dented.core.events.answers import AboutToStrike
from dented.core.rules.helpless import helpless_by
from dented.core.rules.tls import strikes, supply
from dented.core.rules.tls.attack_rolls import AttackOptions
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.strikes import Strike
from dented.core.rules.tls.verbs import equipment, resolving
from dented.core.rules.tls.verbs.hit_syntax import (
    Context,
    attack_options,
    check_hit,
    hit_options,
)
from dented.core.state.world import World
from dented.core.text import listed

UNARMED = flag("With no weapon, for 3 less damage")


class Weapon(Chosen[TlsThing]):
    """`WHO.WEAPON`, where any piece of gear can be the weapon."""

    noun = "weapon"
    usage = "WHO[.WEAPON]"

    def names(self, world: World[TlsThing], thing: TlsThing) -> list[str]:
        return [item.name for item in world.gear(thing)]

    def after_dot(self, world: World[Any], thing: Any) -> Sequence[str]:
        return [item.name for item in strikes.weapons(world, thing)]

    def can_act(self, world: World[TlsThing], thing: TlsThing) -> bool:
        return thing.atk is not None


def ready_strike(context: Context, choice: Choice[TlsThing], *, unarmed: bool) -> Strike:
    """Find the Strike that a line means, and forbid one that cannot be made."""
    world = context.world
    attacker = choice.thing
    if attacker.owner:
        owner = world.root(attacker).name
        raise Refusal(f"{attacker.name} is carried. Name who strikes with it, as in {owner}.{attacker.name}.")
    carried = strikes.weapons(world, attacker)
    weapon = None if choice.position is None else world.gear(attacker)[choice.position]
    if weapon and unarmed:
        raise Refusal(f"An unarmed attack has no weapon. Leave out {weapon.name}, or 'unarmed'.")
    if carried and not (weapon or unarmed):
        if choice.is_implied:
            weapon = carried[0]
        elif not attacker.is_weapon:
            names = listed((item.name for item in carried), "and")
            context.cautions.append(f"No weapon is named. {attacker.name} has {names}.")
    if attacker.atk is None:
        context.forbid(f"{attacker.name} has no attack modifier. Give it atk= with 'set', or use 'attack'.")
    if cause := helpless_by(world, attacker) or ("broken" if attacker.is_out else ""):
        context.forbid(f"{attacker.name} is {cause}, and cannot attack.")
    strike = Strike(attacker, weapon, unarmed)
    if not strike.used.is_creature:
        equipment.check_usable(context, strike.used)
    return strike


@verb(
    "strike", "Damage", "Attack with a creature's own numbers, and its weapon's", "strike guard.pistol ilse"
)
def strike(
    context: Context,
    choice: Choice[TlsThing] = declared(Weapon()),
    things: list[TlsThing] = targets(),
    unarmed: bool = UNARMED,
    blow: Blow = group(hit_options),
    options: AttackOptions = group(attack_options),
) -> None:
    world = context.world
    check_has_target(context, choice.thing, things)
    chosen = ready_strike(context, choice, unarmed=unarmed)
    things = hittable(context, things)
    check_hit(context, things, chosen.hit(world, None, blow))
    for thing in things:
        resolving.check_reach(context, thing, options)
    if context.dice.policy.extreme:
        others = tuple(item.name for item in strikes.weapons(world, chosen.attacker) if item != chosen.weapon)
        context.emit(
            AboutToStrike(context.subject(chosen.attacker), chosen.name, chosen.bonus(world), others)
        )
    if not chosen.used.failure_chance or equipment.try_out(context, chosen.used):
        making = resolving.Attack(Check(chosen.attacker.atk or 0, is_modifier=True), options, chosen)
        resolving.attack(context, things, lambda thing: chosen.hit(world, thing, blow), making)
    supply.spend(context, chosen.used.id)
