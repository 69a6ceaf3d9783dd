"""The verbs that deal damage."""

from collections.abc import Sequence

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.damage_syntax import hittable
from dented.core.dice.roller import Throw
from dented.core.errors import Incomplete, Refusal
from dented.core.rules.pf2e import hit_points, odds
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.verbs import hit_syntax, shields
from dented.core.rules.pf2e.vocabulary import SUCCESS


def _damageable(
    play: CommandContext[Pf2eThing], aims: Sequence[tuple[Pf2eThing, str]]
) -> list[tuple[Pf2eThing, str]]:
    aims = hittable(play, aims)
    left = [(thing, save) for thing, save in aims if thing.max_hp or thing.is_creature]
    for thing, _ in aims:
        if not (thing.max_hp or thing.is_creature):
            reason = f"{play.world.label(thing)} has no HP, so it cannot be damaged."
            if not left:
                raise Refusal(f"{reason} 'set' can give it some.")
            play.say(reason)
    return left


def _land(play: CommandContext[Pf2eThing], thing: Pf2eThing, blow: Blow, opening: str) -> None:
    """A hit that `block` is running a second time has its blocker with it."""
    if not play.asked.reaction:
        hit_syntax.land(play, thing, blow, opening)
        return
    blocker = play.world.get(play.asked.reaction)
    if blocker is None or len(play.targets) > 1:
        raise Refusal("That hit was blocked, and the block no longer fits it. Use 'undo'.")
    play.anyway = play.anyway or play.asked.forced
    shields.land_blocked(play, thing, blocker, blow, opening)


def hit(play: CommandContext[Pf2eThing], args: Args) -> None:
    aims = _damageable(play, args.aims(play))
    strike = hit_syntax.read_strike(args)
    rolled = strike.roll(play.dice)
    for thing, save in aims:
        play.told[thing.id] = "is hit"
        if play.setting.luck.guessed and not play.asked.reaction:
            play.chances[thing.id] = odds.question(play.world, thing, strike, save=save, further=True)
        _land(play, thing, *rolled.blow(save=save))


def attack(play: CommandContext[Pf2eThing], args: Args) -> None:
    world = play.world
    things = [thing for thing, _ in _damageable(play, args.aims(play))]
    total, is_modifier = args.total_or_modifier("a called total (17) or a modifier (+7), then the damage")
    strike = hit_syntax.read_strike(args)
    natural, text, modifier = args.options.get("nat", 0), str(total), total
    if is_modifier:
        roll = None if natural else play.dice.roll(Throw("Attack roll", 20))
        natural = roll.total if roll else natural
        total += natural
        text = f"{total} (d20 [{natural}]{modifier:+})"
    elif natural:
        text += f" (natural {natural})"
    results = [(thing, odds.needed_ac(world, thing)) for thing in things]
    steps = [hit_syntax.attack_degree(total, ac, natural) for _, ac in results]
    rolled = strike.roll(play.dice) if max(steps) >= SUCCESS else None
    for (thing, ac), step in zip(results, steps, strict=True):
        play.told[thing.id] = "is attacked"
        if play.setting.luck.guessed and is_modifier and "nat" not in args.options:
            play.chances[thing.id] = odds.question(world, thing, strike, attack=modifier, further=True)
        verdict = "miss" if step < SUCCESS else "critical hit" if hit_syntax.is_crit(step) else "hit"
        play.say(
            f"Attack {text} against {world.label(thing)}{'' if ac is None else f', AC {ac}'}: {verdict}."
        )
        if rolled and step >= SUCCESS:
            _land(play, thing, *rolled.blow(crit=hit_syntax.is_crit(step), doubles_all=is_modifier))


def block(play: CommandContext[Pf2eThing], args: Args) -> None:
    world = play.world
    blocker = args.target(play)
    shields.shields_of(world, blocker)
    if not args.words:
        if args.options or args.clauses:
            raise Incomplete("Give the damage too, or leave out everything else to block the last hit.")
        shields.block_late(play, blocker)
        return
    victim = args.other(play, args.clauses["for"]) if "for" in args.clauses else world.root(blocker)
    _damageable(play, [(victim, "")])
    play.told[victim.id] = "is hit"
    play.targets.append(victim.id)
    shields.land_blocked(play, victim, blocker, *hit_syntax.read_strike(args).roll(play.dice).blow())


def break_outright(play: CommandContext[Pf2eThing], args: Args) -> None:
    for thing in args.targets(play):
        label = play.world.label(thing)
        if thing.is_creature:
            raise Refusal(f"{label} is a creature, and cannot be broken. Name its gear, or use 'set'.")
        if not thing.bt:
            raise Refusal(f"{label} has no Broken Threshold, so it cannot be broken. Try 'destroy'.")
        if thing.state == "destroyed":
            raise Refusal(f"{label} is already destroyed. Only 'set' brings it back.")
        after = thing.but(hp=min(thing.hp, thing.bt))
        play.report(after, f"broken outright, {hit_points.change(thing, after) or 'as it already was'}")


def destroy(play: CommandContext[Pf2eThing], args: Args) -> None:
    for thing in args.targets(play):
        label = play.world.label(thing)
        if thing.living:
            raise Refusal(f"{label} is a living creature. Use 'set' with state=dead.")
        if thing.state == "destroyed":
            raise Refusal(f"{label} is already destroyed. 'remove' takes it away.")
        if not (thing.max_hp or thing.is_creature):
            raise Refusal(f"{label} has no HP to lose. 'remove' takes it away.")
        after = hit_points.kill(thing) if thing.is_creature else thing.but(hp=0)
        play.report(after, ", ".join(filter(None, ["destroyed outright", hit_points.change(thing, after)])))
