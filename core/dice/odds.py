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
from dented.core.dice.roller import Answer, NeedsRoll, Roller, RollPolicy
from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal

R = TypeVar("R")
Chances = dict[int, float]
TRIES = 10
_EXPLOSIONS = 22  # deeper chains are less likely than a float can tell from nothing
_NEGLIGIBLE = 1e-14
_GOAL = 0  # the numbers that the first two states are given
_START = 1


class Cancelled(Exception):
    """Nobody wants this answer any more."""


class Budget:
    """Counts work, so that a question is refused at the limit and can be dropped half-way."""

    def __init__(self) -> None:
        self.left = limits.ODDS_STEPS
        self.cancelled = False

    def spend(self, steps: int) -> None:
        """Count some work. With 0 it only checks for cancellation."""
        if self.cancelled:
            raise Cancelled
        self.left -= steps
        if self.left < 0:
            raise Refusal("Those odds are past the work limit. Try fewer dice, or a thing with fewer points.")


class Question(Struct, frozen=True):
    """How soon repeated tries bring a thing to a goal, such as broken."""

    label: str
    goal: str
    start: Hashable | None  # None if the goal is already reached
    # Gives each state that one try can lead to, with its chance. None stands for the goal.
    step: Callable[[Any, Budget], Iterable[tuple[Hashable | None, float]]]
    can_go_back: bool = False  # a try can undo earlier ones, or leave no way to go on
    minutes: int = 0  # that each try takes, where that matters


class Odds(Struct, frozen=True):
    """The chance that the goal is reached by each try, and the mean number of tries (None for never)."""

    break_by: list[float]
    mean_to_break: float | None
    ever: float = 1.0  # the chance that it is reached at all; the mean is of the runs that do reach it


def at_once(question: Question, budget: Budget) -> float:
    """Give the chance that a single try reaches the goal."""
    if question.start is None:
        return 1.0
    return sum(chance for state, chance in question.step(question.start, budget) if state is None)


def solve(question: Question, budget: Budget) -> Odds:
    """Answer a question by following its Markov chain."""
    if question.start is None:
        return Odds([1.0] * TRIES, 0.0)
    moves = _explore(question, budget)
    spread = {_START: 1.0}
    reached = 0.0
    break_by = []
    for _ in range(TRIES):
        following = _after_one_try(moves, spread, budget)
        reached += following.pop(_GOAL, 0.0)
        spread = following
        break_by.append(min(reached, 1.0) if spread else 1.0)
    mean, ever = _mean_of_successes(moves, budget) if question.can_go_back else (_mean_tries(moves), 1.0)
    return Odds(break_by, None, 0.0) if mean == inf else Odds(break_by, mean, min(ever, 1.0))


def _after_one_try(moves: list[Chances], spread: Chances, budget: Budget) -> Chances:
    following: Chances = defaultdict(float)
    for state, chance in spread.items():
        budget.spend(0)
        for target, move_chance in moves[state].items():
            following[target] += chance * move_chance
    return following


def _mean_of_successes(moves: list[Chances], budget: Budget) -> tuple[float, float]:
    """Give the mean and the share of the runs that succeed, following loops until nothing is left."""
    spread = {_START: 1.0}
    reached = weighted = 0.0
    tries = 0
    while sum(spread.values()) > _NEGLIGIBLE:
        budget.spend(len(spread))
        tries += 1
        following = _after_one_try(moves, spread, budget)
        arrived = following.pop(_GOAL, 0.0)
        reached += arrived
        weighted += tries * arrived
        spread = {state: chance for state, chance in following.items() if moves[state].keys() != {state}}
    return weighted / reached if reached else inf, reached


def _explore(question: Question, budget: Budget) -> list[Chances]:
    """Number every state that can be reached, and list the moves from each."""
    states: list[Hashable | None] = [None, question.start]
    numbers = {state: number for number, state in enumerate(states)}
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


def _mean_tries(moves: list[Chances]) -> float:
    """Work out the mean from the goal backwards. The only loop is a try that changes nothing."""
    means = {_GOAL: 0.0}
    stack = [_START]
    while stack:
        state = stack[-1]
        onward = {target: chance for target, chance in moves[state].items() if target != state}
        if waiting := [target for target in onward if target not in means]:
            stack += waiting
            continue
        later = sum(chance * means[target] for target, chance in onward.items())
        means[stack.pop()] = (1 + later) / sum(onward.values()) if onward else inf
    return means[_START]


def _chances(die: Any) -> Chances:
    total = die.denominator()
    return {outcome: ways / total for outcome, ways in die.items()}


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> Chances:
    import icepool

    die: Any = icepool.Die([dice.flat])
    for pool in dice.pools:
        one = icepool.d(pool.sides)
        if pool.keep > 0:
            die += pool.sign * one.highest(pool.number, pool.keep)
        elif pool.keep < 0:
            die += pool.sign * one.lowest(pool.number, -pool.keep)
        else:
            die += pool.sign * (pool.number @ one)
    return _chances(die * dice.times // dice.divisor if dice.is_scaled else die)


def totals(amounts: Sequence[Dice], budget: Budget) -> Iterator[tuple[tuple[int, ...], float]]:
    """Yield every combination of totals for some amounts, with its chance."""
    spans = [1 + sum(pool.number * (pool.sides - 1) for pool in dice.pools) for dice in amounts]
    budget.spend(sum(span * span for span in spans) // 4 + 10 * prod(spans))
    budget.spend(sum((pool.keep * pool.sides) ** 2 * pool.number for dice in amounts for pool in dice.pools))
    for picks in product(*(_totals(dice).items() for dice in amounts)):
        budget.spend(0)
        yield tuple(total for total, _ in picks), prod(chance for _, chance in picks)


@lru_cache(maxsize=64)
def throw_chances(number: int, sides: int, explodes: bool = False) -> Chances:
    """Give the chance of each total of one throw."""
    import icepool

    die = icepool.d(sides)
    return _chances(number @ (die.explode(depth=_EXPLOSIONS) if explodes else die))


def branches(run: Callable[[Roller], R], budget: Budget) -> Iterator[tuple[R, float]]:
    """Yield every result of a rule that rolls dice as it goes, by answering each roll in every way."""
    waiting: list[tuple[list[tuple[Throw, Answer]], float]] = [([], 1.0)]
    policy = RollPolicy(ask="always")
    while waiting:
        answers, chance = waiting.pop()
        budget.spend(4)
        policy.answers = list(answers)
        try:
            yield run(Roller(policy)), chance
        except NeedsRoll as need:
            throw = need.throw
            for total, total_chance in throw_chances(throw.number, throw.sides, throw.explodes).items():
                waiting.append(([*answers, (throw, total)], chance * total_chance))
