import pytest

from tests.support.playing import Table, dented

PACK = """
[pack]
id = "moor"
rules = "pf2e"

[conditions.bog-rot]
summary = "The marsh is in its bones."
value = true
mod = "-N status fort, -1 ac"
implies = "clumsy 2"
falls = true
"""


def check(tmp_path, text):
    file = tmp_path / "moor.toml"
    file.write_text(text, encoding="utf-8")
    return file, dented("pack", "check", file)


def test_a_packs_condition_works_and_outlasts_its_pack(tmp_path):
    file, _ = check(tmp_path, PACK)
    assert dented("pack", "add", file).returncode == 0
    table = Table("pf2e", "add creature as Orc hp=9 ac=20 fort=8", "cond orc bog rot 3", "init orc 1", "next")
    assert (table["Orc"]["ac"], table["Orc"]["fort"]) == (17, 5)
    dented("pack", "remove", "moor")
    table.run("reload", "next", "amend 3 init orc 2")
    assert (table["Orc"]["conditions"], table["Orc"]["fort"]) == ({"bog-rot": 2}, 6)
    table.run("cond orc bog-rot 1")
    assert (table["Orc"]["conditions"], table["Orc"]["fort"]) == ({"bog-rot": 2}, 6)


def test_what_is_implied_has_all_its_effects(tmp_path):
    file, _ = check(tmp_path, PACK.replace("clumsy 2", "unconscious, drained 2"))
    dented("pack", "add", file)
    table = Table("pf2e", "add creature as Orc hp=20 level=3", "cond orc bog-rot")
    assert (table["Orc"]["state"], table["Orc"]["max_hp"]) == ("unconscious", 14)
    table.run("hit orc 1")
    assert (table["Orc"]["state"], table["Orc"]["hp"], table["Orc"]["max_hp"]) == ("up", 13, 20)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("clumsy 2", "clumzy", "implies: Unknown condition 'clumzy'. Did you mean 'clumsy'?"),
        ("clumsy 2", "bog-rot", "implies: It implies itself"),
        ("status fort", "status frot", "mod: Unknown type or statistic 'frot'. Did you mean 'fort'?"),
        ("falls", "fals", "Did you mean 'falls'?"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, words):
    _, done = check(tmp_path, PACK.replace(old, new))
    assert done.returncode == 1
    assert words in done.stdout
