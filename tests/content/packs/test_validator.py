"""Tests that each mistake in a pack is reported once, at its entry and key."""

from pathlib import Path

import pytest

from dented.content.packs import validator
from dented.content.packs.model import BUILT_IN
from dented.content.packs.validator import check_pack

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.mark.parametrize("path", [*BUILT_IN.iterdir(), *EXAMPLES.iterdir()], ids=lambda path: path.name)
def test_shipped_packs_are_sound(path):
    pack = check_pack(path)
    assert not pack.problems
    assert pack.entries
    assert pack.license


@pytest.mark.parametrize(
    ("rules", "text", "place", "words"),
    [
        ("pf2e", "[items.a]\nhp = 9\nhardnes = 2", "items.a hardnes", "Did you mean 'hardness'?"),
        ("pf2e", '[items.a]\nmaterial = "wod"\nbt = 3', "items.a material", "Did you mean 'wood'?"),
        ("pf2e", '[items.a]\nmaterail = "wood"\nbt = 3', "items.a materail", "Did you mean 'material'?"),
        ("pf2e", '[items.a]\nmaterial = "far:oak"', "items.a material", "needs the pack 'far'"),
        ("pf2e", "[items.b]\nhp = 10\nbt = 20", "items.b bt", "BT 20 is above max HP 10"),
        ("pf2e", '[items.a]\nmaterial = "paper"\nhpp = 20\nbt = 10', "items.a hpp", "Did you mean 'hp'?"),
        ("pf2e", "[items.a]\nhardness = 3", "items.a hp", "needs its numbers"),
        ("pf2e", '[items.a]\nhp = "many"\nbt = 3', "items.a hp", "not a whole number"),
        ("pf2e", "[items.a]\nhp = 9\nbonus = 2", "items.a bonus", "shield or armor, not object"),
        ("pf2e", '[items.a]\nkind = "sheld"\nhp = 9\nbonus = 2', "items.a kind", "Did you mean 'shield'?"),
        ("pf2e", '[items.a]\nknd = "shield"\nhp = 9\nbonus = 2', "items.a knd", "Did you mean 'kind'?"),
        ("pf2e", '[items.a]\nkind = "shield"\nhp = 9\nrune = "minr"', "items.a rune", "'minor'"),
        ("pf2e", '[items.a]\nmaterial = "orichalcum"\ngrade = "low"', "items.a grade", "only in high"),
        ("pf2e", "[items.shield]\nhp = 9", "items.shield", "bare kind"),
        ("pf2e", '[items.a]\nhp = 9\naliases = ["Armor"]', "items.a aliases", "bare kind"),
        ("pf2e", '[items]\na = {hp = 9}\nb = {hp = 9, aliases = ["A"]}', "items.b aliases", "[items.a]"),
        ("pf2e", "[items]\na-b = {hp = 9}\nA_B = {hp = 9}", "items.A_B", "same id as [items.a-b]"),
        ("pf2e", '[items.a]\nhp = 9\ngear = ["stel-shield"]', "items.a gear", "'steel-shield'"),
        ("pf2e", '[items.a]\nhp = 9\ngear = ["a"]', "items.a gear", "parts of its own"),
        ("pf2e", '[items.a]\nhp = 9\nparts = [{item = "chiar"}]', "items.a.parts.1 item", "'chair'"),
        ("pf2e", "[items.a]\nhp = 9\nparts.lid = {hp = 2, bt = 3}", "items.a.parts.lid bt", "above"),
        ("pf2e", "[items.a]\nhp = 9\nparts = [{hp = 2}]", "items.a.parts.1 name", "missing"),
        ("pf2e", '[encounters.e]\nadd = ["chair on nobody"]', "encounters.e add", "nobody"),
        ("pf2e", '[encounters.e]\nnote = "x"', "encounters.e add", "missing"),
        ("pf2e", '[materials.m]\nhardness = 3\n[items.a]\nmaterial = "m"', "materials.m", "needs either"),
        ("pf2e", '[material.m]\nhp = 3\n[items.a]\nmaterial = "m"', "material", "Did you mean 'materials'?"),
        ("tls", '[items.a]\nmaterial = "wod"\ninches = 2', "items.a material", "Did you mean 'wood'?"),
        ("tls", '[items.a]\nmaterial = "wood"\npages = 2', "items.a pages", "per inch"),
        ("tls", '[items.a]\nkind = "creature"\ndef = 5', "items.a vit", "needs DEF and VIT"),
        ("tls", "[items.a]\ndef = 5\nfragile = true\ndurable = true", "items.a fragile", "both"),
        ("tls", '[tables.sizes]\nbig = "x"\n[items.a]\ndef = 5\nsize = "big"', "tables.sizes big", "number"),
    ],
)
def test_one_mistake_is_one_problem(problems, rules, text, place, words):
    found = problems(text, rules)
    assert list(found) == [place]
    assert words in found[place]


def test_every_problem_is_reported_at_once_and_in_order(problems):
    found = problems("""
        [items.a]
        material = "wod"
        rune = "minor"
        [items.b]
        hardnes = 3
        hp = 10
        bt = 20
        [items.c]
        hp = 5
        gear = ["a"]
        [encounters.e]
        add = ["c as Cart", "chair on cart", "b", "tabel"]
    """)
    assert list(found) == [
        "items.a material",
        "items.a rune",
        "items.b hardnes",
        "items.b bt",
        "encounters.e add",
    ]
    assert "'table'" in found["encounters.e add"]


@pytest.mark.parametrize("line", ["", 'id = "pf2e"', 'id = "../up"', 'idd = "x"'])
def test_a_bad_id_is_the_only_problem(problems, line):
    text = f'[pack]\n{line}\nrules = "pf2e"\n[materials.m]\nhp = 4\n'
    text += '[items]\na.material = "m"\nb.material = "wood"'
    (place,) = problems(text)
    assert place.startswith("pack id")


def test_problems_in_a_folder_name_their_files(write, tmp_path):
    write('[items.a]\nmaterial = "m"', name="p/pack.toml")
    write("\n[materials.m\n", name="p/more/broken.toml", pack="")
    write("[items.b]\nhp = 0", name="p/things.toml", pack="")
    found = [(p.file, p.line, p.entry, p.key) for p in check_pack(tmp_path / "p").problems]
    assert found == [("things.toml", 2, "items.b", "hp"), ("more/broken.toml", 2, "", "")]


FIRST_DRAFT = """[pack]
id = "draft"

[items.gate]
hardnes = 5
hp = 20
name = Gate

[items.cart]
hp = 9
damage = 3
parts = [
    { name = "Wheel", hp = 4 },
    { name = "Axle", hp = "long" },
]

[items.well]
material = "stoen"

[encounters.yard]
add = [
    "wood-door",
    "wod-door",
]
"""


def test_one_run_finds_every_problem_with_its_line(write):
    found = {problem.line: problem.message for problem in check_pack(write(FIRST_DRAFT)).problems}
    assert list(found) == [1, 5, 7, 11, 14, 18, 23]
    assert "Did you mean 'hardness'" in found[5] and "quotes" in found[7]
    assert "Did you mean" not in found[11] and "aliases" in found[11] and "will" in found[11]


def test_a_material_may_come_from_an_installed_pack(write, problems):
    write("[materials.oak]\nhp = 30", name="home/packs/far.toml", pack="far")
    assert not problems('[items]\na.material = "oak"\nb.material = "far:oak"')


def test_an_entry_may_share_its_id_with_a_flag(problems):
    assert not problems('[encounters.e]\nadd = ["buckler", "buckler x2 material=silver"]')


def test_endless_encounters_are_cut_short(problems, monkeypatch):
    monkeypatch.setattr(validator, "_MAX_THINGS", 25)
    found = problems("[encounters]\n" + "".join(f'e{n}.add = ["chair x10"]\n' for n in range(9)))
    assert list(found) == ["encounters.e2 add"]
