"""Tests predicates against the facts that an actor starts a fight with."""

import pytest

from dented.content.importers.pf2e.foundry.roll_options import RollOptions


@pytest.mark.parametrize(
    ("predicate", "holds", "can_change"),
    [
        ([], True, False),
        (["curled-up"], False, True),
        ([{"not": "curled-up"}], True, True),
        ([{"gte": ["hp-percent", 50]}], True, True),
        ([{"gte": ["self:level", 9]}, "curled-up"], False, False),
        ([{"or": ["feat:hale", "curled-up"]}], True, False),
        ([{"nor": ["feat:frail", "class:cooper"]}], True, False),
        ([{"nand": ["feat:hale", "element:fire"]}], False, False),
        ([{"xor": ["feat:hale", "element:water"]}], True, False),
        ([{"if": "feat:hale", "then": "curled-up"}], False, True),
        ({"all": ["feat:hale"], "any": [], "not": ["curled-up"]}, True, True),
        ([{"perhaps": 1}], False, True),
    ],
)
def test_a_predicate_at_the_start_of_a_fight(predicate, holds, can_change):
    options = RollOptions()
    for option in ("hp-percent:100", "self:level:4", "feat:hale"):
        options.add(option)
    options.add_choice("element", "fire")
    assert (options.holds(predicate), options.can_change(predicate)) == (holds, can_change)
