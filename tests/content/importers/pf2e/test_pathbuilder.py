"""Tests importing Pathbuilder's characters."""

import pytest

from tests.content.importers.shapes import pathbuilder


def test_a_pathbuilder_character(imported):
    table = imported(pathbuilder({"name": "Hide", "prof": "medium"}, resistances=["Fire 2", "half of falls"]))
    warden = table["Warden"]
    assert (warden["max_hp"], warden["ac"], table.entry["resist"]) == (8 + 2 + 5 * (10 + 2 + 1), 23, "fire 2")
    assert (table.triple("Warden.Hide"), table["Warden.Hide"]["bonus"]) == ((4, 16, 8), 4)
    assert table.items["warden"]["pc"] is True
    assert table.notes == "Not applied: resistance half of falls."


def test_a_pathbuilder_characters_saves_feats_and_void_healing(imported):
    suit = {"name": "Hide", "prof": "medium", "res": "Greater Resilient"}
    fields = {"ancestry": "Human", "heritage": "Dhampir", "feats": [["Diehard", None, "General Feat", 3]]}
    table = imported(pathbuilder(suit, proficiencies={"fortitude": 4}, **fields))
    assert [table.entry.get(key) for key in ("fort", "ref", "con", "diehard")] == [13, None, 2, True]
    assert table.damage("5 vitality 3 void", "Warden") == 5


@pytest.mark.parametrize(
    ("row", "triple"),
    [
        ({"name": "Wooden Shield", "runes": ["Reinforcing (Minor)"]}, (6, 56, 28)),
        ({"name": "Sturdy Shield (Lesser)"}, (10, 80, 40)),
        ({"name": "Steel Shield", "mat": "Cold Iron (Standard-Grade)"}, (7, 28, 14)),
        ({"name": "Mithral Buckler (High-Grade)"}, (6, 24, 12)),
        ({"name": "Silver Shield (Standard-Grade)"}, (5, 20, 10)),
        ({"name": "Studded Leather Armor", "prof": "light"}, (4, 16, 8)),
    ],
)
def test_pathbuilder_gear_is_found_by_name(imported, row, triple):
    table = imported(pathbuilder({"prof": "shield"} | row))
    assert (table.triple(f"Warden.{row['name']}"), table.notes) == (triple, "")


def test_unknown_pathbuilder_gear_and_companions_are_noted(imported):
    rows = [{"name": "Kettle Lid", "prof": "shield"}, {"name": "Parade Half Plate", "prof": "heavy"}]
    table = imported(pathbuilder(*rows, pets=[{"name": "Mule"}]))
    assert table.triple("Warden.Parade Half Plate") == (9, 36, 18)
    assert table.triple("Warden.Kettle Lid") == (5, 20, 10)
    assert [text for text in ("as Steel Shield", "as Half Plate", "Mule") if text not in table.notes] == []


@pytest.mark.parametrize(
    ("category", "triple"), [("unarmored", (1, 4, 2)), ("light", (4, 16, 8)), ("heavy", (9, 36, 18))]
)
def test_unknown_armor_is_built_from_its_category(imported, category, triple):
    table = imported(pathbuilder({"name": "Festival Suit", "prof": category}))
    assert table.triple("Warden.Festival Suit") == triple


def test_gear_is_copied_from_an_installed_pack(imported, home):
    (home / "packs").mkdir(parents=True, exist_ok=True)
    for pack in ("forge", "smithy"):
        (home / "packs" / f"{pack}.toml").write_text(
            f'[pack]\nid = "{pack}"\nname = "Gear"\nrules = "pf2e"\n[items]\n'
            'kettle-lid = { kind = "shield", bonus = 1, hardness = 7, hp = 30, bt = 15 }\n'
        )
    table = imported(pathbuilder({"name": "Kettle Lid", "prof": "shield"}))
    assert table.entry["gear"] == [
        {"name": "Kettle Lid", "kind": "shield", "hardness": 7, "hp": 30, "bt": 15, "bonus": 1}
    ]


def test_weapons_are_gear_and_unarmed_attacks_are_not(imported):
    weapons = [{"name": "Longsword"}, {"name": "Fist", "prof": "unarmed"}, {"name": "Reed Bow"}]
    table = imported(pathbuilder(weapons=weapons))
    assert [gear["name"] for gear in table.entry["gear"]] == ["Longsword", "Reed Bow"]
    assert ["note" in gear for gear in table.entry["gear"]] == [False, True]
    assert (table.triple("Warden.Longsword"), table.triple("Warden.Reed Bow")) == ((5, 20, 10), (3, 12, 6))
