"""The verbs that deal damage."""

from msgspec.structs import replace

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.damage_syntax import hittable
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.rules.tls import damage as harm
from dented.core.rules.tls import odds
from dented.core.rules.tls.damage import Blow, Body, Notes
from dented.core.rules.tls.model import BROKEN, TlsThing, in_state
from dented.core.rules.tls.verbs import hit_syntax
from dented.core.rules.tls.verbs.hit_syntax import Strike


def record(play: CommandContext[TlsThing], before: Body, after: Body, notes: Notes) -> None:
    """Log each note, with a thing's new state after the last one about it."""
    last = {thing_id: n for n, (thing_id, _) in enumerate(notes)}
    for n, (thing_id, text) in enumerate(notes):
        play.report((after if last[thing_id] == n else before).get(thing_id), text)
    play.world.put(after.thing, *after.gear)
    if before.thing.max_def != after.thing.max_def:
        play.report(after.thing, f"max DEF {before.thing.max_def} → {after.thing.max_def}")


def _targets(play: CommandContext[TlsThing], args: Args) -> list[TlsThing]:
    return [thing for thing, _ in hittable(play, args.aims(play))]


def _land(play: CommandContext[TlsThing], thing_id: int, blow: Blow) -> None:
    body, notes = hit_syntax.body_of(play.world, play.world[thing_id]), Notes()
    if not play.game.is_out(body.get(thing_id)):  # an earlier target of the same blast may have broken it
        record(play, body, harm.strike(body, thing_id, blow, play.dice, notes), notes)


def _hit(play: CommandContext[TlsThing], things: list[TlsThing], strike: Strike) -> None:
    odds.check_strike(play, things, strike)
    blow = strike.blow(*play.dice.total(strike.dice, "Damage"))
    for thing in things:
        play.told[thing.id] = "is hit"
        if play.setting.luck.extreme and strike.dice.pools:
            play.chances[thing.id] = odds.question(play.world, thing, strike, {})
        _land(play, thing.id, blow)


def hit(play: CommandContext[TlsThing], args: Args) -> None:
    _hit(play, _targets(play, args), hit_syntax.read_strike(args))


def shatter(play: CommandContext[TlsThing], args: Args) -> None:
    things = _targets(play, args)
    for thing in things:
        if not (thing.owner and play.world.root(thing).is_creature):
            raise Refusal(
                f"Shatter is for something carried, and {thing.name} is not. Name gear, or use 'hit'."
            )
    _hit(play, things, hit_syntax.read_strike(args))


def _attack_total(
    play: CommandContext[TlsThing], number: int, is_modifier: bool, options: Keys
) -> tuple[int, str]:
    if not is_modifier:
        if given := options.keys() & {"adv", "dis"}:
            raise Refusal(
                f"A called total already counts {given.pop()}=. Leave it out, or give a modifier (+2)."
            )
        return number, str(number)
    throw, edge = hit_syntax.attack_throw(options)
    roll = play.dice.roll(throw)
    total = roll.total + number + edge
    return total, f"{total} ({roll}{number:+}{f'{edge:+}' if edge else ''})"


def _to_beat(play: CommandContext[TlsThing], thing: TlsThing, options: Keys) -> tuple[int, str]:
    defender = play.world.root(thing)
    if (number := odds.fixed_number(defender, thing, options)) is not None:
        return number, f"{'defense' if defender.is_creature else 'target'} {number}"
    throw = replace(hit_syntax.DEFENSE_ROLL, why=f"{defender.name}'s defense roll, before any DEF is added")
    roll = play.dice.roll(throw, by_pc=defender.pc, opposing=True)
    if not hit_syntax.is_ready(play.world, defender):
        return roll.total, f"defense {roll.total} ({roll}, no DEF before its first turn)"
    return (
        roll.total + defender.defense,
        f"defense {roll.total + defender.defense} ({roll}+{defender.defense} DEF)",
    )


def attack(play: CommandContext[TlsThing], args: Args) -> None:
    world, options = play.world, args.options
    things = _targets(play, args)
    number, is_modifier = args.total_or_modifier("a called total (9) or a modifier (+2), then the damage")
    strike = hit_syntax.read_strike(args)
    odds.check_strike(play, things, strike)
    total, text = _attack_total(play, number, is_modifier, options)
    numbers = [_to_beat(play, thing, options) for thing in things]
    results = [
        hit_syntax.result(total - beat, opposed=world.root(thing).is_creature)
        for thing, (beat, _) in zip(things, numbers, strict=True)
    ]
    damage, source = play.dice.total(strike.dice, "Damage") if any(h for h, _ in results) else (0, "")
    rolls_extra = strike.dice.pools and any(extra for _, extra in results)
    more, more_source = play.dice.total(strike.extra_die, "Extra damage die") if rolls_extra else (0, "")
    for thing, (_, against), (hits, extra) in zip(things, numbers, results, strict=True):
        play.told[thing.id] = "is attacked"
        if play.setting.luck.guessed and is_modifier:
            play.chances[thing.id] = odds.question(world, thing, strike, options | {"attack": number})
        bonus = (" by 10 or more" + ("" if rolls_extra else ", which earns one more damage die")) * extra
        play.say(
            f"Attack {text} against {world.label(thing)}, {against}: {'hit' if hits else 'miss'}{bonus}."
        )
        if hits:
            blow = (
                strike.blow(damage + more, f"{source}+{more_source}")
                if extra and more
                else strike.blow(damage, source)
            )
            _land(play, thing.id, blow)


def break_outright(play: CommandContext[TlsThing], args: Args) -> None:
    for thing in args.targets(play):
        if thing.is_creature:
            raise Refusal(f"{thing.name} is a creature, and cannot be broken. Name its gear, or use 'set'.")
        play.report(in_state(thing, BROKEN), "already broken" if thing.state == BROKEN else "broken outright")


def wound(play: CommandContext[TlsThing], args: Args) -> None:
    things = args.targets(play, keywords=hit_syntax.SEVERITY.words)
    severity = args.read("minor or major", hit_syntax.SEVERITY)
    for thing in things:
        if not thing.is_creature or thing.life == "dead":
            raise Refusal(f"Only a living creature takes wounds, and {play.world.label(thing)} is not one.")
        body, notes = hit_syntax.body_of(play.world, thing), Notes()
        called = body.put(thing.but(pending_wounds=max(0, thing.pending_wounds - 1)))
        play.told[thing.id] = "is wounded"
        record(play, body, harm.wound(called, severity, play.dice, notes).settled(), notes)
