"""Tests importing Foundry's NPCs."""

import pytest

from tests.content.importers.shapes import ability, armor, item, npc, shield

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


@pytest.mark.parametrize(
    ("adjustment", "level", "numbers"),
    [
        (None, 3, (3, 40, 20, 9, 0, 7)),
        ("elite", 3, (4, 55, 22, 11, 2, 9)),
        ("elite", 0, (2, 50, 22, 11, 2, 9)),
        ("weak", 1, (-1, 30, 18, 7, -2, 5)),
        ("weak", 6, (5, 20, 18, 7, -2, 5)),
    ],
)
def test_statistics_with_an_adjustment(imported, adjustment, level, numbers):
    actor = npc(adjustment=adjustment)
    actor["system"]["details"]["level"]["value"] = level
    actor["system"] |= {"saves": {"fortitude": {"value": 9}, "will": {"value": 0}}, "perception": {"mod": 7}}
    table = imported(actor)
    assert (table.entry["hp"], table.entry.get("adjust")) == (40, adjustment)
    keeper = table["Toll Keeper"]
    assert tuple(keeper[key] for key in ("level", "hp", "ac", "fort", "will", "perception")) == numbers


def test_modifiers_to_ac_and_hp_stack_by_type(imported):
    items = [
        ability(key="FlatModifier", selector="hp", value="(@actor.level - 1) * 5"),
        ability(key="FlatModifier", selector="ac", type="status", value=1),
        ability(key="FlatModifier", selector=["all"], type="status", value=2),
        ability(key="FlatModifier", selector="ac", value=-1),
        ability("Duck", key="FlatModifier", selector="ac", value=2, predicate=["duck"]),
        ability("Effect: Raise a Shield", key="FlatModifier", selector="ac", type="circumstance", value=2),
    ]
    entry = imported(npc(items=items)).entry
    assert (entry["hp"], entry["ac"], entry["caution"]) == (50, 21, "Duck can give +2 AC.")


@pytest.mark.parametrize(
    ("details", "thresholds"),
    [
        ("(4 segments); Thresholds 60 (3 segments), 30 (2 segments)", None),
        ("(16 squares); Thresholds 50 (12 squares), 25 (8 squares)", "50,25"),
        ("Thresholds: 70, 20", "70,20"),
    ],
)
def test_a_troop_keeps_thresholds_that_are_not_thirds(imported, details, thresholds):
    table = imported(npc(traits=["troop"], hp=90, details=details))
    assert (table.entry.get("thresholds"), table.notes) == (thresholds, "")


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
        {
            "hardness": 6,
            "items": [
                ability("Construct Armor", key="FlatModifier", selector="ac", value=-4, predicate=["x"])
            ],
        },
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
    assert (table.entry["immune"], table.entry["resist"]) == (
        "death, nonlethal, fire",
        "void 5 (except silver)",
    )
    assert table.items["toll-keeper"]["construct"]
    assert table.triple(f"{KEEPER}.Shield") == (5, 20, 10)
    assert table.notes == ""
