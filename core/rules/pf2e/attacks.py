"""The verbs that deal damage."""

from collections.abc import Sequence

from dented.core.commands.args import Args
from dented.core.commands.damage import hittable
from dented.core.errors import Incomplete, Refusal
from dented.core.play import Play
from dented.core.roller import Throw
from dented.core.rules.pf2e import blocking, chances, health, strikes
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.model import Item
from dented.core.rules.pf2e.terms import SUCCESS


def _damageable(play: Play[Item], aims: Sequence[tuple[Item, str]]) -> list[tuple[Item, str]]:
    aims = hittable(play, aims)
    left = [(thing, save) for thing, save in aims if thing.max_hp or thing.is_creature]
    for thing, _ in aims:
        if not (thing.max_hp or thing.is_creature):
            reason = f"{play.world.label(thing)} has no HP, so it cannot be damaged."
            if not left:
                raise Refusal(f"{reason} 'set' can give it some.")
            play.say(reason)
    return left


def _land(play: Play[Item], thing: Item, blow: Blow, opening: str) -> None:
    """A hit that `block` is running a second time has its blocker with it."""
    if not play.asked.reaction:
        strikes.land(play, thing, blow, opening)
        return
    blocker = play.world.get(play.asked.reaction)
    if blocker is None or len(play.targets) > 1:
        raise Refusal("That hit was blocked, and the block no longer fits it. Use 'undo'.")
    play.anyway = play.anyway or play.asked.forced
    blocking.land_blocked(play, thing, blocker, blow, opening)


def hit(play: Play[Item], args: Args) -> None:
    aims = _damageable(play, args.aims(play))
    strike = strikes.read_strike(args)
    rolled = strike.roll(play.dice)
    for thing, save in aims:
        play.told[thing.id] = "is hit"
        if play.setting.luck.guessed and not play.asked.reaction:
            play.chances[thing.id] = chances.question(play.world, thing, strike, save=save, further=True)
        _land(play, thing, *rolled.blow(save=save))


def attack(play: Play[Item], args: Args) -> None:
    world = play.world
    things = [thing for thing, _ in _damageable(play, args.aims(play))]
    total, is_modifier = args.total_or_modifier("a called total (17) or a modifier (+7), then the damage")
    strike = strikes.read_strike(args)
    natural, text, modifier = args.options.get("nat", 0), str(total), total
    if is_modifier:
        roll = None if natural else play.dice.roll(Throw("Attack roll", 20))
        natural = roll.total if roll else natural
        total += natural
        text = f"{total} (d20 [{natural}]{modifier:+})"
    elif natural:
        text += f" (natural {natural})"
    results = [(thing, chances.needed_ac(world, thing)) for thing in things]
    steps = [strikes.attack_degree(total, ac, natural) for _, ac in results]
    rolled = strike.roll(play.dice) if max(steps) >= SUCCESS else None
    for (thing, ac), step in zip(results, steps, strict=True):
        play.told[thing.id] = "is attacked"
        if play.setting.luck.guessed and is_modifier and "nat" not in args.options:
            play.chances[thing.id] = chances.question(world, thing, strike, attack=modifier, further=True)
        verdict = "miss" if step < SUCCESS else "critical hit" if strikes.is_crit(step) else "hit"
        play.say(
            f"Attack {text} against {world.label(thing)}{'' if ac is None else f', AC {ac}'}: {verdict}."
        )
        if rolled and step >= SUCCESS:
            _land(play, thing, *rolled.blow(crit=strikes.is_crit(step), doubles_all=is_modifier))


def block(play: Play[Item], args: Args) -> None:
    world = play.world
    blocker = args.target(play)
    blocking.shields_of(world, blocker)
    if not args.words:
        if args.options or args.clauses:
            raise Incomplete("Give the damage too, or leave out everything else to block the last hit.")
        blocking.block_late(play, blocker)
        return
    victim = args.other(play, args.clauses["for"]) if "for" in args.clauses else world.root(blocker)
    _damageable(play, [(victim, "")])
    play.told[victim.id] = "is hit"
    play.targets.append(victim.id)
    blocking.land_blocked(play, victim, blocker, *strikes.read_strike(args).roll(play.dice).blow())


def break_outright(play: Play[Item], args: Args) -> None:
    for thing in args.targets(play):
        label = play.world.label(thing)
        if thing.is_creature:
            raise Refusal(f"{label} is a creature, and cannot be broken. Name its gear, or use 'set'.")
        if not thing.bt:
            raise Refusal(f"{label} has no Broken Threshold, so it cannot be broken. Try 'destroy'.")
        if thing.state == "destroyed":
            raise Refusal(f"{label} is already destroyed. Only 'set' brings it back.")
        after = thing.but(hp=min(thing.hp, thing.bt))
        play.report(after, f"broken outright, {health.change(thing, after) or 'as it already was'}")


def destroy(play: Play[Item], args: Args) -> None:
    for thing in args.targets(play):
        label = play.world.label(thing)
        if thing.living:
            raise Refusal(f"{label} is a living creature. Use 'set' with state=dead.")
        if thing.state == "destroyed":
            raise Refusal(f"{label} is already destroyed. 'remove' takes it away.")
        if not (thing.max_hp or thing.is_creature):
            raise Refusal(f"{label} has no HP to lose. 'remove' takes it away.")
        after = health.kill(thing) if thing.is_creature else thing.but(hp=0)
        play.report(after, ", ".join(filter(None, ["destroyed outright", health.change(thing, after)])))
