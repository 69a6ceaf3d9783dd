"""Where one try can lead, worked out by the same functions that apply a hit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from dented.core.dice import odds
from dented.core.dice.odds import Budget, Question
from dented.core.dice.roller import Roller
from dented.core.dice.rolls import RolledDice
from dented.core.rules.tls import attack_rolls, damage, supply
from dented.core.rules.tls.attack_rolls import AttackOptions, AttackResult
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.hits import Body, Harm
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.typed_hits import Hit
from dented.core.rules.tls.vocabulary import SOLID_KINDS
from dented.core.state.records import replace
from dented.core.state.world import World


class Attacking(NamedTuple):
    """The attack roll that each try starts with."""

    modifier: int
    options: AttackOptions


@cache
def _margins(attack_dice: int, is_defense_rolled: bool) -> odds.Chances:
    """Give the chance of each difference between the attack's dice and the defense's."""
    throw = attack_rolls.DEFENSE
    defense = odds.throw_chances(throw.number, throw.sides, True) if is_defense_rolled else {0: 1.0}
    found: odds.Chances = defaultdict(float)
    for attack, chance in odds.throw_chances(attack_dice, throw.sides, True).items():
        for against, against_chance in defense.items():
            found[attack - against] += chance * against_chance
    return found


def _blows(hit: Hit, results: dict[AttackResult, float], budget: Budget) -> list[tuple[Blow | None, float]]:
    """List each blow that a try can come to, with None for a miss."""
    found: dict[Blow | None, float] = defaultdict(float)
    for result, chance in results.items():
        if not result.hits:
            found[None] += chance
            continue
        amounts = [hit.main.dice]
        if result.earns_extra_die and hit.extra_die.pools:
            amounts.append(hit.extra_die)
        for totals, totals_chance in odds.totals(
            [*amounts, hit.rider.dice] if hit.rider else amounts, budget
        ):
            rolled = tuple(map(RolledDice, totals))
            blow = hit.blow(rolled[: len(amounts)], rolled[-1] if hit.rider else None)
            found[_without_dice(blow)] += chance * totals_chance
    return list(found.items())


def _without_dice(blow: Blow) -> Blow:
    """Leave out how a blow's amounts were rolled, so that equal ones count as one."""
    return replace(
        blow,
        damage=replace(blow.damage, dice=()) if blow.damage else None,
        vit=replace(blow.vit, dice=()) if blow.vit else None,
    )


def _is_down(thing: TlsThing) -> bool:
    if thing.is_creature:
        return thing.state != "up"
    return thing.state in ("broken", "depleted")


def _after_hit(body: Body, target: int, blow: Blow, dice: Roller) -> Body | None:
    body = Harm(body, dice).hit(target, blow)
    if _is_down(body.get(target)):
        return None
    # Wounds change no later try, and counting them would make every path a state of its own.
    return body.put(replace(body.thing.with_wounds([]), pending_wounds=0))


def question(
    world: World[TlsThing], thing: TlsThing, hit: Hit, attacking: Attacking | None = None
) -> Question:
    """Ask how soon a hit, or an attack with a modifier, breaks or drops a thing."""
    start = Body.around(world, thing)
    contest = attack_rolls.contest(world, thing, attacking.options) if attacking else None
    bonus = attacking.modifier + contest.advantage.bonus(world) if attacking and contest else 0

    @cache
    def blows(to_beat: int, budget: Budget) -> list[tuple[Blow | None, float]]:
        """List the blows against a number, to which any defense roll is added."""
        if contest is None:
            return _blows(hit, {AttackResult(hits=True, earns_extra_die=False): 1.0}, budget)
        results: dict[AttackResult, float] = defaultdict(float)
        dice = contest.advantage.throw("", "").number
        for margin, chance in _margins(dice, contest.fixed is None).items():
            results[attack_rolls.result(margin + bonus - to_beat, opposed=contest.is_opposed)] += chance
        return _blows(hit, results, budget)

    @cache
    def amounts(budget: Budget) -> list[tuple[int, float]]:
        found = blows(contest.before_dice(thing) if contest else 0, budget)
        return [(damage.after_defenses(thing, blow).taken if blow else 0, chance) for blow, chance in found]

    def step_for_object(now: TlsThing, budget: Budget) -> Iterator[tuple[TlsThing | None, float]]:
        """Take the quick way for an unattended object, which rolls no dice and always takes the same."""
        budget.spend(len(amounts(budget)))
        for amount, chance in amounts(budget):
            after = damage.through_def(now, amount)
            yield after if after.vit else None, chance

    def step(now: Body, budget: Budget) -> Iterator[tuple[Body | None, float]]:
        for blow, chance in blows(contest.before_dice(now.thing) if contest else 0, budget):
            if blow is None:
                yield now, chance
                continue
            for after, branch_chance in odds.branches(partial(_after_hit, now, thing.id, blow), budget):
                yield after, chance * branch_chance

    label = world.label(thing)
    goal = {"creature": "down", "barrier": "depleted"}.get(thing.kind, "broken")
    if _is_down(thing):
        return Question(label, goal, None, step)
    if not start.thing.is_creature and thing.kind in SOLID_KINDS and not hit.vit:
        return Question(label, goal, thing, step_for_object)
    return Question(label, goal, start, step)


def with_weapon(plain: Question, weapon: TlsThing) -> Question:
    """Ask the same of a weapon that may fail, and that cannot be used once its supply is empty."""
    if plain.start is None or not (weapon.has_supply or weapon.failure_chance):
        return plain
    fails = weapon.failure_chance / 100

    @cache
    def after_use(now: TlsThing, budget: Budget) -> list[tuple[TlsThing, float]]:
        if not now.has_supply:
            return [(now, 1.0)]
        return list(odds.branches(lambda dice: supply.spent(now, dice, "", by_pc=False)[0], budget))

    @cache
    def results(target: object, budget: Budget) -> list[tuple[object, float]]:
        found: dict[object, float] = defaultdict(float, {target: fails})
        for after, chance in plain.step(target, budget):
            found[after] += chance * (1 - fails)
        return list(found.items())

    def step(state: tuple[object, TlsThing], budget: Budget) -> Iterable[tuple[object, float]]:
        target, now = state
        if now.is_empty:
            yield state, 1.0
            return
        budget.spend(len(results(target, budget)))
        for after, chance in results(target, budget):
            for later, use_chance in after_use(now, budget):
                yield None if after is None else (after, later), chance * use_chance

    return replace(plain, start=(plain.start, weapon), step=step, can_go_back=weapon.has_supply)
