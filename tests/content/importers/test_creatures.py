import pytest

from tests.content.importers.shapes import armor, character, item, npc, pathbuilder, shield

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


def test_a_pathbuilder_character(imported):
    table = imported(pathbuilder({"name": "Hide", "prof": "medium"}, resistances=["Fire 2", "half of falls"]))
    warden = table["Warden"]
    assert (warden["max_hp"], warden["ac"], warden["resist"]) == (8 + 2 + 5 * (10 + 2 + 1), 23, {"fire": 2})
    assert (table.triple("Warden.Hide"), table["Warden.Hide"]["bonus"]) == ((4, 16, 8), 4)
    assert table.items["warden"]["pc"] is True
    assert table.notes == "Not applied: resistance half of falls."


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
