"""Tests importing Foundry's NPCs."""

import pytest

from tests.content.importers.shapes import armor, item, npc, shield

KEEPER = "Toll Keeper"


def test_an_npc_blocks_with_its_own_shield(imported):
    table = imported(npc(ac_details="(22 with shield raised)", items=[shield(rune=1), armor()]))
    table.run("block toll 10 slashing")
    assert (table[KEEPER]["hp"], table[f"{KEEPER}.Kettle Lid"]["hp"], table[KEEPER]["ac"]) == (36, 52, 22)
    assert table.triple(f"{KEEPER}.Boiler Plate") == (9, 36, 18)
    assert table.notes == ""


def test_armor_in_a_sack_does_not_lower_ac(imported):
    table = imported(npc(items=[armor(equipped={"carryType": "stowed"})]))
    table.run("break toll.boiler")
    assert table[KEEPER]["ac"] == 20


def test_an_adjusted_npc_is_skipped_as_its_numbers_would_be_wrong(imported):
    assert "It is elite" in imported(npc(adjustment="elite"), shield()).summary


def test_bad_gear_is_a_note_on_its_owner(imported):
    table = imported(npc(items=[shield("Bent", hp="lots"), shield(""), shield()]))
    assert [gear["name"] for gear in table.items["toll-keeper"]["gear"]] == ["Kettle Lid"]
    assert "Bent is left out. items.0.system.hp.max: 'lots' is not a whole number." in table.notes
    assert "A nameless item is left out" in table.notes


@pytest.mark.parametrize(
    "fields",
    [
        {"hardness": {"value": 6}, "ac_details": "(16 when broken); construct armor"},
        {"hardness": 6, "ac_details": "AC 16 while broken"},
        {"details": "Hardness 6", "ac_details": "(broken AC 16)"},
        {"items": [item("action", "Construct Armor (Hardness 6)", "Cracks lower its Armor Class to 16.")]},
    ],
)
def test_a_constructs_armor_breaks(imported, fields):
    table = imported(npc(traits=["construct", "mindless"], **fields))
    table.run("hit toll 27 slashing 9 poison 9 mental")
    assert (table[KEEPER]["hp"], table[KEEPER]["ac"]) == (19, 16)
    assert table.notes == ""


def test_only_the_mindless_shrug_off_mental_damage(imported):
    table = imported(npc("Thinker", ["construct"]), npc("Husk", ["undead", "mindless"]))
    table.run("hit thinker,husk 5 mental")
    assert (table["Thinker"]["hp"], table["Husk"]["hp"]) == (35, 40)


def test_what_cannot_be_applied_is_noted_and_counted(imported):
    resistance = {"type": "all-damage", "value": 5, "exceptions": ["force", {"label": "bells"}]}
    rules = [
        {"key": "Resistance", "type": "cold", "value": 3},
        {"key": "Weakness", "type": "acid", "value": 3, "predicate": ["wet"]},
    ]
    table = imported(
        npc(
            immunities=[{"type": "flat-footed"}, {"type": "sleep"}, {"type": "gold"}],
            weaknesses=[{"type": "positive", "value": "4"}, {"type": "holy", "value": 10}],
            resistances=[resistance | {"doubleVs": ["non-magical"]}],
            items=[item("action", "Oilskin", rules=rules)],
            ac_details="22 at night",
        )
    )
    keeper = table[KEEPER]
    assert list(keeper["immune"]) == ["off-guard", "sleep"]
    assert (keeper["weak"], keeper["resist"]) == ({"vitality": 4}, {"all": 5, "cold": 3})
    fragments = [
        "gold",
        "sleep",
        "holy 10",
        "force and bells",
        "non-magical",
        "Oilskin",
        "22 at night",
    ]
    assert [fragment for fragment in fragments if fragment not in table.notes] == []
    assert "7 notes on 1 entry" in table.summary


def test_an_npc_from_an_old_version(imported):
    actor = npc(shield={"ac": 2, "hardness": 5, "max": "20", "brokenThreshold": "10"})
    actor["data"] = actor.pop("system")
    actor["data"]["traits"] = {
        "traits": {"value": ["construct"]},
        "di": {"value": ["death effects", "nonlethal attacks"], "custom": "fire"},
        "dr": [{"type": "negative", "value": "5", "exceptions": "except silver"}],
        "dv": [],
    }
    table = imported(actor)
    keeper = table[KEEPER]
    assert (list(keeper["immune"]), keeper["resist"]) == (["death", "nonlethal", "fire"], {"void": 5})
    assert table.items["toll-keeper"]["construct"]
    assert table.triple(f"{KEEPER}.Shield") == (5, 20, 10)
    assert table.notes == "Resistance to negative: except silver."
