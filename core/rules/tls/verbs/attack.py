"""The verbs that deal damage."""

from dented.core.commands.hittable import hittable
from dented.core.commands.parameter import group
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import Check, total_or_modifier, value
from dented.core.commands.verb import verb
from dented.core.errors import Refusal
from dented.core.rules.tls import attack_rolls, hits, odds
from dented.core.rules.tls.attack_rolls import AttackOptions
from dented.core.rules.tls.events import AttackRolled, AttackTotal, BrokenOutright, ToBeat
from dented.core.rules.tls.hits import Body, Harm, Hit
from dented.core.rules.tls.model import TlsThing, in_state
from dented.core.rules.tls.verbs.hit_syntax import SEVERITY, Context, attack_options, check_hit, typed_hit
from dented.core.rules.tls.vocabulary import Severity
from dented.core.state.records import replace


def _hit_each(context: Context, things: list[TlsThing], damage: Hit) -> None:
    check_hit(context, things, damage)
    blow = damage.blow(context.dice.total(damage.dice, "damage", "Damage"))
    has_dice_left = context.is_guessing
    for thing in things:
        context.show_players(thing, "hit")
        if has_dice_left:
            context.chances[thing.id] = odds.question(context.world, thing, damage)
        hits.land(context, thing.id, blow)


@verb("hit", "Damage", "Deal damage of one type; '1 vit' takes VIT directly", "hit door 2d6+3 burn")
def hit(context: Context, things: list[TlsThing] = targets(), damage: Hit = group(typed_hit)) -> None:
    _hit_each(context, hittable(context, things), damage)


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
    _hit_each(context, things, damage)


def _attack_total(context: Context, check: Check, options: AttackOptions) -> AttackTotal:
    if check.is_modifier:
        roll = context.dice.roll(options.throw)
        return AttackTotal(
            roll.total + check.number + options.advantage, roll, check.number, options.advantage
        )
    if options.adv or options.dis:
        key = "adv" if options.adv else "dis"
        raise Refusal(
            f"A called total already counts {key}=. Leave it out, or give a modifier (+2).", keys=[key]
        )
    return AttackTotal(check.number)


def _to_beat(context: Context, thing: TlsThing, options: AttackOptions) -> ToBeat:
    defender = context.world.root(thing)
    number = options.fixed_number(defender, thing)
    if number is not None:
        return ToBeat("defense" if defender.is_creature else "target", number)
    prompt = f"{defender.name}'s defense roll, before any DEF is added"
    throw = replace(attack_rolls.DEFENSE, prompt=prompt, thing=defender.id)
    roll = context.dice.roll(throw, by_pc=defender.pc, opposing=True)
    if attack_rolls.defends_with_def(context.world, defender):
        return ToBeat("defense", roll.total + defender.defense, roll, defender.defense)
    return ToBeat("defense", roll.total, roll)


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
    total = _attack_total(context, check, options)
    attacks = []
    for thing in things:
        against = _to_beat(context, thing, options)
        result = attack_rolls.result(total.total - against.total, opposed=against.kind == "defense")
        event = AttackRolled(context.subject(thing), total, against, result.hits)
        if result.earns_extra_die:
            event = replace(event, extra_die="rolled" if damage.dice.pools else "owed")
        attacks.append(event)

    results = []
    if any(event.hits for event in attacks):
        results.append(context.dice.total(damage.dice, "damage", "Damage"))
    if any(event.extra_die == "rolled" for event in attacks):
        results.append(context.dice.total(damage.extra_die, "extra damage", "Extra damage die"))
    for thing, event in zip(things, attacks, strict=True):
        context.show_players(thing, "attacked")
        if context.is_guessing and check.is_modifier:
            context.chances[thing.id] = odds.question(context.world, thing, damage, check.number, options)
        context.emit(event)
        if event.hits:
            hits.land(
                context, thing.id, damage.blow(*results) if event.extra_die else damage.blow(results[0])
            )


@verb("wound", "Damage", "Give a wound, or call a pending one; armor wears", "wound ilse major")
def wound(
    context: Context,
    things: list[TlsThing] = targets("WHO"),
    severity: Severity = value("minor|major", "minor or major", SEVERITY),
) -> None:
    for thing in things:
        if not thing.is_creature or thing.life == "dead":
            raise Refusal(
                f"Only a living creature takes wounds, and {context.world.label(thing)} is not one."
            )
        called = replace(thing, pending_wounds=max(0, thing.pending_wounds - 1))
        harm = Harm(Body.around(context.world, thing).put(called), context.dice)
        harm.wound(severity)
        context.show_players(thing, "wounded")
        hits.apply(context, harm.body.settled(), harm.events)


@verb("break", "Damage", "Break outright", "break door")
def break_outright(context: Context, things: list[TlsThing] = targets()) -> None:
    for thing in things:
        if thing.is_creature:
            raise Refusal(f"{thing.name} is a creature, and cannot be broken. Name its gear, or use 'set'.")
        context.emit(BrokenOutright(context.update(in_state(thing, "broken"))))
