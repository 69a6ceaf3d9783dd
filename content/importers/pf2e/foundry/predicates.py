"""Evaluates the predicates that say when a Foundry rule element applies."""

import operator
from collections.abc import Callable, Iterable
from typing import Protocol

Answer = bool | None  # None: it could be either

_MAX_DEPTH = 20
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "eq": operator.eq,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
}


class Facts(Protocol):
    """What a predicate asks about. Foundry calls each fact a roll option."""

    def has(self, option: str) -> Answer:
        """Tell whether an option, such as `self:effect:rage`, is set."""

    def compare(self, option: str, test: Callable[[float], bool]) -> Answer:
        """Tell whether the number of an option, such as `hp-percent`, passes a test."""


def evaluate(statement: object, facts: Facts, depth: int = 0) -> Answer:
    """Evaluate a predicate or a part of one. The answer is None if it rests on something unknown."""
    if depth > _MAX_DEPTH:
        return None
    if isinstance(statement, str):
        return facts.has(statement)
    if isinstance(statement, list):
        return _all(evaluate(part, facts, depth + 1) for part in statement)
    if not isinstance(statement, dict):
        return None
    if "if" in statement:
        either = {"or": [{"not": statement["if"]}, statement.get("then")]}
        return evaluate(either, facts, depth + 1)
    return _all(_operation(name, operand, facts, depth + 1) for name, operand in statement.items())


def _operation(name: str, operand: object, facts: Facts, depth: int) -> Answer:
    if name in _COMPARISONS:
        return _comparison(name, operand, facts)
    if name == "label":
        return True
    operands = operand if isinstance(operand, list) else [operand]
    answers = [evaluate(part, facts, depth) for part in operands]
    match name:
        case "and" | "all":
            return _all(answers)
        case "or":
            return _any(answers)
        case "any":  # an older form, which is often left empty
            return _any(answers) if answers else True
        case "not" | "nor":
            return _negated(_any(answers))
        case "nand":
            return _negated(_all(answers))
        case "xor" if None not in answers:
            return answers.count(True) == 1
        case "iff" if None not in answers:
            return len(set(answers)) == 1
    return None


def _comparison(name: str, operands: object, facts: Facts) -> Answer:
    match operands:
        case [str(option), int(number) | float(number)]:
            return facts.compare(option, lambda value: _COMPARISONS[name](value, number))
        case [str(left), str(right)] if name == "eq":
            return left == right
    return None


def _negated(answer: Answer) -> Answer:
    return None if answer is None else not answer


def _all(answers: Iterable[Answer]) -> Answer:
    seen = set(answers)
    if False in seen:
        return False
    return None if None in seen else True


def _any(answers: Iterable[Answer]) -> Answer:
    return _negated(_all(_negated(answer) for answer in answers))
