"""Where one try can lead, worked out by the same functions that apply a hit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

from dented.core.dice import odds
from dented.core.dice.notation import Dice
from dented.core.dice.odds import Budget, Question
from dented.core.dice.roller import Roller
from dented.core.dice.rolls import RolledDice
from dented.core.rules.tls import attack_rolls, damage
from dented.core.rules.tls.attack_rolls import AttackOptions, AttackResult
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.hits import Body, Harm, Hit
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import SOLID_KINDS
from dented.core.state.records import replace
from dented.core.state.world import World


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
    found: dict[int | None, float] = defaultdict(float)
    for result, chance in results.items():
        if not result.hits:
            found[None] += chance
            continue
        extra = hit.extra_die.pools if result.earns_extra_die else ()
        for (total,), total_chance in odds.totals([Dice(hit.dice.pools + extra, hit.dice.flat)], budget):
            found[total] += chance * total_chance
    return [
        (None if total is None else hit.blow(RolledDice(total)), chance) for total, chance in found.items()
    ]


def _is_down(thing: TlsThing) -> bool:
    return thing.state != "up" if thing.is_creature else thing.state == "broken"


def _after_hit(body: Body, target: int, blow: Blow, dice: Roller) -> Body | None:
    body = Harm(body, dice).hit(target, blow)
    if _is_down(body.get(target)):
        return None
    # Wounds change no later try, and counting them would make every path a state of its own.
    return body.put(replace(body.thing, minor_wounds=0, major_wounds=0, pending_wounds=0))


def question(
    world: World[TlsThing],
    thing: TlsThing,
    hit: Hit,
    attack: int | None = None,
    options: AttackOptions | None = None,
) -> Question:
    """Ask how soon a hit, or an attack with a modifier, breaks or drops a thing."""
    options = options or AttackOptions()
    start = Body.around(world, thing)
    opposed = start.thing.is_creature
    fixed = 0 if attack is None else options.fixed_number(start.thing, thing)
    adds_def = attack_rolls.defends_with_def(world, start.thing)

    @cache
    def blows(number: int, budget: Budget) -> list[tuple[Blow | None, float]]:
        """List the blows against a number, to which any defense roll is added."""
        if attack is None:
            return _blows(hit, {AttackResult(hits=True, earns_extra_die=False): 1.0}, budget)
        results: dict[AttackResult, float] = defaultdict(float)
        for margin, chance in _margins(options.throw.number, fixed is None).items():
            results[attack_rolls.result(margin + attack + options.advantage - number, opposed=opposed)] += (
                chance
            )
        return _blows(hit, results, budget)

    @cache
    def amounts(budget: Budget) -> list[tuple[int, float]]:
        found = blows(fixed or 0, budget)
        return [(damage.after_defenses(thing, blow).taken if blow else 0, chance) for blow, chance in found]

    def step_for_object(now: TlsThing, budget: Budget) -> Iterator[tuple[TlsThing | None, float]]:
        """Take the quick way for an unattended object, which rolls no dice and always takes the same."""
        budget.spend(len(amounts(budget)))
        for amount, chance in amounts(budget):
            after = damage.through_def(now, amount)
            yield after if after.vit else None, chance

    def step(now: Body, budget: Budget) -> Iterator[tuple[Body | None, float]]:
        number = fixed
        if number is None:
            number = now.thing.defense if adds_def else 0
        for blow, chance in blows(number, budget):
            if blow is None:
                yield now, chance
                continue
            for after, branch_chance in odds.branches(partial(_after_hit, now, thing.id, blow), budget):
                yield after, chance * branch_chance

    label = world.label(thing)
    goal = "down" if thing.is_creature else "broken"
    if _is_down(thing):
        return Question(label, goal, None, step)
    if not opposed and thing.kind in SOLID_KINDS and not hit.options.is_direct:
        return Question(label, goal, thing, step_for_object)
    return Question(label, goal, start, step)
