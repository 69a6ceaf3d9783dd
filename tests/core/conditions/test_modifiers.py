from dented.core.conditions.modifiers import Reason, stack
from tests.support.playing import Table


def test_the_best_bonus_and_worst_penalty_of_each_type_count_with_all_that_have_none():
    amounts = {"status": (1, 2, -1, -3), "item": (1,), "": (-1, -1)}
    reasons = [Reason(amount, "any", kind) for kind, values in amounts.items() for amount in values]
    assert sorted(reason.amount for reason in stack(reasons)) == [-3, -1, -1, 1, 2]


def test_the_detail_gives_each_reason():
    table = Table("pf2e", "add creature as Orc hp=9 ac=20 ref=5", "add buckler on orc", "raise orc")
    table.run("cond orc frightened 1", "cond orc clumsy 2", "cond orc prone")
    session = table.session
    details = {each.label: each.text for each in session.game.display.details(session.world, table.things[0])}
    assert details["AC"] == "+1 raised shield, -2 clumsy, -2 prone"
    assert details[""] == "Ref +3"
    assert "-2 prone: attacks" in details["Rolls"].splitlines()
