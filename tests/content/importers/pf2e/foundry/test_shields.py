"""Tests importing Foundry's shields."""

import pytest

from tests.content.importers.shapes import shield

ADAMANTINE = ("adamantine", "high")


@pytest.mark.parametrize(
    ("fields", "triple"),
    [
        ({"now": 5}, (3, 12, 6)),
        ({"rune": 1, "now": 56}, (6, 56, 28)),
        ({"hardness": 5, "hp": 20, "material": ("silver", "low")}, (3, 12, 6)),
        ({"material": ("mithral", "high"), "baseItem": "buckler"}, (6, 24, 12)),
        ({"material": ("silver", "standard"), "baseItem": "klar"}, (3, 12, 6)),
        ({"material": ("cold-iron", "standard"), "rune": 2}, (10, 80, 40)),
        # A specific shield's numbers have its material in them, unless its text or its HP says not.
        ({"hardness": 9, "hp": 70, "material": ("duskwood", "standard"), "own": True}, (9, 70, 35)),
        ({"material": ADAMANTINE, "rune": 6, "own": True, "now": 160}, (20, 160, 80)),
        ({"material": ADAMANTINE, "own": True, "text": "A lid (Hardness 13, HP 52, BT 26)."}, (13, 52, 26)),
        ({"hardness": 6, "hp": 56, "rune": 1, "own": True, "text": "Hardness 6, HP 56, BT 28"}, (6, 56, 28)),
        ({"rune": 1, "text": "A lid (Hardness 3, HP 12, BT 6)."}, (6, 56, 28)),
        ({"hardness": 0, "hp": 0, "text": "<p>It has Hardness 9, HP 50, and BT 20.</p>"}, (9, 50, 20)),
        ({"hardness": 0, "hp": 0, "baseItem": "steel-shield", "rune": 1}, (8, 64, 32)),
    ],
)
def test_a_shield_gets_its_material_and_rune_once(imported, fields, triple):
    table = imported(shield(**fields))
    assert (table.triple("Kettle Lid"), table["Kettle Lid"]["bonus"]) == (triple, 2)


def test_a_description_that_disagrees_is_noted(imported):
    table = imported(shield(text="A lid (Hardness 4, HP 30, BT 15)."))
    assert table.triple("Kettle Lid") == (3, 12, 6)
    assert "Hardness 4, HP 30, BT 15" in table.notes


def test_a_missing_bonus_is_noted(imported):
    assert "no bonus to AC" in imported(shield(acBonus=None)).notes


def test_an_old_shield_is_armor_with_its_numbers_under_value(imported):
    fields = {
        "armorType": "shield",
        "armor": "1",
        "hardness": 7,
        "hp": 9,
        "maxHp": "30",
        "brokenThreshold": 12,
    }
    table = imported({"name": "Lid", "type": "armor", "data": {k: {"value": v} for k, v in fields.items()}})
    assert (table["Lid"]["kind"], table["Lid"]["bonus"], table.triple("Lid")) == ("shield", 1, (7, 30, 12))
