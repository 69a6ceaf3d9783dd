"""After `amend`, later commands keep their targets, their dice and what they took from packs."""

import pytest

from dented.core.history.steps import standing_commands
from tests.support.playing import Table

PACK = """
[pack]
id = "inn"
rules = "pf2e"
[materials.oak]
hardness = {0}
hp = 40
[items.keg]
hardness = {0}
hp = 40
gear = ["oak as Lid"]
[encounters.cellar]
add = ["keg x2"]
"""


def install(home, hardness):
    (home / "packs").mkdir(parents=True, exist_ok=True)
    (home / "packs" / "inn.toml").write_text(PACK.format(hardness))


@pytest.mark.parametrize(
    "line", ["add keg", "load cellar", "add chair material=oak", "set table material=oak"]
)
@pytest.mark.parametrize("is_removed", [False, True])
def test_a_changed_pack_changes_no_number(home, line, is_removed):
    install(home, 3)
    table = Table("pf2e", "add table", "note one", line)
    before = table.state
    install(home, 12)
    if is_removed:
        (home / "packs" / "inn.toml").unlink()
    table.run("reload", "amend 2 note two", f"amend 1 {line}")
    assert table.state == before


def test_a_later_line_is_respelt_so_that_correcting_it_keeps_its_target():
    table = Table("pf2e", "add creature as Orc hp=30", 'add creature as "Orc Chief" hp=30', "hit orc:s 12")
    table.run("amend 3 add creature as Goblin hp=30")
    command, _ = next(standing_commands(table.session.store.log))
    assert command.line == 'hit "Goblin":s 12'


def test_a_star_keeps_the_things_that_it_meant():
    table = Table(
        "pf2e", "add creature x2 as Orc hp=30", "hit orc* 5", "amend 2 add creature x3 as Orc hp=30"
    )
    assert [table[f"Orc {n}"]["hp"] for n in (1, 2, 3)] == [25, 25, 30]
    assert "would not be in the scene" in table.refused("amend 2 add creature as Orc hp=30")


def test_copies_keep_their_identity_when_they_gain_gear():
    table = Table(
        "pf2e", "add hazard x2 as Trap hp=40", "hit trap2 20", "amend 2 add spinning-blade-pillar x2 as Trap"
    )
    assert [table[name]["hp"] for name in ("Trap 1", "Trap 1.Panel", "Trap 2")] == [48, 20, 40]


def test_gear_stays_with_its_owner_when_another_owner_is_left_out():
    table = Table("pf2e", "add creature x2 as Orc", "add steel-shield on orc*", "hit orc2.shield 9")
    table.run("amend 2 add steel-shield on orc2")
    assert table["Orc 2.Steel Shield"]["hp"] == 16


def test_a_scene_is_followed_by_what_it_is_and_not_by_its_name():
    table = Table("pf2e", "scene new cript", "scene main", "scene cript", "amend 3 scene new vault")
    assert table.state["scene"] == "vault"


def test_a_delay_never_moves_to_someone_else():
    table = Table("pf2e", "add creature x2 as Orc", "init orc1 15", "init orc2 10", "next", "delay")
    assert "would apply to Orc 2 instead" in table.refused("amend 3 init orc2 20")


def test_dice_are_kept_when_the_name_and_the_dc_behind_them_change():
    table = Table(
        "pf2e",
        "add creature as Ilsa hp=30 pc",
        "init ilsa 10",
        "cond ilsa dying 1",
        "persist ilsa 1d6 fire",
        "next roll=15",
        "next roll=6,16",
    )
    before = table["Ilsa"]
    table.run("amend 6 add creature as Ilse hp=30 pc")
    assert table["Ilse"] == before | {"name": "Ilse"}
    assert "d20 [15] against DC 12" in table.run("amend 4 cond ilse dying 2")


def test_dice_that_a_correction_left_unused_come_back_with_the_next():
    table = Table("pf2e", "add creature as Orc hp=90 ac=10", "attack orc +5 8d8 roll=9,1,2,3,4,5,6,7,8")
    table.run("amend 2 add creature as Orc hp=90 ac=20")
    assert table["Orc"]["hp"] == 90
    table.run("amend 2 add creature as Orc hp=90 ac=10")
    assert table["Orc"]["hp"] == 54


def test_a_die_that_no_longer_fits_is_refused_unless_overruled():
    table = Table("tls", "add creature as Kip def=4 vit=5", "add shield on kip supply=d8", "hit kip 4 roll=7")
    assert "would need d6 where it rolled d8 [7]" in table.refused("amend 2 add shield on kip supply=d6")
    assert "supply roll d6" in table.run("amend 2 add shield on kip supply=d6 anyway")


def test_a_late_block_survives_a_correction_of_its_bearers_name():
    table = Table(
        "pf2e", "add creature as Ilsa hp=30", "add steel-shield on ilsa", "hit ilsa 12", "block ilsa"
    )
    table.run("amend 3 add creature as Nix hp=30")
    assert (table["Nix"]["hp"], table["Nix.Steel Shield"]["hp"]) == (23, 13)


@pytest.mark.parametrize("line", ["undo", "rewind 1", "show", "roll 1d6", "reload"])
def test_only_an_action_can_stand_in_for_one(line):
    assert Table("pf2e", "add chair", "hit chair 5").refused(f"amend 1 {line}")
