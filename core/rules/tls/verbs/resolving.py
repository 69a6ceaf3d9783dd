"""Carries out a hit or an attack on its targets, for every verb that makes one."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from dented.core.commands.parameters.values import Check
from dented.core.conditions import in_force
from dented.core.dice.notation import Dice
from dented.core.dice.rolls import RolledDice, Throw
from dented.core.errors import Refusal
from dented.core.rules.tls import attack_rolls, cover, landing, odds
from dented.core.rules.tls.attack_rolls import AttackOptions, Contest
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.events import AttackRolled, ToBeat
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.strikes import Strike
from dented.core.rules.tls.sums import Decision, as_pairs
from dented.core.rules.tls.typed_hits import Hit
from dented.core.rules.tls.verbs.hit_syntax import Context
from dented.core.state.records import replace

_PROMPTS = {"damage": "Damage", "extra damage": "Extra damage die", "vit": "VIT loss"}


class Attack(NamedTuple):
    """An attack roll that is about to be made."""

    check: Check
    options: AttackOptions
    strike: Strike | None = None


class _Dice:
    """One command's attack and damage dice. Targets that call for the same dice share one roll of them."""

    def __init__(self, context: Context, *, by_pc: bool = False) -> None:
        dice = context.dice
        self.attack = cache(lambda throw: dice.roll(throw, by_pc=by_pc))
        self._total: Callable[[Dice, str], RolledDice] = cache(
            lambda amount, purpose: dice.total(amount, purpose, _PROMPTS[purpose], by_pc=by_pc)
        )

    def blow(self, hit: Hit, *, has_extra_die: bool = False) -> Blow:
        """Roll a hit's damage, then any extra die, then its VIT loss."""
        results = [self._total(hit.main.dice, "damage")]
        if has_extra_die:
            results.append(self._total(hit.extra_die, "extra damage"))
        return hit.blow(tuple(results), self._total(hit.rider.dice, "vit") if hit.rider else None)


def deal(context: Context, things: Sequence[TlsThing], hit: Hit) -> None:
    """Deal a hit that needs no attack roll."""
    blow = _Dice(context).blow(hit)
    for thing in things:
        context.show_players(thing, "hit")
    for thing in context.shown(things):
        if context.wants_chances and context.is_guessing:
            context.chances[thing.id] = odds.question(context.world, thing, hit)
        if thing.shelter == "full":
            context.cautions.append(f"{thing.name} has full cover, which stops attacks but not 'hit'.")
        landing.land(context, thing.id, blow)


def check_reach(context: Context, thing: TlsThing, options: AttackOptions) -> None:
    """Forbid an attack on whatever has full cover."""
    defender = context.world.root(thing)
    if attack_rolls.cover_against(defender, options) == "full":
        shelter = cover.shelter_of(context.world, defender)
        behind = f" behind {shelter.name}" if shelter and not options.cover else ""
        context.forbid(f"{defender.name} has full cover{behind}. If it leans out, add cover=partial.")


def _remind(context: Context, things: Sequence[TlsThing]) -> None:
    """Give the summary of each condition whose effect on an attack is the GM's call."""
    reminders: dict[str, str] = {}
    for thing in things:
        if not thing.conditions:
            continue
        for each in in_force.conditions_of(context.world, thing).values():
            if each.rule.reminds:
                reminders.setdefault(each.name, f"{thing.name} is {each.name}. {each.rule.summary}")
    context.cautions += reminders.values()


def _attack_total(context: Context, dice: _Dice, making: Attack, contest: Contest) -> Decision:
    check, options, strike = making
    if check.is_modifier:
        prompt = f"{strike.attacker.name}'s attack roll, before modifiers" if strike else "Attack roll"
        roll = dice.attack(contest.advantage.throw("attack", prompt))
        reasons = strike.reasons(context.world) if strike else []
        return Decision.of(roll, check.number, contest.advantage.bonus(context.world), reasons)
    if options.adv or options.dis:
        key = "adv" if options.adv else "dis"
        raise Refusal(
            f"A called total already counts {key}=. Leave it out, or give a modifier (+2).", keys=[key]
        )
    return Decision(check.number)


def _to_beat(context: Context, thing: TlsThing, contest: Contest) -> ToBeat:
    reasons = as_pairs(contest.reasons)
    if contest.fixed is not None:
        return ToBeat("defense" if contest.is_opposed else "target", contest.fixed, reasons=reasons)
    defender = context.world.root(thing)
    prompt = f"{defender.name}'s defense roll, before any DEF is added"
    throw: Throw = replace(attack_rolls.DEFENSE, prompt=prompt, thing=defender.id)
    roll = context.dice.roll(throw, by_pc=defender.pc, opposing=True)
    defense = None if contest.without_def else defender.defense
    total = roll.total + contest.before_dice(defender)
    return ToBeat("defense", total, roll, defense, reasons, contest.without_def)


def attack(
    context: Context, things: Sequence[TlsThing], hit_on: Callable[[TlsThing], Hit], making: Attack
) -> None:
    """Make one attack roll against each target, and deal what lands."""
    world = context.world
    strike = making.strike
    for thing in things:
        attack_rolls.check_options(world, thing, making.options)
        check_reach(context, thing, making.options)
        context.show_players(thing, "attacked")
    shown = context.shown(things)
    contests = {thing.id: attack_rolls.contest(world, thing, making.options) for thing in shown}
    for thing in shown:
        if context.wants_chances and making.check.is_modifier:
            attacking = odds.Attacking(strike.bonus(world) if strike else making.check.number, making.options)
            asked = odds.question(world, thing, hit_on(thing), attacking)
            context.chances[thing.id] = odds.with_weapon(asked, strike.used) if strike else asked
    involved = [world.root(thing) for thing in shown]
    if strike:
        involved.append(strike.attacker)
    _remind(context, involved)

    dice = _Dice(context, by_pc=bool(strike and strike.attacker.pc))
    totals = [_attack_total(context, dice, making, contests[thing.id]) for thing in shown]
    events = []
    for thing, total in zip(shown, totals, strict=True):
        against = _to_beat(context, thing, contests[thing.id])
        result = attack_rolls.result(total.total - against.total, opposed=against.kind == "defense")
        event = AttackRolled(context.subject(thing), total, against, result.hits)
        if result.earns_extra_die:
            event = replace(event, extra_die="rolled" if hit_on(thing).extra_die.pools else "owed")
        if strike:
            event = replace(event, attacker=context.subject(strike.attacker), weapon=strike.name)
        events.append(event)
    blows = [
        dice.blow(hit_on(thing), has_extra_die=event.extra_die == "rolled") if event.hits else None
        for thing, event in zip(shown, events, strict=True)
    ]
    for thing, event, blow in zip(shown, events, blows, strict=True):
        context.emit(event)
        if blow:
            landing.land(context, thing.id, blow)
