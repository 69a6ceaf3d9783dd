"""Every built-in entry against the games' tables, which are written out again here."""

import pytest

from dented.content.packs import discovery
from tests.support.playing import Table


def by_id(rows):
    return {word: value for words, value in rows.items() for word in words.split()}


OBJECTS = by_id(
    {
        "paper scroll book-pages thin-cloth shirt kite thin-glass window-pane bottle": (0, 1, None),
        "cloth sack tent glass heavy-vase glass-table": (1, 4, 2),
        "glass-structure glass-block-wall": (2, 8, 4),
        "thin-leather backpack strap whip thin-rope adventuring-rope": (2, 8, 4),
        "thin-wood chair club": (3, 12, 6),
        "leather saddle rope ship-rigging thin-stone slate-tile": (4, 16, 8),
        "thin-steel thin-iron sword chain wood simple-door chest table": (5, 20, 10),
        "stone statue": (7, 28, 14),
        "steel iron anvil stove": (9, 36, 18),
        "wood-structure wooden-wall wood-door wood-portcullis slat-wall crumbling-wall": (10, 40, 20),
        "stone-structure stone-wall stone-door masonry-wall hewn-stone-wall": (14, 56, 28),
        "reinforced-door": (15, 60, 30),
        "bola sap sling": (2, 8, 4),
        "arbalest blowgun bo-staff composite-longbow composite-shortbow crossbow greatclub": (3, 12, 6),
        "halfling-sling-staff hand-crossbow heavy-crossbow javelin khakkhara longbow nunchaku": (3, 12, 6),
        "shortbow staff": (3, 12, 6),
        "bastard-sword battle-axe clan-dagger dagger dart dogslicer dwarven-war-axe": (5, 20, 10),
        "elven-curve-blade falchion filchers-fork flail gauntlet glaive gnome-flickmace": (5, 20, 10),
        "gnome-hooked-hammer greataxe greatpick greatsword guisarme halberd hatchet": (5, 20, 10),
        "horsechopper kama katana katar kukri lance light-hammer light-mace light-pick": (5, 20, 10),
        "longspear longsword mace main-gauche maul morningstar orc-knuckle-dagger": (5, 20, 10),
        "orc-necksplitter pick ranseur rapier sai sawtooth-saber scimitar scythe shield-boss": (5, 20, 10),
        "shield-spikes shortsword shuriken sickle spear spiked-chain spiked-gauntlet": (5, 20, 10),
        "starknife sword-cane temple-sword trident wakizashi war-flail warhammer": (5, 20, 10),
        "wall-of-thorns": (10, 20, None),
        "wall-of-stone": (14, 50, None),
        "wall-of-ice": (10, 40, None),
        "wall-of-force": (30, 60, None),
        "steel-structure iron-structure iron-plate-wall iron-door iron-portcullis iron-wall": (18, 72, 36),
    }
)
PRECIOUS = {
    "adamantine": {"standard": (10, 14, 28), "high": (13, 17, 34)},
    "cold-iron": {"low": (5, 9, 18), "standard": (7, 11, 22), "high": (10, 14, 28)},
    "dawnsilver": {"standard": (5, 9, 18), "high": (8, 12, 24)},
    "duskwood": {"standard": (5, 7, 14), "high": (8, 10, 20)},
    "orichalcum": {"high": (16, 18, 35)},
    "silver": {"low": (3, 5, 10), "standard": (5, 7, 14), "high": (8, 10, 20)},
}
RUNES = {  # level, the sturdy shield and cap, what the rune adds
    "minor": (4, (8, 64, 32), (3, 44, 22)),
    "lesser": (7, (10, 80, 40), (3, 52, 26)),
    "moderate": (10, (13, 104, 52), (3, 64, 32)),
    "greater": (13, (15, 120, 60), (5, 80, 40)),
    "major": (16, (17, 136, 68), (5, 84, 42)),
    "supreme": (19, (20, 160, 80), (7, 108, 54)),
}
SHIELDS = {  # bonus, level, triple
    "buckler": (1, 0, (3, 6, 3)),
    "wooden-shield": (2, 0, (3, 12, 6)),
    "steel-shield": (2, 0, (5, 20, 10)),
    "tower-shield": (2, 0, (5, 20, 10)),
    "shield-spell": (1, 0, (5, 0, None)),
    **{f"sturdy-shield-{grade}": (2, level, cap) for grade, (level, cap, _) in RUNES.items()},
}
ARMOR = by_id(
    {
        "explorers-clothing": ("unarmored", 0, (1, 4, 2)),
        "padded-armor": ("light", 1, (1, 4, 2)),
        "leather-armor studded-leather": ("light", 1, (4, 16, 8)),
        "hide-armor": ("medium", 2, (4, 16, 8)),
        "chain-shirt": ("light", 1, (9, 36, 18)),
        "scale-mail chain-mail breastplate": ("medium", 2, (9, 36, 18)),
        "splint-mail half-plate full-plate": ("heavy", 3, (9, 36, 18)),
    }
)
HAZARDS = {
    "hidden-pit": (10, (3, 12, 6), {}),
    "poisoned-lock": (15, (6, 24, 12), {}),
    "spear-launcher": (18, (8, 32, 16), {}),
    "scythe-blades": (21, (11, 44, 22), {}),
    "spinning-blade-pillar": (21, (12, 48, 24), {"Panel": (5, 20, 10)}),
    "drowning-pit": (19, (15, 60, 30), {"Spout": (8, 32, 16)}),
    "hammer-of-forbiddance": (32, (22, 88, 44), {"Joint": (16, 64, 32)}),
}
DCS = "14 15 16 18 19 20 22 23 24 26 27 28 30 31 32 34 35 36 38 39 40 42 44 46 48 50"
TLS_MATERIALS = by_id(
    {
        "glass": (1, "inch"),
        "paper": (1, "10 pages"),
        "cloth": (1, "layer"),
        "rope heavy-cloth": (2, "inch"),
        "ice": (3, "inch"),
        "plastic leather": (8, "inch"),
        "wood": (10, "inch"),
        "concrete brick": (16, "inch"),
        "soft-metal aluminum copper": (18, "inch"),
        "reinforced-concrete stone hard-metal iron steel": (20, "inch"),
    }
)
TLS_ITEMS = by_id(
    {
        "handheld-tech": 4,
        "light-melee-weapon fuel-cell": 6,
        "small-battery micro-battery medium-battery ranged-weapon light-armor": 8,
        "medium-melee-weapon": 10,
        "basic-door furniture large-battery industrial-battery heavy-armor": 14,
        "two-handed-weapon polearm staff": 16,
        "reinforced-door": 35,
    }
)


def added(rules, what):
    return Table(rules, f"add {what}").things


def triple(thing):
    return thing.hardness, thing.max_hp, thing.bt


def rows(rules, table):
    return {
        entry.id: entry.keys["value"] for entry in discovery.built_in(rules).entries if entry.section == table
    }


@pytest.mark.parametrize(
    ("rules", "tables"),
    [("pf2e", (OBJECTS, PRECIOUS, SHIELDS, ARMOR, HAZARDS)), ("tls", (TLS_MATERIALS, TLS_ITEMS))],
)
def test_no_entry_is_left_out(rules, tables):
    ids = [entry.id for entry in discovery.built_in(rules).entries if entry.section in ("items", "materials")]
    assert sorted(ids) == sorted(word for table in tables for word in table)


def test_objects():
    assert {word: triple(*added("pf2e", word)) for word in OBJECTS} == OBJECTS


@pytest.mark.parametrize("material", PRECIOUS)
def test_precious_materials(material):
    grades = PRECIOUS[material]
    assert added("pf2e", material)[0].hardness == next(iter(grades.values()))[1]
    for grade, forms in grades.items():
        for form, hardness in zip(("thin", "item", "structure"), forms, strict=True):
            (thing,) = added("pf2e", f"{material} grade={grade} form={form}")
            assert triple(thing) == (hardness, 4 * hardness, 2 * hardness)
        (buckler,) = added("pf2e", f"buckler material={material} grade={grade}")
        assert buckler.hardness == forms[0] - (3 if (material, grade) == ("duskwood", "high") else 2)


def test_shields_and_armor():
    for word, expected in SHIELDS.items():
        (thing,) = added("pf2e", word)
        assert (thing.kind, thing.bonus, thing.level, triple(thing)) == ("shield", *expected), word
    for word, expected in ARMOR.items():
        (thing,) = added("pf2e", word)
        assert (thing.kind, thing.category, thing.broken_penalty, triple(thing)) == ("armor", *expected), word


def test_hazards():
    for word, expected in HAZARDS.items():
        thing, *parts = added("pf2e", word)
        assert (thing.ac, triple(thing), {part.name: triple(part) for part in parts}) == expected, word
        assert {(t.kind, t.ac, t.immune) for t in (thing, *parts)} == {
            ("hazard", thing.ac, ("crit", "precision"))
        }


def test_pathfinder_tables():
    def three(row):
        return row["hardness"], row["hp"], row["bt"]

    runes = rows("pf2e", "runes")
    assert {grade: (r["level"], three(r["cap"]), three(r["adds"])) for grade, r in runes.items()} == RUNES
    assert rows("pf2e", "dcs") == {str(level): int(dc) for level, dc in enumerate(DCS.split())}
    assert list(rows("pf2e", "spell").values()) == [5, 5, 10, 10, 15, 15, 20, 20, 25, 25]
    assert rows("pf2e", "repair") == {
        "success": {"plain": 5, "eyepiece": 10},
        "critsuccess": {"plain": 10, "eyepiece": 15},
    }


def test_these_lucky_stars():
    for word, (rate, per) in TLS_MATERIALS.items():
        (thing,) = added("tls", word)
        assert (thing.max_def, thing.per, thing.max_vit, bool(thing.caution)) == (rate, per, 3, rate >= 16), (
            word
        )
    assert {word: added("tls", word)[0].max_def for word in TLS_ITEMS} == TLS_ITEMS
    assert rows("tls", "sizes") == {"coin": 14, "fist": 8, "ball": 6, "door": 4, "barn": 2}
