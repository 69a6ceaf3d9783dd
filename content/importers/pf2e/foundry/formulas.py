"""Works out the arithmetic in Foundry's rule elements, such as `max(1, floor(@actor.level / 2))`."""

import ast
import math
import operator
import re
from collections.abc import Callable

from dented.core import limits

_MAX_LENGTH = 600
_REFERENCE = re.compile(r"@([a-z]\w*(?:\.\w+(?:-[a-z]\w*)*)*)", re.IGNORECASE)
_ARITHMETIC = re.compile(r"(?:[0-9](?![A-Za-z.]{2}|[A-Za-z])|[A-Za-z .,()+*/%-])+")
_OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
}
_NO_MATCH = math.nan  # what `when` gives if its test fails, for `match` to pass over
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "abs": abs,
    "btwn": lambda value, low, high: low <= value <= high,
    "ceil": math.ceil,
    "clamp": lambda value, low, high: min(max(value, low), high),
    "clamped": lambda value, low, high: min(max(value, low), high),
    "eq": operator.eq,
    "floor": math.floor,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
    "match": lambda *cases: next((case for case in cases if not math.isnan(case)), 0),
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "ne": operator.ne,
    "round": lambda value: math.floor(value + 0.5),
    "ternary": lambda test, if_true, if_false: if_true if test else if_false,
    "when": lambda test, value: value if test else _NO_MATCH,
}


def evaluate_formula(formula: str, look_up: Callable[[str], object]) -> int | None:
    """Work out a formula as a whole number, or give None if it has dice or anything else unknown.

    `look_up` gives the value of a reference, such as `actor.level`.
    """

    def number_for(reference: re.Match[str]) -> str:
        value = look_up(reference[1])
        return f"({value:d})" if isinstance(value, int) else "?"

    if len(formula) > _MAX_LENGTH:
        return None
    try:
        arithmetic = _REFERENCE.sub(number_for, formula).replace("Math.", "").strip()
        if not _ARITHMETIC.fullmatch(arithmetic):
            return None
        result = math.trunc(_value(ast.parse(arithmetic, mode="eval").body))
    except (ArithmeticError, MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
        return None
    return result if abs(result) <= limits.NUMBER else None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand)
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return _value(operand)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_value(argument) for argument in arguments))
    raise ValueError("not arithmetic")
