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
    assert [
        text for text in ("Kettle Lid is left out", "as Half Plate", "Mule") if text not in table.notes
    ] == []
