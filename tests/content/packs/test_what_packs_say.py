"""Variants, nested encounters, damage types, materials' defenses and house rules, in play."""

import pytest

from dented.content import paths
from dented.core.errors import TooLargeToPreview
from dented.core.projections.preview import preview
from tests.support.disks import Saved
from tests.support.playing import Table, dented


@pytest.fixture
def play(write, problems):
    def play(text, *lines, rules="pf2e"):
        assert not problems(text, rules)
        write(text, rules, name="home/packs/test.toml")
        return Table(rules, *lines)

    return play


GUARDS = """
[items]
guard = { kind = "creature", hp = 20, ac = 15, gear = ["steel-shield"] }
sergeant = { item = "guard", hp = 30, gear = ["longsword"] }
captain = { item = "sergeant", ac = 19 }
[encounters]
post.add = ["guard", "chain-mail on guard"]
gate = { load = "post", add = ["load post", "captain"] }
"""


def test_a_variant_has_all_that_it_does_not_change(play):
    table = play(GUARDS, "add captain")
    assert (table["Captain"]["hp"], table["Captain"]["ac"], table["Captain"]["kind"]) == (30, 19, "creature")
    assert table["Captain.Steel Shield"] and table["Captain.Longsword"]


def test_an_encounter_loads_others_each_with_its_own_names(play):
    world = play(GUARDS, "load gate").session.world
    assert [(thing.name, len(world.gear(thing))) for thing in world.roots()] == [
        ("Guard", 2),
        ("Guard 2", 2),
        ("Captain", 2),
    ]


def test_circles_are_problems(problems):
    found = problems('[items]\na.item = "b"\nb.item = "a"\n[encounters]\ne.load = "f"\nf.add = ["load e"]')
    assert "starts from itself" in found["items.a item"] and "load itself" in found["encounters.f add"]


def test_encounters_that_double_stop_at_the_limit(problems):
    doubling = "".join(f'e{n}.add = ["load e{n + 1}", "load e{n + 1}"]\n' for n in range(5))
    found = problems(f'[encounters]\n{doubling}e5.add = ["object x1000 hp=1"]')
    assert list(found) == ["encounters.e0 add"] and "20,000 things" in found["encounters.e0 add"]


@pytest.mark.parametrize("line", ["load big", "add hoard"])
def test_a_huge_addition_is_not_worked_out_while_it_is_typed(play, line):
    swords = ', "sword on ch"' * 300
    table = play(
        f'[encounters.big]\nadd = ["object as Chest hp=9"{swords}]\n[items.hoard]\nhp = 9\nparts = ["sword x300"]'
    )
    assert isinstance(preview(table.session, line).refusal, TooLargeToPreview)
    table.run(line)
    assert table.session.world.count == 301


TYPES = """
[tables]
damage_types = { radiant = "energy", rending = "physical", dream = "special" }
damage_traits.moonlit = "Under a full moon"
traits.glassy = "acid"
[items.seraph]
kind = "creature"
hp = 9
traits = "glassy"
deals = "radiant"
strikes = "ray +30 10 radiant plus 4 dream"
"""


@pytest.mark.parametrize(
    ("defenses", "line", "taken"),
    [
        ("weak=radiant:5", "hit orc 10 radiant", 15),
        ("resist=energy:3", "hit orc 10 radiant 4 dream", 11),
        ("resist=physical:3", "hit orc 10 rending", 7),
        ("resist=all:3", "hit orc 10 dream", 7),
        ("immune=radiant", "hit orc 10 radiant 2 fire", 2),
        ("immune=energy", "hit orc 10 radiant 2 dream", 2),
        ('resist="physical 5 (except moonlit)"', "hit orc 10 s moonlit", 10),
        ("", "hit orc 10 s moonlit", 10),
        ("resist=energy:3", "hit orc 10 by=seraph", 7),
        ("resist=energy:3 immune=dream ac=35", "strike seraph orc roll=10", 7),
    ],
)
def test_a_packs_damage_type_meets_defenses(play, defenses, line, taken):
    assert play(TYPES, "add seraph", f"add creature as Orc hp=50 {defenses}", line)["Orc"]["hp"] == 50 - taken


def test_a_packs_type_can_be_persistent_and_its_trait_gives_immunities(play):
    lines = (
        "add creature as Orc hp=50 resist=energy:1",
        "persist orc 5 radiant",
        "init orc 1",
        "next",
        "next roll=1",
    )
    table = play(TYPES, *lines, "add seraph", "hit seraph 5 acid")
    assert (table["Orc"]["hp"], table["Seraph"]["hp"]) == (46, 9)


def test_a_material_gives_its_defenses_until_it_is_changed(play):
    text = '[materials.ice]\nhp = 40\nimmune = "cold"\nweak = "fire 5, sonic 2"\n[items.wall]\nmaterial = "ice"\nweak = "fire 1"'
    table = play(text, "add test:wall as Floe", "hit floe 9 cold", "hit floe 1 fire", "hit floe 1 sonic")
    assert table["Floe"]["hp"] == 35
    table.run("set floe material=wood")
    assert (table["Floe"]["weak"], "cold" in table["Floe"]["immune"]) == ({"fire": 1}, False)


def test_a_packs_type_and_material_in_these_lucky_stars(play, problems):
    text = '[tables.damage_types]\ngravity = "Pull"\n[materials.foam]\ndef = 20\nresist = "gravity:partial"\nweak = "burn"'
    table = play(text, "add test:foam", "hit foam 8 gravity", "hit foam 2 burn", rules="tls")
    assert table["Foam"]["def"] == 12
    assert "Did you mean 'burn'" in table.refused("set foam weak=brun")
    assert (
        "Did you mean 'burn'" in problems('[materials.m]\ndef = 1\nweak = "brun"', "tls")["materials.m weak"]
    )


HOUSE = '[tables]\nsizes.door = 6\nadvantage.minor = 1\n[conditions.shaken]\nmod = "-4 max-def"'


def test_house_rules_are_an_action_and_outlast_their_pack(play, tmp_path):
    table = play(HOUSE, "add object as Before def=5", "house test", rules="tls")
    (paths.packs() / "test.toml").unlink()
    table.run("reload", "add object as After def=5", "add creature as Kip def=9 vit=2", "cond kip shaken")
    assert (table["After"]["target"], table["Kip"]["max_def"]) == (6, 5)
    assert table["Before"]["target"] != 6
    assert "+1 advantage" in table.run("attack after +0 1 adv=minor roll=1,1")
    assert "+3 advantage" in table.run("house none", "attack after +0 1 adv=minor roll=1,1")
    assert "+1 advantage" in table.run("undo", "undo", "attack after +0 1 adv=minor roll=1,1")
    assert "No pack" in table.refused("house test")


def test_a_house_rule_cannot_rest_on_a_pack_that_was_not_copied(play, write):
    other = write('[conditions.muddy]\nmod = "-3 status ac"', name="home/packs/fen.toml", pack="fen")
    table = play('[conditions.unconscious]\nimplies = "muddy"', "add creature as Orc hp=9 ac=20")
    assert "house fen" in table.refused("house test")
    table.run("house fen", "house test")
    other.unlink()
    table.run("reload", "hit orc 9 nonlethal")
    assert table["Orc"]["ac"] <= 17


def test_house_rules_reach_implied_conditions_and_survive_an_export(play, tmp_path):
    play('[conditions.off-guard]\nmod = "-5 circumstance ac"\n[tables.armor]\nheavy = 9')
    Saved("friday", "house test", "add creature as Orc hp=9 ac=20").close()
    (paths.packs() / "test.toml").unlink()
    assert dented("export", "friday", tmp_path / "f.toml").returncode == 0
    assert dented("restore", tmp_path / "f.toml", "copy").returncode == 0
    assert "AC 15" in dented("do", "copy", "cond orc prone", "attack orc 16 1").stdout
