"""Exact odds. A game says where one try can lead from a state; this follows every path."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import inf, prod
from typing import Any, TypeVar

from msgspec import Struct

from dented.core import limits
from dented.core.dice.notation import Dice
from dented.core.dice.roller import NeedsRoll, Roller, RollPolicy, Throw
from dented.core.errors import Refusal

R = TypeVar("R")
Chances = dict[int, float]
TRIES = 10
_EXPLOSIONS = 22  # deeper chains are less likely than a float can tell from nothing


class Cancelled(Exception):
    """Nobody wants this answer any more."""


class Budget:
    """Counts work, so that a question is refused at the limit and can be dropped half-way."""

    def __init__(self) -> None:
        self.left = limits.ODDS_STEPS
        self.cancelled = False

    def spend(self, steps: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.left -= steps
        if self.left < 0:
            raise Refusal("Those odds are past the work limit. Try fewer dice, or a thing with fewer points.")


class Question(Struct, frozen=True):
    """`step` gives each state that one try can lead to, with None for the goal."""

    label: str
    goal: str  # "broken", "down"
    start: Hashable | None
    step: Callable[[Any, Budget], Iterable[tuple[Hashable | None, float]]]


class Odds(Struct, frozen=True):
    break_by: list[float]
    mean_to_break: float | None


def at_once(question: Question, budget: Budget) -> float:
    """The chance that a single try reaches the goal."""
    if question.start is None:
        return 1.0
    return sum(chance for state, chance in question.step(question.start, budget) if state is None)


def solve(question: Question, budget: Budget) -> Odds:
    if question.start is None:
        return Odds([1.0] * TRIES, 0.0)
    moves = _explore(question, budget)
    spread, reached, break_by = {1: 1.0}, 0.0, []
    for _ in range(TRIES):
        following: Chances = defaultdict(float)
        for state, chance in spread.items():
            budget.spend(0)
            for target, step in moves[state].items():
                following[target] += chance * step
        reached += following.pop(0, 0.0)
        spread = following
        break_by.append(min(reached, 1.0) if spread else 1.0)
    mean = _mean(moves)
    return Odds(break_by, None if mean == inf else mean)


def _explore(question: Question, budget: Budget) -> list[Chances]:
    """Number the states, 0 for the goal and 1 for the start, and list the moves from each."""
    states: list[Hashable | None] = [None, question.start]
    numbers = {state: n for n, state in enumerate(states)}
    moves: list[Chances] = [{}]
    while len(moves) < len(states):
        found: Chances = defaultdict(float)
        for state, chance in question.step(states[len(moves)], budget):
            if chance:
                number = numbers.setdefault(state, len(states))
                if number == len(states):
                    states.append(state)
                found[number] += chance
        budget.spend(3)
        moves.append(found)
    return moves


def _mean(moves: list[Chances]) -> float:
    """Damage is never taken back, so the only loop is a try that changes nothing."""
    means, stack = {0: 0.0}, [1]
    while stack:
        state = stack[-1]
        onward = {target: chance for target, chance in moves[state].items() if target != state}
        if waiting := [target for target in onward if target not in means]:
            stack += waiting
            continue
        later = sum(chance * means[target] for target, chance in onward.items())
        means[stack.pop()] = (1 + later) / sum(onward.values()) if onward else inf
    return means[1]


def _chances(die: Any) -> Chances:
    total = die.denominator()
    return {outcome: ways / total for outcome, ways in die.items()}


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> Chances:
    import icepool

    die: Any = icepool.Die([dice.flat])
    for pool in dice.pools:
        die += pool.sign * (pool.number @ icepool.d(pool.sides))
    return _chances(die)


def totals(amounts: Sequence[Dice], budget: Budget) -> Iterator[tuple[tuple[int, ...], float]]:
    """Every combination of totals for some amounts, with its chance."""
    spans = [1 + sum(pool.number * (pool.sides - 1) for pool in dice.pools) for dice in amounts]
    budget.spend(sum(span * span for span in spans) // 4 + 10 * prod(spans))
    for picks in product(*(_totals(dice).items() for dice in amounts)):
        budget.spend(0)
        yield tuple(total for total, _ in picks), prod(chance for _, chance in picks)


@lru_cache(maxsize=64)
def throw_chances(number: int, sides: int, explodes: bool = False) -> Chances:
    import icepool

    die = icepool.d(sides)
    return _chances(number @ (die.explode(depth=_EXPLOSIONS) if explodes else die))


def branches(run: Callable[[Roller], R], budget: Budget) -> Iterator[tuple[R, float]]:
    """Every result of a rule that rolls dice as it goes, by answering each roll in every way."""
    waiting: list[tuple[list[tuple[Throw, int | None]], float]] = [([], 1.0)]
    luck = RollPolicy(ask="always")
    while waiting:
        answers, chance = waiting.pop()
        budget.spend(4)
        luck.answers = list(answers)
        try:
            yield run(Roller(luck)), chance
        except NeedsRoll as need:
            throw = need.throw
            for total, step in throw_chances(throw.number, throw.sides, throw.explodes).items():
                waiting.append(([*answers, (throw, total)], chance * step))


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def in_words(question: Question, odds: Odds) -> str:
    if question.start is None:
        return f"{question.label} is already {question.goal}."
    if odds.mean_to_break is None:
        return f"{question.label} is never {question.goal} by that."
    return f"{question.label} is {question.goal} after {odds.mean_to_break:,.1f} tries on average."


def chart(question: Question, odds: Odds) -> list[str]:
    bars = [f"{n:>3} {'█' * round(20 * p):░<20} {percent(p):>4}" for n, p in enumerate(odds.break_by, 1)]
    return [in_words(question, odds), f"try chance to be {question.goal}", *bars]
