"""Tests importing regeneration, fast healing and void healing."""

import pytest

from tests.content.importers.shapes import ability, item, npc

REGENERATION = {"key": "FastHealing", "type": "regeneration", "value": 20}
VOID_HEALING = {"key": "ActiveEffectLike", "mode": "override", "path": "system.attributes.hp.negativeHealing"}


@pytest.mark.parametrize(
    ("fields", "regeneration"),
    [
        ({"items": [ability(**REGENERATION, deactivatedBy=["fire", "cold-iron"])]}, "20 (fire, cold-iron)"),
        ({"items": [ability(**REGENERATION)]}, "20"),
        ({"details": "regeneration 20 (deactivated by acid or good)"}, "20 (acid, holy)"),
        (
            {"items": [ability(**REGENERATION)], "details": "regeneration 20 (deactivated by chaotic)"},
            "20 (chaotic)",
        ),
    ],
)
def test_regeneration(imported, fields, regeneration):
    table = imported(npc(**fields))
    assert (table.entry["regeneration"], table.notes) == (regeneration, "")


def test_fast_healing_that_can_stop_names_what_stops_it(imported):
    table = imported(npc(items=[ability(key="FastHealing", value=7, predicate=[{"not": "lost-hat"}])]))
    assert (table.entry["fast_healing"], table.entry["caution"]) == (
        7,
        "Fast healing 7 stops after lost hat.",
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"items": [ability(key="FastHealing", value=2, details="In Fog")]},
        {"items": [ability(key="FastHealing", value=2)], "details": "fast healing 2 (in fog)"},
        {"items": [ability("Fast Healing (In Fog)", key="FastHealing", value=2, predicate=["fog"])]},
    ],
)
def test_fast_healing_in_one_place_is_a_caution(imported, fields):
    entry = imported(npc(**fields)).entry
    assert (entry.get("fast_healing"), entry["caution"]) == (None, "Fast healing 2 in fog is not applied.")


@pytest.mark.parametrize(
    ("fields", "taken"),
    [
        ({}, 4),
        ({"traits": ["undead"]}, 9),
        ({"details": "negative healing"}, 9),
        ({"items": [item("action", "Void Healing")]}, 9),
        ({"items": [ability(**VOID_HEALING, value=True)]}, 9),
    ],
)
def test_a_creature_takes_vitality_or_void_but_not_both(imported, fields, taken):
    assert imported(npc(**fields)).damage("9 vitality 4 void") == taken
