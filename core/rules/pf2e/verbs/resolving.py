"""Carries out a hit or an attack on its targets, for every verb that makes one."""

from collections.abc import Sequence
from typing import NamedTuple

from dented.core.commands.hittable import hittable
from dented.core.commands.parameters.targets import Victim
from dented.core.commands.parameters.values import Check
from dented.core.conditions import in_force
from dented.core.conditions.modifiers import Reason
from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.rules.pf2e import blocking, damage, going_down, odds, statistics
from dented.core.rules.pf2e.events import AttackRolled, Blocked, IfDoubled, NoHitPoints
from dented.core.rules.pf2e.hits import Hit, Landing
from dented.core.rules.pf2e.landing import land
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.stat_block_events import RidersApply
from dented.core.rules.pf2e.verbs import checks
from dented.core.rules.pf2e.verbs.checks import BasicSave
from dented.core.rules.pf2e.verbs.hit_syntax import Circumstances, Context
from dented.core.rules.pf2e.verbs.rending import Rending
from dented.core.rules.pf2e.vocabulary import SAVES, Degree, succeeds
from dented.core.state.records import replace


class Attack(NamedTuple):
    """An attack roll that is about to be made. Only a Strike has the last three."""

    check: Check
    circumstances: Circumstances
    attacker: Pf2eThing | None
    weapon: str = ""
    reasons: Sequence[Reason] = ()  # for what its modifier includes
    riders: tuple[str, ...] = ()


def damageable(context: Context, things: Sequence[Pf2eThing]) -> list[Pf2eThing]:
    """Give the targets that can take damage, or refuse if there are none."""
    things = hittable(context, things)
    left = [thing for thing in things if thing.can_be_damaged]
    if len(left) == len(things):
        return left
    for thing in things:
        if not thing.can_be_damaged:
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


def deal(context: Context, victims: Sequence[Victim[Pf2eThing]], hit: Hit, save: BasicSave | None) -> None:
    """Deal a hit. Any basic saves that were not called are rolled first."""
    degrees: dict[int, Degree | None] = {victim.thing.id: SAVES.get(victim.save) for victim in victims}
    things = damageable(context, [victim.thing for victim in victims])
    rolling = {thing.id for thing in things if save and not degrees[thing.id]}
    for thing in things:
        context.show_players(thing, "hit")
        if save and thing.id in rolling:
            checks.check_can_save(context, thing, save)
    shown = context.shown(things)
    for thing in shown:
        if save and thing.id in rolling:
            degrees[thing.id] = checks.roll_save(context, thing, save)
    rolled = hit.roll(context.dice)
    if context.wants_chances and context.is_guessing:
        for thing in things:
            _ask_chances(context, thing, hit, degrees[thing.id], save if thing.id in rolling else None)
    rending = Rending(context)
    for thing in shown:
        landing = rolled.landing(save=degrees[thing.id])
        _land(context, thing, landing)
        rending.apply(thing, landing)
    finish(context, things, rolled.landing(save=degrees[things[0].id]))


def _ask_chances(
    context: Context, thing: Pf2eThing, hit: Hit, called: Degree | None, rolled: BasicSave | None
) -> None:
    """Give a preview one target's chance to break, unless it has a save to roll that is not on record."""
    if rolled is None:
        context.chances[thing.id] = odds.question(context.world, thing, hit, save=called, for_preview=True)
    elif not thing.is_creature or statistics.recorded(thing)[rolled.statistic] is not None:
        context.chances[thing.id] = odds.question(
            context.world, thing, hit, rolled_save=rolled, for_preview=True
        )


def attack(context: Context, targets: Sequence[Pf2eThing], hit: Hit, making: Attack) -> None:
    """Make one attack roll against each target's AC, and deal what lands."""
    world = context.world
    things = damageable(context, targets)
    _caution_flat_checks(context, making.attacker, things)
    called_natural, to_ac = making.circumstances
    by_pc = bool(making.weapon and making.attacker and making.attacker.pc)
    throw = Throw("attack", "Attack roll", 20)
    total, natural = checks.total_and_natural(context, making.check, called_natural, throw, by_pc=by_pc)
    modifier = None
    if making.check.is_modifier:
        modifier = making.check.number
        hit = replace(hit, doubles_numbers=True)

    for thing in things:
        if thing.ac is None:
            statistics.required_ac(world, thing)
        context.show_players(thing, "attacked")
        if context.wants_chances and modifier is not None and not called_natural:
            context.chances[thing.id] = odds.question(
                world, thing, hit, attack=modifier, to_ac=to_ac, for_preview=True
            )
    shown = context.shown(things)
    striker = context.subject(making.attacker) if making.attacker and making.weapon else None
    reasons = tuple((reason.amount, reason.source) for reason in making.reasons)
    results = []
    for thing in shown:
        ac = statistics.required_ac(world, thing, to_ac)
        degree = statistics.attack_degree(total, ac, natural)
        result = AttackRolled(context.subject(thing), total, ac, degree, natural, modifier)
        results.append(replace(result, attacker=striker, weapon=making.weapon, reasons=reasons))
    rolled = hit.roll(context.dice, (result.degree for result in results))

    rending = Rending(context)
    for thing, result in zip(shown, results, strict=True):
        context.emit(result)
        _land(context, thing, rolled.landing(result.degree))
        rending.apply(thing, rolled.landing(result.degree))
        if making.riders and succeeds(result.degree):
            context.emit(RidersApply(context.subject(thing), making.riders))
    if results:
        finish(context, things, rolled.landing(results[0].degree))
