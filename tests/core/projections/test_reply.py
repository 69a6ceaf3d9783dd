import pytest

from dented.core.projections import reply
from tests.support.playing import Table
from tests.support.scripts import CAST


def test_a_hit_gives_who_acted_its_dice_each_step_and_the_new_state():
    table = Table("pf2e", *CAST["pf2e"], "next")
    answer = table.reply("hit orc1:cf 2d6 fire roll=3,5")
    (event,) = answer["events"]
    assert (answer["actor"]["name"], answer["action"], event["event"]) == ("Ilse", 11, "damaged")
    assert event["subject"] == {"id": 4, "name": "Orc 1", "state": "dead", "was": "up"}
    assert event["damage"]["parts"][0]["source"]["rolls"][0]["faces"] == [3, 5]
    assert [(step["reason"], step["amount"]) for step in event["damage"]["adjustments"]] == [
        ("save", 8),
        ("weakness", 3),
    ]
    assert (event["damage"]["taken"], event["change"]["hp"]) == (19, [15, 0])


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("hit dor 3", {"code": "no-target", "word": "dor", "suggestion": "Door"}),
        ("hit orc 3", {"code": "ambiguous", "choices": ("Orc 1", "Orc 2")}),
        ("hit door", {"code": "incomplete"}),
        ("add wod", {"code": "unknown", "word": "wod", "suggestion": "wood"}),
        ("set door hp=many", {"code": "refused", "keys": ("hp",)}),
        ("set door hp=99", {"keys": ("hp", "max_hp")}),
        ("block ilse 3 fire", {"code": "forbidden"}),
        ("redo", {"code": "nothing-to-redo"}),
    ],
)
def test_a_refusal_has_fields(line, fields):
    answer = reply.refused(Table("pf2e", *CAST["pf2e"]).refusal(line))
    assert {name: answer["refusal"][name] for name in fields} == fields
