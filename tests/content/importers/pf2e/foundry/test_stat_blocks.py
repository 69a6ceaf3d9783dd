"""Tests importing Strikes, abilities and spells."""

import copy

import pytest

from dented.content.importers.dispatch import convert
from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from tests.content.importers.shapes import ability, character, hazard, item, npc

BREATH = (
    "<p>It puffs @Damage[4d6[fire]] damage and @Damage[1d4[persistent,fire]] damage in a "
    "@Template[cone|distance:15] (@Check[reflex|dc:20|basic] save). "
    "It can't use Puff again for [[/gmr 1d4 #Recharge]]{1d4 rounds}.</p>"
)


def strike(name="Jaws", damage="1d6 + 2", traits=(), effects=(), **system):
    fields = {
        "bonus": {"value": 9},
        "damageRolls": {"a": {"damage": damage, "damageType": "piercing"}},
        "traits": {"value": list(traits)},
        "attackEffects": {"value": list(effects)},
    }
    return item("melee", name, **fields | system)


def action(name, text, actions=None):
    kind = "action" if actions else "passive"
    return item("action", name, text, actionType={"value": kind}, actions={"value": actions})


def spell(name="Cinder", traits=(), **system):
    fields = {
        "level": {"value": 1},
        "location": {"value": "book"},
        "traits": {"value": list(traits)},
        "damage": {"0": {"formula": "2d6", "type": "fire"}},
        "heightening": {"type": "interval", "interval": 1, "damage": {"0": "1d6"}},
        "defense": {"save": {"statistic": "reflex", "basic": True}},
    }
    return item("spell", name, "It burns.", **fields | system) | {"_id": name}


def spellbook(kind, **system):
    fields = {"spelldc": {"dc": 21, "value": 13}, "prepared": {"value": kind}}
    return item("spellcastingEntry", "Spells", **fields | system) | {"_id": "book"}


def test_strikes_have_their_traits_riders_and_distinct_names(imported):
    items = [
        strike(traits=["agile", "fire", "splash", "deadly-d10", "evil", "razing"], effects=["improved-grab"]),
        strike("+1 Silver Dagger"),
        strike("Silver Dagger", traits=["thrown-10"]),
        strike("Web", damageRolls={}, range={"max": 30}),
    ]
    assert imported(npc(items=items)).entry["strikes"] == [
        "jaws +9 1d6+2 piercing agile deadly=d10 unholy razing=1 plus Improved Grab",
        "silver dagger +9 1d6+2 piercing silver",
        "thrown silver dagger +9 1d6+2 piercing ranged thrown-10 silver",
        "web +9 ranged",
    ]


def test_an_elite_npc_strikes_with_its_adjustment(imported):
    table = imported(npc(items=[strike()], adjustment="elite"))
    table.run("add creature as Ilse hp=40 ac=21")
    table.run("strike toll ilse roll=10,4")
    assert table["Ilse"]["hp"] == 40 - (4 + 2 + 2)


def test_a_rule_gives_a_strike_a_trait(imported):
    rule = {"key": "AdjustStrike", "mode": "add", "property": "property-runes", "value": "ghost-touch"}
    items = [strike(traits=["unarmed"]), strike("Pike"), ability(**rule, definition=["item:slug:pike"])]
    assert ["ghost-touch" in text for text in imported(npc(items=items)).entry["strikes"]] == [False, True]


@pytest.mark.parametrize("bad", [{"damage": "lots"}, {"damage": "99999d6"}, {"bonus": {"value": "high"}}])
def test_a_bad_strike_is_left_out_with_a_note(imported, bad):
    table = imported(npc(items=[strike("Horn", **bad), strike()]))
    assert (table.entry["strikes"], "left out" in table.notes) == (["jaws +9 1d6+2 piercing"], True)


@pytest.mark.parametrize(
    ("text", "rend"),
    [
        ("A jaws Strike deals 2d4 damage to a metal item, ignoring Hardness.", "2d4 to armor ignore=all"),
        ("On a critical hit, a jaws Strike breaks the target's armor.", "break on crit"),
        ("After a jaws Strike at armor with Hardness 8 or lower, the armor is broken.", "break 8"),
        ("When it lands a melee Strike, the foe's armor takes the damage too.", "same"),
    ],
)
def test_an_ability_that_harms_gear_is_a_rend(imported, text, rend):
    passive, active = npc("A", items=[strike(), action("Chew", text)]), npc("B", items=[strike()])
    active["items"].append(action("Chew", text, actions=2))
    items = imported(passive, active).items
    assert items["a"]["strikes"] == [f'jaws +9 1d6+2 piercing rend="{rend}" plus Chew']
    assert items["b"]["strikes"] == ["jaws +9 1d6+2 piercing", f'chew +9 1d6+2 piercing rend="{rend}"']


def test_a_breath_has_its_numbers(imported):
    (puff,) = imported(npc(items=[action("Puff", BREATH, actions=2)])).entry["abilities"]
    assert "in a 15-foot cone (DC 20 basic Reflex save)" in puff.pop("text")
    assert puff == {
        "name": "Puff",
        "cost": "2 actions",
        "dc": 20,
        "save": "ref",
        "damage": "4d6 fire 1d4 persistent fire area",
        "recharge": "1d4",
        "limited": True,
    }


def test_a_save_that_is_not_basic_gives_no_damage(imported):
    venom = action("Venom", "@Check[fortitude|dc:17] Stage 1 @Damage[1d6[poison]]", actions=1)
    assert set(imported(npc(items=[venom])).entry["abilities"][0]) == {"name", "text", "cost", "dc"}


def test_spells_are_heightened_and_merged(imported):
    slots = {"slot1": {"prepared": [{"id": "Cinder"}] * 2}, "slot3": {"prepared": [{"id": "Cinder"}]}}
    items = [spellbook("prepared", slots=slots), spell(), spell("Spark", ["cantrip"])]
    spells = imported(npc(items=items)).entry["spells"]
    assert [(each["name"], each["cost"], each["dc"], each["damage"]) for each in spells] == [
        ("Cinder", "rank 3", 21, "4d6 fire"),
        ("Cinder (rank 1)", "rank 1, 2 times", 21, "2d6 fire"),
        ("Spark", "rank 2, cantrip", 21, "3d6 fire"),
    ]


def test_a_hazard_has_its_stealth_and_routine(imported):
    trap = hazard(stealth={"value": 12, "details": "<p>(expert)</p>"}, items=[strike("Clapper")])
    trap["system"]["details"] |= {"isComplex": True, "disable": "@Check[thievery|dc:20]", "routine": BREATH}
    entry = imported(trap).entry
    abilities = {each["name"]: each for each in entry["abilities"]}
    assert (entry["stealth"], entry["complex"], len(entry["strikes"])) == (12, True, 1)
    assert (abilities["Stealth"]["text"], abilities["Disable"]["text"]) == ("+12 (expert)", "DC 20 Thievery")
    assert abilities["Routine"]["save"] == "ref"


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize(
    "bad",
    [None, True, -3, 10**30, 1.5, "", "²", "(" * 300, "@Damage[" * 99, "9" * 5000, [[]], {"value": {}}],
    ids=lambda bad: repr(bad)[:12],
)
def test_no_bad_value_in_a_strike_an_ability_or_a_spell_loses_the_creature(bad):
    book = spellbook("prepared", slots={"slot2": {"prepared": [{"id": "Cinder"}]}})
    items = [strike(traits=["razing"], effects=["grab"]), action("Puff", BREATH, 2), book, spell()]
    actor = npc(items=copy.deepcopy(items), speed={"value": 25, "otherSpeeds": [{"type": "fly", "value": 5}]})
    built_in = BuiltInPack()
    for holder, key in [*places(actor["items"]), *places(actor["system"]["attributes"]["speed"])]:
        good, holder[key] = holder[key], bad
        assert convert(Node(actor), built_in).keys["hp"] == 40
        holder[key] = good


def test_speeds(imported):
    speed = {"value": 25, "otherSpeeds": [{"type": "fly", "value": 60}]}
    assert imported(npc(speed=speed)).entry["speed"] == "25 feet, fly 60 feet"


def test_a_character_has_its_weapons(imported):
    weapons = [item("weapon", "Sabre", group="sword"), item("weapon", "Wraps", category="unarmed")]
    table = imported(character(*weapons))
    assert [gear["name"] for gear in table.entry["gear"]] == ["Sabre"]
    assert table.triple("Scout.Sabre") == (5, 20, 10)
