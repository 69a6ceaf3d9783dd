"""Where one try can lead, worked out by the same functions that apply a hit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.dice import odds
from dented.core.dice.notation import Dice
from dented.core.dice.odds import Budget, Question
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import Keys
from dented.core.rules.tls import damage
from dented.core.rules.tls.damage import Blow, Body
from dented.core.rules.tls.model import SUPPLY, TlsThing, in_use
from dented.core.rules.tls.options import SOLID
from dented.core.rules.tls.verbs import hit_syntax
from dented.core.rules.tls.verbs.hit_syntax import Strike
from dented.core.state.world import World


def check_strike(play: CommandContext[TlsThing], things: list[TlsThing], strike: Strike) -> None:
    for thing in things:
        label = play.world.label(thing)
        if strike.options.type == "vit" and not thing.max_vit:
            raise Refusal(f"{label} has no VIT. Leave out 'vit'.")
        if play.world.root(thing).is_creature and in_use([thing], "armor"):
            play.forbid(f"{label} is worn armor, which cannot be Shattered unless an effect says so.")


def fixed_number(defender: TlsThing, thing: TlsThing, options: Keys) -> int | None:
    """What an attack is compared with; None if the defender has to roll for it."""
    wrong, right = ("target", "vs") if defender.is_creature else ("vs", "target")
    if wrong in options and right not in options:
        what = "defended by a roll" if defender.is_creature else "an unattended object"
        raise Refusal(f"{thing.name} is {what}, so it takes {right}= and not {wrong}=.")
    number: int | None = options.get(right, None if defender.is_creature else thing.target or 0)
    return number


def shield_life(supply: int) -> float:
    """The mean number of supply rolls until a shield is empty."""
    return sum(sides / damage.SUPPLY_DROPS_AT for sides in SUPPLY if sides <= supply)


def _attack_results(
    options: Keys, number: int, *, opposed: bool, rolled: bool
) -> dict[tuple[bool, bool], float]:
    """The chance of a miss, a hit and a hit with the extra die. `number` is added to any defense roll."""
    throw, edge = hit_syntax.attack_throw(options)
    found: dict[tuple[bool, bool], float] = defaultdict(float)
    for margin, chance in _margins(throw.number, rolled).items():
        found[hit_syntax.result(margin + options["attack"] + edge - number, opposed=opposed)] += chance
    return found


@cache
def _margins(dice: int, rolled: bool) -> odds.Chances:
    defense = odds.throw_chances(hit_syntax.DEFENSE_ROLL.number, 6, True) if rolled else {0: 1.0}
    found: odds.Chances = defaultdict(float)
    for attack, chance in odds.throw_chances(dice, 6, True).items():
        for against, against_chance in defense.items():
            found[attack - against] += chance * against_chance
    return found


def question(world: World[TlsThing], thing: TlsThing, strike: Strike, options: Keys) -> Question:
    start = hit_syntax.body_of(world, thing)
    opposed = start.thing.is_creature
    fixed = fixed_number(start.thing, thing, options) if "attack" in options else 0
    ready = hit_syntax.is_ready(world, start.thing)

    @cache
    def blows(number: int, budget: Budget) -> list[tuple[Blow | None, float]]:
        results = {(True, False): 1.0}
        if "attack" in options:
            results = _attack_results(options, number, opposed=opposed, rolled=fixed is None)
        found: dict[int | None, float] = defaultdict(float)
        for (hits, extra), chance in results.items():
            if not hits:
                found[None] += chance
                continue
            dice = Dice(strike.dice.pools + strike.extra_die.pools * extra, strike.dice.flat)
            for (total,), total_chance in odds.totals([dice], budget):
                found[total] += chance * total_chance
        return [(None if total is None else strike.blow(total), chance) for total, chance in found.items()]

    @cache
    def amounts(budget: Budget) -> list[tuple[int, float]]:
        return [
            (damage.felt(thing, blow)[0] if blow else 0, chance) for blow, chance in blows(fixed or 0, budget)
        ]

    def lone_step(now: TlsThing, budget: Budget) -> Iterator[tuple[TlsThing | None, float]]:
        """An unattended object calls for no more dice, and what it feels of a blow never changes."""
        budget.spend(len(amounts(budget)))
        for amount, chance in amounts(budget):
            after = damage.loop(now, amount)
            yield after if after.vit else None, chance

    def step(now: Body, budget: Budget) -> Iterator[tuple[Body | None, float]]:
        for blow, chance in blows(now.thing.defense * ready if fixed is None else fixed, budget):
            if blow is None:
                yield now, chance
                continue
            for after, branch in odds.branches(partial(damage.strike, now, thing.id, blow, notes=[]), budget):
                # Wounds change no later try, and counting them would make every path a state of its own.
                plain = after.put(after.thing.but(minor_wounds=0, major_wounds=0, pending_wounds=0))
                yield None if _reached(after.get(thing.id)) else plain, chance * branch

    label, goal = world.label(thing), "down" if thing.is_creature else "broken"
    if _reached(thing):
        return Question(label, goal, None, step)
    if not opposed and thing.kind in SOLID and strike.options.type != "vit":
        return Question(label, goal, thing, lone_step)
    return Question(label, goal, start, step)


def _reached(thing: TlsThing) -> bool:
    return thing.state in ("broken", "dying", "unconscious", "dead")


def ask(play: CommandContext[TlsThing], args: Args) -> None:
    thing = args.target(play)
    strike = hit_syntax.read_strike(args)
    check_strike(play, [thing], strike)
    if thing.impervious:
        play.forbid(f"{play.world.label(thing)} is impervious.")
    if "attack" not in args.options and (given := args.options.keys() & hit_syntax.ROLL_OPTIONS.keys()):
        raise Incomplete(f"{given.pop()}= goes with an attack roll. Add its modifier, as in attack=+2.")
    play.question = question(play.world, thing, strike, args.options)
    play.answer(f"Odds for {play.world.label(thing)}.")
