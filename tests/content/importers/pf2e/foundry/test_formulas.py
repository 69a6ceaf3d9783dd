"""Tests the arithmetic of Foundry's rule elements."""

import pytest

from dented.content.importers.pf2e.foundry.formulas import evaluate_formula

VALUES = {"actor.level": 7, "item.badge.value": -2, "item.name": "Lamp"}


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("5", 5),
        ("@actor.level-1", 6),
        ("-@item.badge.value * 3", 6),
        ("max(1,floor(@actor.level/2))", 3),
        ("1.5 * @actor.level", 10),
        ("ternary(gte(@actor.level,13),2,1)", 1),
        ("match(when(lte(@actor.level, 5), 1), when(btwn(@actor.level, 6, 9), 2))", 2),
    ],
)
def test_a_formula_is_worked_out(formula, result):
    assert evaluate_formula(formula, VALUES.get) == result


@pytest.mark.parametrize(
    "formula",
    [
        "",
        "2d6",
        "1/0",
        "9**9**9",
        "@item.name",
        "@actor.age",
        "open(1)",
        "max()",
        "when(0,1)",
        "(" * 300,
        "9" * 20,
    ],
)
def test_anything_else_has_no_value(formula):
    assert evaluate_formula(formula, VALUES.get) is None
