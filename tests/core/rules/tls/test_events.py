from random import Random

import pytest

from dented.core.dice.roller import NeedsRoll, RollPolicy
from dented.core.history.steps import Target
from tests.support.playing import Table
from tests.support.scripts import CAST


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("set door state=full", "Door: state stays full."),
        ("hit door 30", "Door: 30 damage. VIT 3 → 1, DEF 14 → 12. DAMAGED"),
        ("hit ilse 21 burn roll=3", "Ilse: 21 burn, halved by resistance = 10. VIT 4 → 3, DEF 10 → 10.\nIlse's Shield: supply roll d8 [3], drops to d6."),
        ("attack door 14 1", "Attack 14 against Door, target 4: hit by 10 or more, which earns one more damage die.\nDoor: 1 damage. DEF 14 → 13."),
    ],
)  # fmt: skip
def test_the_log_explains_the_sum(line, text):
    assert Table("tls", *CAST["tls"]).run(line) == text


FIGHT = (
    "add creature as Moss def=6 vit=4 atk=2 fort=1 init_bonus=1 pc",
    "add ranged-weapon as Pistol on moss supply=d6 deals=burn damage=1",
    "add creature as Guard def=5 vit=2 atk=1",
    "add furniture as Crate cover=full",
    "cover guard crate",
)


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["hit crate 28"], "Guard: partial cover behind Crate."),
        (["break crate"], "Guard: exposed, as Crate gives no cover."),
        (["remove crate"], "Guard: exposed."),
        (["break crate", "repair crate"], "Guard: full cover behind Crate."),
        (["strike moss.pistol guard cover=partial roll=5,5,1,1,2,4"], "Moss's Pistol: 12 (2d6 [5,5]+2) against Guard, defense 10 (2d6 [1,1]+5 DEF +3 cover): hit.\nGuard: 5 burn (d8 [2]+3)."),
        (["init moss 5", "next"], "Round 1: Moss's turn. 4 AP."),
        (["cond moss fatigued,confused", "init moss 5", "next"], "Moss's turn. 1 AP of 4 (fatigued, confused)."),
        (["hit guard 10"], "Guard is dying: roll its FORT check against 3."),
        (["hit guard 10", "init guard 5", "next"], "Guard is dying: roll its FORT check against 4."),
        (["cond moss bleeding", "init moss 5", "next", "end"], "Moss is still in danger: bleeding 1."),
        (["cond moss shaken roll=1"], "Moss: max DEF 6 → 4."),
        (["roll +2 roll=6,1,3"], "2d6 [6!,1,3]+2 = 12"),
        (["roll 2d6!-1 roll=6,1,3"], "2d6 [6!,1,3]-1 = 9"),
        (["check moss fort target=8 roll=3,4"], "FORT check 8 (2d6 [3,4]+1) against 8: success"),
        (["cond moss shaken", "check moss +2 target=8 dis=minor roll=4,5"], "check 7 (2d6 [4,5]+2 -3 disadvantage -1 shaken) against 8: failure"),
    ],
)  # fmt: skip
def test_the_log_follows_a_fight(lines, text):
    assert text in Table("tls", *FIGHT).run(*lines)


@pytest.mark.parametrize(
    ("lines", "purposes"),
    [
        (["strike moss.pistol crate"], ["attack", "damage", "supply"]),
        (["strike guard moss"], ["defense"]),
        (["use pistol"], ["supply"]),
        (["check moss fort"], ["fort"]),
        (["init moss"], ["initiative"]),
        (["hit moss 24"], ["fort"]),
        (["wound moss minor fracture"], ["duration"]),
        (["wound moss minor", "dress moss"], ["days"]),
        (["cond moss bleeding,asphyxiating", "init moss 5", "next", "next"], ["blood", "fort"]),
        (["cond guard shaken,bleeding", "init guard 5", "next", "next"], []),
    ],
)
def test_a_player_is_asked_for_each_of_its_own_rolls(lines, purposes):
    table = Table("tls", *FIGHT, *lines[:-1])
    answers = []
    while True:
        try:
            table.session.run(lines[-1], policy=RollPolicy(Random(1), "pc", list(answers)))
            break
        except NeedsRoll as need:
            answers.append((need.throw, 20 if need.throw.purpose == "defense" else 4))
    assert [throw.purpose for throw, _ in answers] == purposes


def test_untyped_damage_to_the_selection_is_what_the_actor_deals():
    table = Table("tls", *FIGHT, "set guard weak=burn", "init moss 5", "next")
    table.session.run("hit 2", [Target(table.things[2].id)])
    assert table["Guard"]["def"] == 1


@pytest.mark.parametrize(("face", "result"), [(20, "FAILS"), (21, "works")])
def test_damaged_equipment_fails_one_time_in_five(face, result):
    assert result in Table("tls", *CAST["tls"], "set idol state=damaged").run(f"use idol roll={face}")
