"""Where one try can lead, worked out by the same functions that apply a hit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.dice import odds
from dented.core.dice.odds import Budget, Question
from dented.core.errors import Refusal
from dented.core.rules.pf2e import damage
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.model import Pf2eThing, armor_class
from dented.core.rules.pf2e.verbs import hit_syntax
from dented.core.rules.pf2e.verbs.hit_syntax import Strike
from dented.core.rules.pf2e.vocabulary import SUCCESS
from dented.core.state.world import World


def needed_ac(world: World[Pf2eThing], thing: Pf2eThing) -> int | None:
    """The AC that an attack must meet; None if it hits automatically."""
    ac = hit_syntax.target_ac(world, thing)
    if ac is None and thing.is_creature:
        raise Refusal(f"{thing.name} has no AC. Give it one with 'set', or use 'hit'.")
    return ac


def _goal(thing: Pf2eThing, further: bool) -> tuple[str, tuple[str, ...]]:
    """The goal's name, and the states that fall short of it."""
    if thing.is_creature:
        return "down", ("up",)
    if not thing.bt or (further and thing.state == "broken"):
        return "destroyed", ("intact", "broken")
    return "broken", ("intact",)


def question(
    world: World[Pf2eThing],
    thing: Pf2eThing,
    strike: Strike,
    *,
    attack: int | None = None,
    save: str = "",
    doubles_all: bool = False,
    further: bool = False,
) -> Question:
    """With `further`, a thing that is already broken is followed on to its destruction."""
    goal, short = _goal(thing, further)
    gear, fixed_ac = world.gear(thing), hit_syntax.target_ac(world, thing)
    doubles_all = doubles_all or attack is not None

    @cache
    def losses(ac: int | None, budget: Budget) -> list[tuple[int, Blow, float]]:
        """What a try takes off does not depend on HP, so it is summed once."""
        crits: dict[bool, float] = defaultdict(float)
        for face, chance in odds.throw_chances(1, 20).items() if attack is not None else [(0, 1.0)]:
            step = SUCCESS if attack is None else hit_syntax.attack_degree(face + attack, ac, face)
            if step >= SUCCESS:
                crits[hit_syntax.is_crit(step)] += chance
        miss = 1 - sum(crits.values())
        found = {(0, False): (strike.options, miss)} if miss > 1e-9 else {}
        for totals, chance in odds.totals([amount.dice for amount in strike.amounts], budget):
            for crit, crit_chance in crits.items():
                blow = strike.blow(totals, crit=crit, doubles_all=doubles_all, save=save)
                key = (damage.taken(thing, blow, []), crit and thing.is_creature)
                found[key] = (blow, found.get(key, (blow, 0.0))[1] + chance * crit_chance)
        return [(amount, blow, chance) for (amount, _), (blow, chance) in found.items()]

    def step(now: Pf2eThing, budget: Budget) -> Iterator[tuple[Pf2eThing | None, float]]:
        outcomes = losses(armor_class(now, gear)[0] if now.is_creature else fixed_ac, budget)
        budget.spend(len(outcomes))
        for amount, blow, chance in outcomes:
            after = hit_syntax.suffer(now, amount, blow)
            yield after if after.state in short else None, chance

    return Question(world.label(thing), goal, thing if thing.state in short else None, step)


def ask(play: CommandContext[Pf2eThing], args: Args) -> None:
    thing = args.target(play)
    strike = hit_syntax.read_strike(args)
    if not thing.max_hp:
        raise Refusal(f"{play.world.label(thing)} has no HP on record. Give it some with 'set'.")
    if thing.impervious:
        play.forbid(f"{play.world.label(thing)} is impervious.")
    if "attack" in args.options:
        needed_ac(play.world, thing)
    play.question = question(play.world, thing, strike, attack=args.options.get("attack"), doubles_all=True)
    play.answer(f"Odds for {play.world.label(thing)}.")
