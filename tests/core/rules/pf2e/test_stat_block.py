import pytest

from tests.support.dashboard import HeadlessDashboard
from tests.support.playing import Table, dented

PACK = """
[pack]
id = "fen"
rules = "pf2e"

[items.fen-drake]
kind = "creature"
level = 4
hp = 60
ac = 20
perception = 9
strikes = ["fangs +12 2d8+4 piercing rend='1d6 acid ignore=all' plus Grab", "tail +12 2d4 bludgeoning agile"]
abilities."Mire Breath" = { damage = "4d6 acid", save = "reflex", dc = 21, recharge = "1d4", text = "A 15-foot cone." }
abilities.Wallow = "It cannot be tracked through mud."

[conditions.mired]
helpless = true

[conditions.sunk]
implies = "mired"
"""
PARTY = (
    "add creature as Ilse hp=90 ac=18 level=4 pc",
    *("add half-plate on ilse", "add steel-shield on ilse", "add longsword on ilse"),
)
FIGHT = (*PARTY, "add fen-drake as Drake", "init drake 20", "init ilse 10", "next")


@pytest.fixture(autouse=True)
def installed(tmp_path):
    (tmp_path / "fen.toml").write_text(PACK, encoding="utf-8")
    done = dented("pack", "add", tmp_path / "fen.toml")
    assert done.returncode == 0, done.stderr


def test_a_strike_logs_both_sides_its_modifiers_and_its_riders():
    table = Table("pf2e", *FIGHT, "strike drake.tail ilse roll=1")
    assert table.run("strike drake ilse roll=11,1,2,3").splitlines() == [
        "Drake's fangs 18 (d20 [11]+7, with -5 multiple attacks) against Ilse, AC 18: hit.",
        "Ilse: 7 piercing (2d8 [1,2]+4). 90 → 83 HP.",
        "Ilse's Half Plate: 3 acid (d6 [3]) - 0 Hardness (of 9) = 3. 36 → 33 HP.",
        "Plus Grab.",
    ]


def test_a_pack_can_say_that_a_condition_stops_its_bearer_from_acting():
    table = Table("pf2e", *FIGHT, "cond drake sunk")
    assert "Drake is mired." in table.refused("use drake.breath ilse:f")
    table.run("use drake.breath ilse:f anyway roll=1,1,1,1,1")
    assert table["Ilse"]["hp"] == 90 - 4


def test_an_elite_is_listed_and_edited_as_it_shows_but_saved_without_the_adjustment():
    table = Table("pf2e", "add fen-drake as Drake elite")
    game = table.session.game
    assert game.display.listing(table.things[0]) == "HP 75 AC 22"
    assert "22 → 25" in table.run("set drake ac=25")
    (drake,) = table.things
    assert game.stats.editable(drake).items() >= {"ac": 25, "perception": 11, "fort": None}.items()
    assert game.stats.template(drake).items() >= {"ac": 23, "perception": 9, "adjust": "elite"}.items()


def test_a_breath_rolls_saves_then_damage_then_its_recharge():
    table = Table("pf2e", *FIGHT, "set ilse ref=10", "set drake elite")
    table.run("use drake.breath ilse roll=12,1,1,1,1,1")
    assert table["Ilse"]["hp"] == 90 - 8
    table.run("next", "next")
    assert "recharging" in table.refused("use drake.breath ilse")
    assert "Mire Breath has recharged" in table.run("next", "next")


def test_save_keeps_the_stat_block_and_its_adjustment():
    table = Table("pf2e", "add fen-drake elite as Drake", "save drake as kept", "add kept as Copy")
    assert table["Copy"] == table["Drake"] | {"name": "Copy"}
    assert (table["Copy"]["max_hp"], table["Copy"]["strikes"][0]["damage"]) == (75, "2d8+6 piercing")


def test_the_odds_of_a_shield_are_those_of_blocking_every_hit():
    table = Table("pf2e", *FIGHT, "set ilse.shield hp=12")
    first_try = table.reply("odds ilse.shield drake.tail")["odds"].break_by[0]
    # Against AC 20, 8 to 17 hit and 18 to 20 crit. Past Hardness 5, 7 damage breaks it.
    assert first_try == pytest.approx(10 / 20 * 3 / 16 + 3 / 20 * 13 / 16)


def test_the_odds_of_a_repair_agree_with_a_sum_by_hand():
    table = Table("pf2e", "add iron-door as Door", "set door hp=57")
    odds = table.reply("odds door repair=+3 rank=trained")["odds"]
    # 11 to 19 restore 10, and 20 restores 20. A botch cannot get past its Hardness.
    assert odds.break_by[:2] == pytest.approx([0.05, 0.05 + 0.45 * 0.5 + 0.5 * 0.05])
    assert odds.mean_to_break == pytest.approx(2 + 0.9 * 2)


def test_a_repair_that_can_destroy_its_thing_is_never_certain():
    table = Table("pf2e", "add chair", "set chair hp=2")
    odds = table.reply("odds chair repair=-5 rank=legendary")["odds"]
    assert odds.break_by[0] == pytest.approx(0.1)
    assert odds.break_by[-1] < 0.3
    assert 1 < odds.mean_to_break < 3


def test_x_strikes_the_selected_row_and_an_arrow_chooses_the_gear():
    dashboard = HeadlessDashboard("pf2e", *FIGHT, "set ilse ac=1").type("/ilse<enter>x")
    assert "→ gear" in dashboard.text
    dashboard.type("<right><right><right><enter>")
    assert (dashboard["Longsword"]["hp"] < 20, dashboard["Half Plate"]["hp"]) == (True, 36)


@pytest.mark.parametrize(("answer", "hp"), [("21", 85), ("cf", 70), ("31", 90)])
def test_a_player_is_asked_for_a_total_or_a_degree(answer, hp):
    dashboard = HeadlessDashboard("pf2e", *FIGHT).type(":hit ilse 10 fire dc=21<enter>")
    assert "Ilse's Reflex, DC 21" in dashboard.text
    assert "cannot roll" in dashboard.type("<enter>").text
    dashboard.type(f"{answer}<enter>:note x<enter>:amend 2 hit ilse 10 cold dc=21<enter>")
    assert dashboard["Ilse"]["hp"] == hp


def test_the_screen_has_the_threat_the_texts_and_initiative_for_all_foes():
    dashboard = HeadlessDashboard("pf2e", *PARTY, "add fen-drake x2 as Drake", size=(100, 40))
    assert "80 XP extreme" in dashboard.text
    dashboard.type("iR7<enter>")
    assert dashboard["Ilse"]["initiative"] == 7
    assert all(10 <= dashboard[name]["initiative"] <= 29 for name in ("Drake 1", "Drake 2"))
    text = dashboard.type("/drake1<enter>d").text
    assert "Mire Breath (4d6 acid, DC 21 basic Reflex)" in text
    assert "It cannot be tracked through mud." in text


def test_the_confused_can_use_an_action_but_not_a_reaction(tmp_path):
    reaction = 'abilities.Lash = { cost = "reaction", damage = "2d4 acid", save = "reflex", dc = 21 }\n'
    pack = PACK.replace('id = "fen"', 'id = "bog"').replace("abilities.Wallow", reaction + "abilities.Wallow")
    (tmp_path / "bog.toml").write_text(pack, encoding="utf-8")
    dented("pack", "add", tmp_path / "bog.toml")
    table = Table("pf2e", *PARTY, "add bog:fen-drake as Drake", "cond drake confused")
    assert "Drake is confused, and so has no reactions." in table.refused("use drake.lash ilse:f")
    table.run("use drake.breath ilse:f roll=1,1,1,1,1")
    assert table["Ilse"]["hp"] == 90 - 4
