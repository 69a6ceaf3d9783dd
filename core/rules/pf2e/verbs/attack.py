"""The verbs that deal damage."""

from collections.abc import Sequence

from dented.core import turns
from dented.core.commands.hittable import hittable
from dented.core.commands.parameter import group
from dented.core.commands.parameters.options import flag, option
from dented.core.commands.parameters.targets import Victim, targets, targets_with_saves
from dented.core.commands.parameters.values import Check, total_or_modifier
from dented.core.commands.verb import verb
from dented.core.conditions import in_force
from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.option_types import number
from dented.core.rules.pf2e import blocking, damage, going_down, hit_points, odds, persistent, statistics
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.events import (
    AttackRolled,
    Blocked,
    BrokenOutright,
    DestroyedOutright,
    HpChange,
    IfDoubled,
    NoHitPoints,
)
from dented.core.rules.pf2e.hits import Landing
from dented.core.rules.pf2e.landing import land
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.verbs.hit_syntax import (
    NATURAL,
    Context,
    TypedDamage,
    TypedHit,
    typed_damage,
    typed_hit,
)
from dented.core.rules.pf2e.vocabulary import SAVES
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


def _land(context: Context, thing: Pf2eThing, landing: Landing) -> None:
    """Apply a blow, as a block if a late `block` is running this command again."""
    reaction = context.take_reaction() if landing.parts else None
    if reaction is None:
        land(context, thing, landing)
        return
    blocker = context.world.get(reaction.thing)
    if blocker is None or len(context.targets) > 1:
        raise Refusal("That hit was blocked, and the block no longer fits it. Use 'undo'.")
    context.forecast = blocking.land_blocked(context, thing, blocker, landing)


def finish(context: Context, things: Sequence[Pf2eThing], landing: Landing) -> None:
    """Deal with whoever a hit has knocked out, and complete its preview."""
    going_down.follow_up(context, context.shown(things))
    for event in context.events:
        if isinstance(event, Blocked) and event.had_reacted:
            context.cautions.append(f"{event.by.name} has already used a reaction this round.")
    has_weapon_dice = any(term.extra for term in landing.hit.terms(landing.degree))
    if landing.blow.crit and (landing.hit.deadly or landing.hit.fatal) and not has_weapon_dice:
        context.cautions.append(
            "A called total includes its deadly or fatal dice. With 'double', they are rolled."
        )
    if len(things) == 1 and landing.blow.crit and context.dice.policy.extreme and not context.is_guessing:
        _show_both_readings(context, things[0], landing)


def _show_both_readings(context: Context, thing: Pf2eThing, landing: Landing) -> None:
    """Show what a called critical hit does as typed, and what it would do if it is not yet doubled."""
    undoubled = replace(landing.hit, doubles_numbers=True, deadly=None, fatal=None)
    terms = undoubled.terms(landing.degree)
    if context.forecast or landing.hit.doubles_numbers or any(term.dice.pools for term in terms):
        return
    other = undoubled.blow(landing.degree, [term.dice.flat for term in terms], landing.blow.save)
    for blow in (landing.blow, other):
        prospect = blocking.prospect(thing.name, thing, damage.taken(thing, [blow], []), blow)
        context.forecast.append(IfDoubled(prospect, as_typed=blow is landing.blow))


def _caution_flat_checks(context: Context, attacker: Pf2eThing | None, things: Sequence[Pf2eThing]) -> None:
    """Name the flat check that an attack needs for its target or its attacker to see, the hardest first."""
    world = context.world
    hindrances = []
    if attacker and attacker not in things:
        for each in in_force.conditions_of(world, attacker).values():
            hindrances.append((each.rule.attack_flat_check, attacker.name, each.source))
    for thing in context.shown(things):
        conditions = in_force.conditions_of(world, world.root(thing)).values()
        own = [(each.rule.flat_check, world.root(thing).name, each.source) for each in conditions]
        dc, name, condition = max([*own, *hindrances], default=(0, "", ""))
        caution = f"Flat check DC {dc} first: {name} is {condition}."
        if dc and caution not in context.cautions:
            context.cautions.append(caution)


@verb(
    "hit",
    "Damage",
    "Deal damage; a basic save can follow a name, as in orc:s",
    "hit door 2d6+3 slashing 4 fire",
)
def hit(
    context: Context,
    victims: list[Victim[Pf2eThing]] = targets_with_saves(),
    typed: TypedHit = group(typed_hit),
) -> None:
    saves = {victim.thing.id: SAVES.get(victim.save) for victim in victims}
    named = [victim.thing for victim in victims]
    things = damageable(context, named)
    aimed = typed.aimed(context, named, has_save=any(saves.values()))
    rolled = aimed.roll(context.dice)
    for thing in things:
        context.show_players(thing, "hit")
        if context.wants_chances and context.is_guessing:
            question = odds.question(context.world, thing, aimed, save=saves[thing.id], further=True)
            context.chances[thing.id] = question
    for thing in context.shown(things):
        _land(context, thing, rolled.landing(save=saves[thing.id]))
    finish(context, things, rolled.landing(save=saves[things[0].id]))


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
    typed: TypedHit = group(typed_hit),
    nat: int = NATURAL,
) -> None:
    aimed = typed.aimed(context, things, is_attack=True)
    things = damageable(context, things)
    _caution_flat_checks(context, typed.options.by or turns.current(context.world), things)
    total = check.number
    natural = nat
    modifier = None
    if check.is_modifier:
        modifier = check.number
        aimed = replace(aimed, doubles_numbers=True)
        natural = nat or context.dice.roll(Throw("attack", "Attack roll", 20)).total
        total += natural

    for thing in things:
        if thing.ac is None:
            statistics.required_ac(context.world, thing)
        context.show_players(thing, "attacked")
        if context.wants_chances and check.is_modifier and not nat:
            context.chances[thing.id] = odds.question(
                context.world, thing, aimed, attack=modifier, further=True
            )
    shown = context.shown(things)
    results = []
    for thing in shown:
        ac = statistics.required_ac(context.world, thing)
        degree = statistics.attack_degree(total, ac, natural)
        results.append(AttackRolled(context.subject(thing), total, ac, degree, natural, modifier))
    rolled = aimed.roll(context.dice, (result.degree for result in results))

    for thing, result in zip(shown, results, strict=True):
        context.emit(result)
        _land(context, thing, rolled.landing(result.degree))
    if results:
        finish(context, things, rolled.landing(results[0].degree))


@verb("persist", "Damage", "Start persistent damage", "persist orc 1d6 fire")
def persist(
    context: Context,
    things: list[Pf2eThing] = targets(),
    typed: TypedDamage = typed_damage(),
    crit: bool = flag("From a critical hit, so it is doubled"),
    dc: int | None = option(number(1, 20), "The DC of the flat check to end it, if not 15", None),
) -> None:
    things = hittable(context, things)
    blow = Blow(traits=typed.traits, is_persistent=True)
    for amount in typed.amounts:
        if amount.dice.mean <= 0:
            raise Refusal("Persistent damage has to be above 0. 'uncond' ends it.")
        if amount.category not in ("", "persistent"):
            raise Refusal(
                f"Persistent damage cannot be {amount.category}. Give its type.", word=amount.category
            )
        for thing in things:
            immunity = damage.immunity_to(thing, amount.type, blow)
            if immunity is not None:
                context.forbid(f"{context.world.label(thing)} is immune to {immunity or 'damage'}.")
            is_doubled = crit and not damage.is_immune_to_part(thing, "crit", amount.type, blow)
            dice = amount.dice.scaled(times=2) if is_doubled else amount.dice
            persistent.start(context, context.world[thing.id], dice, amount.type, blow, dc)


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
