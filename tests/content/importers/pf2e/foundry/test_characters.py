"""Tests importing Foundry's player characters."""

from tests.content.importers.shapes import armor, character, item, shield


def test_a_foundry_characters_numbers_come_from_its_build(imported):
    tough = item("feat", "Hale", rules=[{"key": "FlatModifier", "selector": "hp", "value": "@actor.level"}])
    drilled = item("feat", "Drilled", subfeatures={"proficiencies": {"heavy": {"rank": 2}}})
    suit = armor(dexCap=1, equipped={"carryType": "worn", "inSlot": True})
    table = imported(character(tough, drilled, suit), character() | {"name": "Bare"})
    assert (table["Scout"]["max_hp"], table["Scout"]["ac"]) == (10 + 4 * (8 + 2) + 4, 10 + 1 + 8 + 5)
    assert (table["Bare"]["max_hp"], table["Bare"]["ac"]) == (50, 10 + 2 + 6)
    assert table.items["scout"]["pc"] is True


def test_a_character_with_no_class_keeps_its_gear(imported):
    table = imported(character() | {"items": [shield()]})
    assert (table["Scout"]["max_hp"], table["Scout"]["ac"]) == (None, None)
    assert table.triple("Scout.Kettle Lid") == (3, 12, 6)
    assert "unknown" in table.notes
