"""Tests importing Foundry's armor, weapons and other items."""

import pytest

from tests.content.importers.shapes import armor, item, shield


@pytest.mark.parametrize(
    ("fields", "triple", "note"),
    [
        ({}, (9, 36, 18), ""),
        ({"group": "cloth"}, (1, 4, 2), ""),
        ({"group": "leather"}, (4, 16, 8), ""),
        ({"material": ("adamantine", "high")}, (17, 68, 34), ""),
        ({"hardness": 11, "hp": {"max": 50}}, (11, 50, 25), ""),
        ({"group": "skeletal"}, (5, 20, 10), "taken as wood"),
        ({"material": ("moonglass", "high")}, (9, 36, 18), "high-grade moonglass"),
        ({"material": ("adamantine", "low")}, (9, 36, 18), "low-grade adamantine"),
    ],
)
def test_armor_takes_its_numbers_from_what_it_is_made_of(imported, fields, triple, note):
    table = imported(armor(runes={"potency": 1}, **fields))
    suit = table.items["boiler-plate"]
    assert (table.triple("Boiler Plate"), suit["bonus"], suit["category"]) == (triple, 6, "heavy")
    assert note in table.notes
    assert bool(note) == bool(table.notes)


@pytest.mark.parametrize(
    ("fields", "triple"),
    [
        ({"group": "sword"}, (5, 20, 10)),
        ({"group": "bow"}, (3, 12, 6)),
        ({"group": "club", "baseItem": "mace"}, (5, 20, 10)),
        ({"group": "flail", "baseItem": "whip"}, (2, 8, 4)),
        ({"group": "bow", "material": {"type": "darkwood", "grade": "high"}}, (8, 32, 16)),
    ],
)
def test_a_weapon_is_a_thin_object(imported, fields, triple):
    assert imported(item("weapon", "Heirloom", **fields)).triple("Heirloom") == triple


def test_other_items_need_numbers_of_their_own(imported):
    table = imported(
        item("equipment", "Strongbox", hardness=8, hp={"max": 30}),
        item("equipment", "Ladder", "It has Hardness 2 and 10 HP."),
        item("equipment", "Spoon"),
        shield(hardness=0, hp=0),
    )
    assert (table.triple("Strongbox"), table.triple("Ladder")) == ((8, 30, 15), (2, 10, 5))
    assert "2.json: It is an item with no Hardness or HP" in table.summary
    assert "3.json: The shield has no Hardness or HP" in table.summary
