"""The verbs that block with, raise and lower shields."""

from dented.core.commands.parameter import group
from dented.core.commands.parameters.targets import target, targets, thing_after
from dented.core.commands.requests import React
from dented.core.commands.verb import verb
from dented.core.errors import Incomplete, Refusal
from dented.core.history.steps import Reaction, standing_commands
from dented.core.rules.helpless import helpless_condition
from dented.core.rules.pf2e import blocking
from dented.core.rules.pf2e.acting import forbidding_condition
from dented.core.rules.pf2e.events import ShieldLowered, ShieldRaised
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.verbs import resolving
from dented.core.rules.pf2e.verbs.hit_syntax import (
    NO_HIT_OPTIONS,
    Context,
    HitOptions,
    TypedDamage,
    TypedHit,
    hit_options,
    typed_damage,
)
from dented.core.rules.pf2e.verbs.rending import Rending
from dented.core.state.records import replace

_BLOCKABLE = ("hit", "attack", "strike", "use")


def _last_victim(context: Context) -> Pf2eThing | None:
    """Give the one creature that the last command hit or attacked, if it did."""
    command, _ = next(standing_commands(context.history()), (None, None))
    if command is None or command.verb not in _BLOCKABLE or len(command.targets) != 1:
        return None
    victim = context.world.get(command.targets[0])
    return victim if victim and victim.is_creature else None


def _shields_that_could_block(context: Context) -> list[int]:
    """List the shields for the last hit: the victim's own, then those of its side, then the rest."""
    world = context.world
    victim = _last_victim(context)
    if victim is None:
        return []
    shields = []
    for item in world.here("is_owned"):
        bearer = world.root(item)
        if item.kind != "shield" or item.state != "intact" or not bearer.is_creature:
            continue
        was_up = bearer.state == "up" or bearer.id == victim.id  # it may be this hit that felled the victim
        hindrance = helpless_condition(world, bearer) or forbidding_condition(world, bearer, "reactions")
        if was_up and not hindrance:
            shields.append(item)
    shields.sort(
        key=lambda item: (item.owner != victim.id, world.root(item).pc != victim.pc, not item.raised)
    )
    return [shield.id for shield in shields]


@verb(
    "block",
    "Damage",
    "Shield Block; with no damage, the last hit becomes a block",
    "block ilse 12 slashing",
    offers=_shields_that_could_block,
)
def block(
    context: Context,
    blocker: Pf2eThing = target("WHO"),
    damage: TypedDamage = typed_damage(is_optional=True),
    ally: Pf2eThing | None = thing_after("for", "ALLY"),
    options: HitOptions = group(hit_options),
) -> React | None:
    blocking.shields_of(context.world, blocker)
    if not damage.amounts:
        if ally or options != NO_HIT_OPTIONS:
            raise Incomplete("Give the damage too, or leave out everything else to block the last hit.")
        if not _last_victim(context):
            raise Incomplete("Give the damage to block. The last action was not a hit on one creature.")
        return React(
            Reaction(blocker.id, context.anyway), "That attack missed, so there is nothing to block."
        )

    victim = ally or context.world.root(blocker)
    resolving.damageable(context, [victim])
    context.show_players(victim, "hit")
    context.targets.append(victim.id)
    landing = TypedHit(damage, options).aimed(context, [victim]).roll(context.dice).landing()
    context.forecast = blocking.land_blocked(context, victim, blocker, landing)
    Rending(context).apply(victim, landing)
    resolving.finish(context, [victim], landing)
    return None


@verb("raise", "Damage", "Raise a shield until the next turn", "raise ilse")
def raise_shield(context: Context, things: list[Pf2eThing] = targets("WHO")) -> None:
    for thing in things:
        shields = blocking.shields_of(context.world, thing)
        ready = [shield for shield in shields if not shield.raised and shield.state == "intact"]
        shield = blocking.best_shield(ready or shields)
        blocking.check_usable(context, shield)
        bonus = shield.bonus if shield.state == "intact" else None
        context.emit(ShieldRaised(context.update(replace(shield, raised=True)), bonus))


@verb("lower", "Damage", "Lower a shield", "lower ilse")
def lower_shield(context: Context, things: list[Pf2eThing] = targets("WHO")) -> None:
    for thing in things:
        raised = [shield for shield in blocking.shields_of(context.world, thing) if shield.raised]
        if not raised:
            raise Refusal(f"{context.world.root(thing).name} has no shield raised.")
        for shield in raised:
            context.emit(ShieldLowered(context.update(replace(shield, raised=False))))
