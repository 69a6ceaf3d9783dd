"""Where one try can lead, worked out by the same functions that apply a hit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from dented.core.conditions.modifiers import Reason
from dented.core.dice import odds
from dented.core.dice.odds import Budget, Question
from dented.core.rules.pf2e import damage, hit_points, hits, statistics
from dented.core.rules.pf2e.damage import Blow, Harm
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import Degree, State, Statistic
from dented.core.state.records import replace
from dented.core.state.world import World


def _goal(thing: Pf2eThing, further: bool) -> tuple[str, tuple[State, ...]]:
    """Give the goal's name, and the states that fall short of it."""
    if thing.is_creature:
        return "down", ("up", "unconscious")  # a sleeper with HP left is not down
    if not thing.bt or (further and thing.state == "broken"):
        return "destroyed", ("intact", "broken")
    return "broken", ("intact",)


def _degree_chances(attack: int | None, ac: int | None) -> dict[Degree, float]:
    """Give the chance of each degree of success of an attack. With no attack, it always hits."""
    if attack is None:
        return {"success": 1.0}
    chances: dict[Degree, float] = defaultdict(float)
    for face, chance in odds.throw_chances(1, 20).items():
        chances[statistics.attack_degree(face + attack, ac, face)] += chance
    return chances


def question(
    world: World[Pf2eThing],
    thing: Pf2eThing,
    hit: hits.Hit,
    *,
    attack: int | None = None,
    to_ac: Sequence[Reason] = (),
    save: Degree | None = None,
    rolled_save: tuple[Statistic, int] | None = None,
    for_preview: bool = False,
) -> Question:
    """Ask how soon a hit breaks a thing.

    A preview follows a broken one on to its destruction. It asks about one try on each of many things,
    so their outcomes are not kept.
    """
    goal, short_of_goal = _goal(thing, further=for_preview)
    known: dict[object, list[tuple[Harm, Blow, float]]] = {}

    def is_short(now: Pf2eThing) -> bool:
        return not now.at_zero_hp and now.state in short_of_goal

    def outcomes(now: Pf2eThing, budget: Budget) -> list[tuple[Harm, Blow, float]]:
        """List what a try can do, each with a blow that does so. It does not depend on HP."""
        blows: dict[tuple[Harm, bool], Blow] = {}
        chances: dict[tuple[Harm, bool], float] = defaultdict(float)
        ac = None if attack is None else statistics.ac_of_target(world, now, to_ac)
        saves: Mapping[Any, float] = {save: 1.0}
        if rolled_save:
            statistic, dc = rolled_save
            modifier = statistics.current(world, now, statistic)
            saves = {"failure": 1.0} if modifier is None else _degree_chances(modifier, dc)
        for degree, degree_chance in _degree_chances(attack, ac).items():
            terms = hit.terms(degree)
            for totals, chance in odds.totals([term.dice for term in terms], budget):
                for saved, save_chance in saves.items():
                    blow = hit.blow(degree, totals, saved)
                    is_severe = now.is_creature and blow.crit
                    effect = (damage.taken(now, [blow], []), is_severe)
                    blows[effect] = blow
                    chances[effect] += chance * degree_chance * save_chance
        return [(harm, blow, chances[harm, crit]) for (harm, crit), blow in blows.items()]

    def step(now: Pf2eThing, budget: Budget) -> Iterator[tuple[Pf2eThing | None, float]]:
        defenses = (now.armor_broken, now.conditions)  # all that a try can change, and that bears on the next
        possible = known.get(defenses) or outcomes(now, budget)
        if not for_preview:
            known[defenses] = possible
        budget.spend(len(possible))
        for harm, blow, chance in possible:
            after = hit_points.hurt(now, harm, blow)
            yield after if is_short(after) else None, chance

    return Question(world.label(thing), goal, thing if is_short(thing) else None, step)


def shield_question(world: World[Pf2eThing], shield: Pf2eThing, hit: hits.Hit, attack: int) -> Question:
    """Ask how soon a shield breaks, if it is raised against each attack and blocks every hit."""
    bearer = world.root(shield)
    goal, short_of_goal = _goal(shield, further=False)
    ac = statistics.ac_of_target(world, bearer, [Reason(shield.bonus, "raised shield", "circumstance")])
    losses: dict[int, float] = defaultdict(float)

    def step(hp: int, budget: Budget) -> Iterator[tuple[int | None, float]]:
        if not losses:
            for degree, degree_chance in _degree_chances(attack, ac).items():
                for totals, chance in odds.totals([term.dice for term in hit.terms(degree)], budget):
                    blocked = damage.blocked(bearer, shield, hit.blow(degree, totals))
                    losses[blocked.to_shield.amount] += chance * degree_chance
        budget.spend(len(losses))
        for loss, chance in losses.items():
            after = hit_points.hurt(replace(shield, hp=hp), Harm(loss), Blow())
            yield after.hp if after.state in short_of_goal else None, chance

    return Question(world.label(shield), goal, shield.hp if shield.state in short_of_goal else None, step)


def repair_question(
    world: World[Pf2eThing], thing: Pf2eThing, modifier: int, dc: int, restored: Mapping[str, int]
) -> Question:
    """Ask how soon Repairs make a thing whole. `restored` has the HP for each degree of success."""

    def step(now: Pf2eThing, budget: Budget) -> Iterator[tuple[Pf2eThing | None, float]]:
        budget.spend(10)
        if now.is_out:
            yield now, 1.0
            return
        for degree, chance in _degree_chances(modifier, dc).items():
            if degree != "critical failure":
                after = hit_points.regain(now, restored.get(degree, 0))
                yield None if after.hp == after.max_hp else after, chance
                continue
            for total, total_chance in odds.throw_chances(2, 6).items():
                harm = Harm(damage.past_hardness(now, total, Blow(), []))
                yield hit_points.hurt(now, harm, Blow()), chance * total_chance

    start = thing if thing.hp < thing.max_hp else None
    return Question(world.label(thing), "whole", start, step, can_go_back=True, minutes=10)
