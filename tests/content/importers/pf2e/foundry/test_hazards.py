"""Tests importing Foundry's hazards and vehicles."""

import pytest

from tests.content.importers.shapes import hazard, item

CRIT = [{"type": "critical-hits"}, {"type": "precision"}, {"type": "object-immunities"}]


def test_a_hazard_has_its_numbers_and_its_description(imported):
    table = imported(hazard(hp=45, immunities=CRIT))
    assert table.triple("Bell Trap") == (10, 45, 22)
    assert (table["Bell Trap"]["ac"], table["Bell Trap"]["level"]) == (20, 3)
    assert list(table["Bell Trap"]["immune"]) == ["crit", "precision"]
    assert table.entry["abilities"] == [{"name": "Description", "text": "A brass bell swings down."}]
    assert table.notes == ""


@pytest.mark.parametrize("blank", [0, None, "", "0"])
def test_a_hazard_with_no_hp_cannot_be_damaged(imported, blank):
    table = imported(hazard(hp=blank, hardness=blank, ac=blank))
    assert table.items["bell-trap"]["hp"] == "none"
    assert table["Bell Trap"]["ac"] is None


@pytest.mark.parametrize(
    "text",
    [
        "Pull Cord Hardness 4, Pull Cord HP 18 (BT 7)",
        "Pull Cord Hardness:4, Pull Cord HP: 18 (BT7 )",
        "<p><strong>Pull Cord Hardness</strong>&nbsp;4; <b>Pull Cord HP</b> 18 (BT 7)</p>",
        "<p>Pull Cord Hardness 4</p><p>Cord HP 18 (BT 7)</p>",
        "Pull Cord: Hardness 4, HP 18, BT 7",
        "pull cord (hardness 4, 18 Hit Points, and Broken Threshold 7)",
        "(BT 20); Pull Cord HP 18 (BT 7), Pull Cord Hardness 4.",
        "Hardness (Pull Cord) 4, HP (Pull Cord) 18 (BT 7)",
    ],
)
def test_a_part_is_read_however_it_is_punctuated(imported, text):
    table = imported(hazard(details=text, immunities=CRIT))
    assert table.triple("Bell Trap") == (10, 40, 20)
    assert table.triple("Bell Trap.Pull Cord") == (4, 18, 7)
    part = table["Bell Trap.Pull Cord"]
    assert (part["kind"], part["ac"], list(part["immune"])) == ("hazard", 20, ["crit", "precision"])
    assert table.notes == ""


def test_several_parts_and_the_main_one_by_name(imported):
    text = "Bell Hardness 10, Bell HP 40 (BT 15); Cord AC 12, Hardness 1, HP 6; "
    text += "Yoke Hardness 7, HP 30 each (BT 9)"
    table = imported(hazard(details=text))
    assert table.triple("Bell Trap") == (10, 40, 15)
    assert [part["name"] for part in table.items["bell-trap"]["parts"]] == ["Cord", "Yoke"]
    assert (table.triple("Bell Trap.Cord"), table["Bell Trap.Cord"]["ac"]) == ((1, 6, 3), 12)
    assert table.triple("Bell Trap.Yoke") == (7, 30, 9)
    assert text in table.notes


@pytest.mark.parametrize(
    ("text", "bt", "is_noted"),
    [
        ("BT 26", 26, False),
        ("(BT 26) per bell", 26, True),
        ("per bell (BT 26)", 26, True),
        ("BT 400", 20, True),
        ("regains 10 HP at dawn", 20, True),
        ("Cord Hardness 2", 20, True),
        ("the cord has Hardness 2 and 8 HP (BT 4)", 20, True),
    ],
)
def test_details_that_are_no_part(imported, text, bt, is_noted):
    table = imported(hazard(details=text))
    assert table.triple("Bell Trap") == (10, 40, bt)
    assert "parts" not in table.items["bell-trap"]
    assert table.notes == (f"HP: {text}." if is_noted else "")


@pytest.mark.parametrize("remark", ["to crack the bell (it then falls silent); ", "per bell "])
def test_a_part_after_a_remark(imported, remark):
    table = imported(hazard(details=f"{remark}<b>Yoke Hardness</b> 7; <b>Yoke HP</b> 30 (BT 15)"))
    assert (table.triple("Bell Trap"), table.triple("Bell Trap.Yoke")) == ((10, 40, 20), (7, 30, 15))
    assert remark in table.notes


def test_numbers_that_are_only_in_the_details(imported):
    table = imported(
        hazard("Bell", "Hardness 6, HP 24 (BT 12)", hp=0, hardness=0),
        hazard("Mist", "Vent Hardness 6, Vent HP 24", hp=0, hardness=0),
    )
    assert table.triple("Bell") == table.triple("Mist.Vent") == (6, 24, 12)
    assert table["Mist"]["max_hp"] is None


def test_an_abilitys_line_of_numbers_is_a_part_and_its_sentence_a_note(imported):
    abilities = [
        item("action", "Cords", "<p><b>Cord Hardness</b> 2, <b>Cord HP</b> 8 (BT 4)</p>"),
        item("action", "Yoke", "<p>Hardness 3; HP 12</p>"),
        item(
            "action",
            "Clang",
            "<p>It drops a @UUID[a.b.Cage]{Tin Cage} (Hardness 5, HP 22) on the ringer.</p>",
        ),
    ]
    table = imported(hazard(items=abilities))
    assert (table.triple("Bell Trap.Cord"), table.triple("Bell Trap.Yoke")) == ((2, 8, 4), (3, 12, 6))
    assert len(table.items["bell-trap"]["parts"]) == 2
    assert table.notes == "Clang mentions something with Hardness 5, HP 22."


def test_a_vehicle_is_an_object_in_plain_view(imported):
    table = imported(hazard("Barrow", kind="vehicle", weaknesses=[{"type": "fire", "value": 5}]))
    assert (table["Barrow"]["kind"], table.triple("Barrow")) == ("object", (10, 40, 20))
    table.run("hit barrow 10 fire")
    assert table["Barrow"]["hp"] == 35
