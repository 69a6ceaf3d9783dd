import pytest

from tests.content.importers.shapes import armor, item, shield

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


@pytest.mark.parametrize(
    ("fields", "triple", "note"),
    [
        ({}, (9, 36, 18), ""),
        ({"group": "cloth"}, (1, 4, 2), ""),
        ({"group": "leather"}, (4, 16, 8), ""),
        ({"material": ADAMANTINE}, (17, 68, 34), ""),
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
