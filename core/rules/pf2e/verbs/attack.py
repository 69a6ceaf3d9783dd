"""The verbs that deal damage."""

from collections.abc import Sequence

from dented.core.commands.hittable import hittable
from dented.core.commands.parameter import group
from dented.core.commands.parameters.damage import damage_amounts
from dented.core.commands.parameters.targets import Victim, targets, targets_with_saves
from dented.core.commands.parameters.values import Check, total_or_modifier
from dented.core.commands.verb import verb
from dented.core.dice.notation import Amount
from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.rules.pf2e import armor_class, blocking, hit_points, hits, odds, persistent
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.events import (
    AttackRolled,
    BrokenOutright,
    DestroyedOutright,
    HpChange,
    NoHitPoints,
)
from dented.core.rules.pf2e.hits import Hit, RolledHit
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.verbs.hit_syntax import NATURAL, Context, typed_hit
from dented.core.rules.pf2e.vocabulary import SAVES, SHORT_TYPES, TYPES, succeeds
from dented.core.state.records import replace


def damageable(context: Context, things: Sequence[Pf2eThing]) -> list[Pf2eThing]:
    """Give the targets that can take damage, or refuse if there are none."""
    things = hittable(context, things)
    left = [thing for thing in things if thing.max_hp or thing.is_creature]
    for thing in things:
        if not (thing.max_hp or thing.is_creature):
            event = NoHitPoints(context.subject(thing))
            if not left:
                raise Refusal(event.text()).advising("'set' can give it some.")
            context.emit(event)
    return left


def _land(context: Context, thing: Pf2eThing, rolled: RolledHit, blow: Blow) -> None:
    """Apply a blow, as a block if a late `block` is running this command again."""
    reaction = context.take_reaction()
    if reaction is None:
        hits.land(context, thing, rolled, blow)
        return
    blocker = context.world.get(reaction.thing)
    if blocker is None or len(context.targets) > 1:
        raise Refusal("That hit was blocked, and the block no longer fits it. Use 'undo'.")
    context.forecast = blocking.land_blocked(context, thing, blocker, rolled, blow)


@verb(
    "hit",
    "Damage",
    "Deal damage; a basic save can follow a name, as in orc:s",
    "hit door 2d6+3 slashing 4 fire",
)
def hit(
    context: Context, victims: list[Victim[Pf2eThing]] = targets_with_saves(), damage: Hit = group(typed_hit)
) -> None:
    saves = {victim.thing.id: SAVES.get(victim.save) for victim in victims}
    things = damageable(context, [victim.thing for victim in victims])
    rolled = damage.roll(context.dice)
    for thing in things:
        save = saves[thing.id]
        context.show_players(thing, "hit")
        if context.is_guessing:
            context.chances[thing.id] = odds.question(context.world, thing, damage, save=save, further=True)
        _land(context, thing, rolled, rolled.blow(save=save))


@verb(
    "attack",
    "Damage",
    "Attack against AC, with a total (17) or a modifier (+7)",
    "attack orc +7 1d8+4 slashing",
)
def attack(
    context: Context,
    things: list[Pf2eThing] = targets(),
    check: Check = total_or_modifier("ROLL", "a called total (17) or a modifier (+7), then the damage"),
    damage: Hit = group(typed_hit),
    nat: int = NATURAL,
) -> None:
    things = damageable(context, things)
    total = check.number
    natural = nat
    modifier = None
    if check.is_modifier:
        modifier = check.number
        natural = nat or context.dice.roll(Throw("attack", "Attack roll", 20)).total
        total += natural

    results = []
    for thing in things:
        ac = armor_class.required(context.world, thing)
        degree = armor_class.attack_degree(total, ac, natural)
        results.append(AttackRolled(context.subject(thing), total, ac, degree, natural, modifier))
    rolled = damage.roll(context.dice) if any(succeeds(result.degree) for result in results) else None
    for thing, result in zip(things, results, strict=True):
        context.show_players(thing, "attacked")
        if context.is_guessing and check.is_modifier and not nat:
            context.chances[thing.id] = odds.question(
                context.world, thing, damage, attack=modifier, further=True
            )
        context.emit(result)
        if rolled and succeeds(result.degree):
            blow = rolled.blow(crit=result.degree == "critical success", doubles_all=check.is_modifier)
            _land(context, thing, rolled, blow)


@verb("persist", "Damage", "Start persistent damage", "persist orc 1d6 fire")
def persist(
    context: Context,
    things: list[Pf2eThing] = targets(),
    amounts: list[Amount] = damage_amounts(TYPES, SHORT_TYPES),
) -> None:
    things = hittable(context, things)
    for amount in amounts:
        if amount.dice.mean <= 0:
            raise Refusal("Persistent damage has to be above 0. 'uncond' ends it.")
        for thing in things:
            persistent.start(context, context.world[thing.id], amount)


@verb("break", "Damage", "Break outright: HP falls to BT", "break door")
def break_outright(context: Context, things: list[Pf2eThing] = targets()) -> None:
    for thing in things:
        label = context.world.label(thing)
        if thing.is_creature:
            raise Refusal(f"{label} is a creature, and cannot be broken. Name its gear, or use 'set'.")
        if not thing.bt:
            raise Refusal(f"{label} has no Broken Threshold, so it cannot be broken. Try 'destroy'.")
        if thing.state == "destroyed":
            raise Refusal(f"{label} is already destroyed. Only 'set' brings it back.")
        after = replace(thing, hp=min(thing.hp, thing.bt))
        context.emit(BrokenOutright(context.update(after), HpChange.between(thing, after)))


@verb("destroy", "Damage", "Destroy outright", "destroy door")
def destroy(context: Context, things: list[Pf2eThing] = targets()) -> None:
    for thing in things:
        label = context.world.label(thing)
        if thing.living:
            raise Refusal(f"{label} is a living creature. Use 'set' with state=dead.")
        if thing.state == "destroyed":
            raise Refusal(f"{label} is already destroyed. 'remove' takes it away.")
        if not (thing.max_hp or thing.is_creature):
            raise Refusal(f"{label} has no HP to lose. 'remove' takes it away.")
        after = hit_points.kill(thing) if thing.is_creature else replace(thing, hp=0)
        context.emit(DestroyedOutright(context.update(after), HpChange.between(thing, after)))
