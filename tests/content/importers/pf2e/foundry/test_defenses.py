"""Tests that imported defenses change damage as their JSON says, or else give a caution."""

import pytest

from tests.content.importers.shapes import ability, hazard, item, npc

KEEPER = "Toll Keeper"
# Foundry's names for what a weakness or resistance can be against, with a hit of 10 that each matches.
HITS_BY_NAME = {
    **{
        name: f"10 slashing {name}"
        for name in (
            *("abysium", "adamantine", "air", "alchemical", "arcane", "chaotic", "cold-iron", "dawnsilver"),
            *("divine", "djezet", "duskwood", "earth", "emotion", "ghost-touch", "glass", "holy", "inubrix"),
            *("lawful", "light", "metal", "mythic", "noqual", "nonlethal", "occult", "orichalcum"),
            *("peachwood", "plant", "primal", "radiation", "salt", "siccatite", "silver", "time", "unholy"),
            *("vorpal", "water", "wood"),
        )
    },
    "all-damage": "10",
    "area-damage": "10 fire area",
    "arrow-vulnerability": "10 piercing arrow",
    "axe-vulnerability": "10 slashing axe",
    "axes": "10 slashing axe",
    "coldiron": "10 slashing cold-iron",
    "critical-hits": "10 slashing crit",
    "damage-from-spells": "10 fire spell",
    "darkwood": "10 slashing duskwood",
    "energy": "10 sonic",
    "evil": "10 spirit unholy",
    "ghostTouch": "10 slashing ghost-touch",
    "good": "10 spirit holy",
    "magical": "10 slashing",
    "mithral": "10 slashing dawnsilver",
    "negative": "10 void",
    "non-magical": "10 slashing nonmagical",
    "nonlethal-attacks": "10 bludgeoning nonlethal",
    "physical": "10 bleed",
    "precision": "5 piercing 5 precision",
    "salt-water": "10 cold salt water",
    "spells": "10 fire spell",
    "splash-damage": "5 acid 5 splash",
    "strikes-creature-shedding-bright-light": "10 slashing bright-light",
    "unarmed-attacks": "10 bludgeoning unarmed",
    "vorpal-adamantine": "10 slashing vorpal adamantine",
    "vulnerable-to-sunlight": "10 fire sunlight",
    "weapons": "10 slashing weapon",
    "weapons-shedding-bright-light": "10 slashing bright-light",
}
OTHER_IMMUNITIES = (
    *("aging", "auditory", "blinded", "clumsy", "confused", "controlled", "curse", "dazzled", "deafened"),
    *("death-effects", "detection", "disease", "doomed", "drained", "emotion", "enfeebled", "fascinated"),
    *("fatigued", "fear-effects", "flat-footed", "fleeing", "fortune-effects", "frightened", "grabbed"),
    *("healing", "illusion", "immobilized", "inhaled", "light", "metal", "misfortune-effects", "necromancy"),
    *("olfactory", "paralyzed", "petrified", "plant", "polymorph", "possession", "prediction", "prone"),
    *("radiation", "restrained", "scrying", "sickened", "sleep", "slowed", "spell-deflection", "stunned"),
    *("stupefied", "swarm-attacks", "swarm-mind", "time", "trip", "unconscious", "visual", "wood", "wounded"),
)


def test_each_of_foundrys_names_is_a_weakness_and_a_resistance(imported):
    actors = []
    for number, name in enumerate(HITS_BY_NAME):
        actors.append(npc(f"Frail{number}x", weaknesses=[{"type": name, "value": 3}]))
        actors.append(npc(f"Tough{number}x", resistances=[{"type": name, "value": 3}]))
    table = imported(*actors)
    taken = {
        name: (table.damage(hit, f"Frail{number}x"), table.damage(hit, f"Tough{number}x"))
        for number, (name, hit) in enumerate(HITS_BY_NAME.items())
    }
    assert taken == dict.fromkeys(HITS_BY_NAME, (13, 7))


def test_each_of_foundrys_other_immunities_is_kept(imported):
    table = imported(npc(immunities=[{"type": name} for name in OTHER_IMMUNITIES]))
    assert len(table.entry["immune"].split(", ")) == len(OTHER_IMMUNITIES)
    assert (table.damage("10 slashing"), table.notes) == (10, "")


@pytest.mark.parametrize(
    "cases",
    [
        {"exceptions": ["force", "ghost-touch"], "doubleVs": ["non-magical"]},
        {"exceptions": "except force, or ghost touch; double resistance vs. non-magical"},
    ],
)
def test_exceptions_and_doubling(imported, cases):
    table = imported(npc(resistances=[{"type": "all-damage", "value": 5} | cases]))
    hits = ("12 fire", "12 force", "12 slashing ghost-touch", "12 slashing nonmagical")
    assert ([table.damage(hit) for hit in hits], table.notes) == ([7, 12, 12, 2], "")


def test_a_custom_exception_needs_all_of_its_words(imported):
    metals = {"or": ["damage:material:silver", "damage:material:orichalcum"]}
    exception = {"definition": ["item:magical", metals], "label": "PF2E.IWR.Custom.BrightMetal"}
    table = imported(npc(items=[ability(key="Resistance", type="physical", value=5, exceptions=[exception])]))
    hits = ("9 slashing", "9 slashing silver", "9 slashing orichalcum", "9 slashing silver nonmagical")
    assert [table.damage(hit) for hit in hits] == [4, 9, 9, 4]


def test_immunity_to_magic_stops_spells_but_for_those_named(imported):
    exception = {"definition": ["item:type:spell", {"or": ["item:slug:lamp-ray", "item:trait:light"]}]}
    table = imported(npc(items=[ability(key="Immunity", type="magic", exceptions=[exception])]))
    hits = ("9 fire spell", "9 slashing", "9 force spell lamp-ray")
    assert [table.damage(hit) for hit in hits] == [0, 9, 9]


def test_a_custom_defense_says_what_to_type(imported):
    definition = ["item:type:weapon", {"not": "item:category:unarmed"}]
    table = imported(npc(items=[ability(key="Resistance", type="custom", value=4, definition=definition)]))
    hits = ("9 slashing weapon", "9 slashing", "9 slashing weapon unarmed")
    assert [table.damage(hit) for hit in hits] == [5, 9, 9]
    assert table.entry["caution"] == "Resistance 4 to Oilskin: add weapon to the hit."


def test_rules_apply_as_a_fight_starts_and_the_rest_are_cautions(imported):
    oilskin = ability(key="Resistance", type="cold", value="@actor.level", predicate=[{"not": "torn"}])
    soaked = ability("Soaked", key="Weakness", type="acid", value=3, predicate=["soaked"])
    crust = ability("Crust", key="Resistance", type="fire", value=2, predicate=[{"gte": ["hp-percent", 50]}])
    table = imported(npc(items=[oilskin, soaked, crust]))
    assert [table.damage(f"9 {kind}") for kind in ("cold", "acid", "fire")] == [6, 9, 7]
    assert table.entry["caution"] == (
        "Soaked can give weakness 3 to acid; Oilskin can end resistance 3 to cold after torn; "
        "Crust can end resistance 2 to fire below 50% HP."
    )


def test_a_toggle_has_its_saved_value(imported):
    rules = [
        {"key": "RollOption", "option": "tide", "toggleable": True, "value": True, "selection": "high"},
        {"key": "Resistance", "type": "fire", "value": 5, "predicate": ["tide:high"]},
        {"key": "Resistance", "type": "cold", "value": 5, "predicate": ["tide:low"]},
    ]
    assert imported(npc(items=[item("action", "Tidal", rules=rules)])).entry["resist"] == "fire 5"


@pytest.mark.parametrize(
    ("equipped", "resist"),
    [
        ({"carryType": "worn", "invested": True}, "acid 5"),
        ({"carryType": "worn", "invested": False}, "acid 2"),
        ({"carryType": "stowed", "invested": True}, "acid 2"),
    ],
)
def test_gear_counts_when_worn_and_invested(imported, equipped, resist):
    rules = [
        {"key": "ChoiceSet", "flag": "ward", "selection": "acid"},
        {"key": "Resistance", "type": "{item|flags.pf2e.rulesSelections.ward}", "value": 5},
    ]
    ring = item("equipment", "Ring", rules=rules, equipped=equipped, traits={"value": ["invested"]})
    assert imported(npc(items=[ring], resistances=[{"type": "acid", "value": 2}])).entry["resist"] == resist


def test_a_rule_can_lift_an_immunity_that_is_not_listed(imported):
    doll = npc(traits=["construct"], items=[ability(key="Immunity", mode="remove", type="spirit")])
    plant = hazard(hardness=0, items=[ability(key="Immunity", mode="remove", type=["object-immunities"])])
    table = imported(doll, plant)
    assert (table.damage("9 spirit 5 poison"), table.damage("9 spirit 5 poison", "Bell Trap")) == (9, 14)


def test_what_words_cannot_say_is_a_caution(imported):
    table = imported(
        npc(
            weaknesses=[{"type": "vampire-weaknesses"}],
            resistances=[{"type": "all-damage", "value": 5, "exceptions": [{"label": "church bells"}]}],
            items=[item("action", "Split")],
        )
    )
    assert table.damage("9 fire") == 4
    assert table.entry["caution"] == (
        "Vampire weaknesses; Resistance 5 to all damage: except church bells; Not applied: Split."
    )
    assert "3 notes on 1 entry" in table.summary


def test_a_long_caution_is_cut_and_the_note_has_it_all(imported):
    moods = [ability(f"Mood {n}", key="Weakness", type="acid", value=3, predicate=["x"]) for n in range(20)]
    table = imported(npc(items=moods))
    assert len(table.entry["caution"]) <= 200
    assert table.entry["caution"].endswith("acid; more in its note.")
    assert "Mood 19" in table.notes
