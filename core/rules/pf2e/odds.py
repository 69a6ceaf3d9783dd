"""Where one try can lead, worked out by the same functions that apply a hit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from dented.core.dice import odds
from dented.core.dice.odds import Budget, Question
from dented.core.rules.pf2e import armor_class, damage, hits
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import Degree, State, succeeds
from dented.core.state.world import World

_NEGLIGIBLE = 1e-9


def _goal(thing: Pf2eThing, further: bool) -> tuple[str, tuple[State, ...]]:
    """Give the goal's name, and the states that fall short of it."""
    if thing.is_creature:
        return "down", ("up",)
    if not thing.bt or (further and thing.state == "broken"):
        return "destroyed", ("intact", "broken")
    return "broken", ("intact",)


def _hit_chances(attack: int | None, ac: int | None) -> dict[bool, float]:
    """Give the chance of a critical hit under True, and of an ordinary one under False."""
    if attack is None:
        return {False: 1.0}
    chances: dict[bool, float] = defaultdict(float)
    for face, chance in odds.throw_chances(1, 20).items():
        degree = armor_class.attack_degree(face + attack, ac, face)
        if succeeds(degree):
            chances[degree == "critical success"] += chance
    return chances


def question(
    world: World[Pf2eThing],
    thing: Pf2eThing,
    hit: hits.Hit,
    *,
    attack: int | None = None,
    save: Degree | None = None,
    doubles_all: bool = False,
    further: bool = False,
) -> Question:
    """Ask how soon a hit breaks a thing. With `further`, a broken one is followed on to its destruction."""
    goal, short_of_goal = _goal(thing, further)
    gear = world.gear(thing)
    object_ac = armor_class.of_target(world, thing)
    doubles_all = doubles_all or attack is not None

    @cache
    def losses(ac: int | None, budget: Budget) -> list[tuple[int, Blow, float]]:
        """List what a try can take off, each with a blow that does so. It does not depend on HP."""
        hit_chances = _hit_chances(attack, ac)
        blows: dict[tuple[int, bool], Blow] = {}
        chances: dict[tuple[int, bool], float] = defaultdict(float)
        miss = 1 - sum(hit_chances.values())
        if miss > _NEGLIGIBLE:
            blows[0, False] = hit.options
            chances[0, False] = miss
        for totals, chance in odds.totals([amount.dice for amount in hit.amounts], budget):
            for crit, hit_chance in hit_chances.items():
                blow = hit.blow(totals, crit=crit, doubles_all=doubles_all, save=save)
                effect = (damage.taken(thing, blow, []), crit and thing.is_creature)
                blows[effect] = blow
                chances[effect] += chance * hit_chance
        return [(taken, blow, chances[taken, crit]) for (taken, crit), blow in blows.items()]

    def step(now: Pf2eThing, budget: Budget) -> Iterator[tuple[Pf2eThing | None, float]]:
        outcomes = losses(armor_class.current(now, gear) if now.is_creature else object_ac, budget)
        budget.spend(len(outcomes))
        for taken, blow, chance in outcomes:
            after = hits.hurt(now, taken, blow)
            yield after if after.state in short_of_goal else None, chance

    return Question(world.label(thing), goal, thing if thing.state in short_of_goal else None, step)
