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


def test_armor_proficiency_from_a_choice_and_a_formula(imported):
    path = "system.proficiencies.defenses.{item|flags.pf2e.rulesSelections.kind}.rank"
    upgrade = {"key": "ActiveEffectLike", "mode": "upgrade", "path": path}
    rules = [
        {"key": "ChoiceSet", "flag": "kind", "selection": "light"},
        upgrade | {"value": "ternary(gte(@actor.level,13),2,1)"},
        upgrade | {"value": 4, "predicate": [{"gte": ["self:level", 19]}]},
    ]
    suit = armor(category="light", acBonus=2, dexCap=3, equipped={"carryType": "worn", "inSlot": True})
    assert imported(character(item("feat", "Drilled", rules=rules), suit)).entry["ac"] == 10 + 2 + 6 + 2


def test_a_characters_saves_feats_and_traits(imported):
    hardy = item("feat", "Hardy", subfeatures={"proficiencies": {"fortitude": {"rank": 2}}})
    suit = armor(runes={"resilient": 1}, equipped={"carryType": "worn", "inSlot": True})
    actor = character(hardy, suit, item("feat", "Diehard"), item("feat", "Toughness"))
    actor["items"][0]["system"]["traits"] = {"value": ["construct"]}
    table = imported(actor)
    assert [table.entry[key] for key in ("fort", "con", "diehard", "toughness")] == [11, 2, True, True]
    assert table.damage("5 poison 3 vitality", "Scout") == 5
