"""Odds against brute force: every face of every die, typed into a real session."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dented.core.dice import odds
from dented.core.events.base import plain
from dented.core.projections.odds_text import percent
from dented.core.projections.preview import preview
from tests.support.playing import Table

WHOLE = ("intact", "up", "full function", "damaged")


def enumerated(table, command, name, sides, tries):
    """The chance that `name` is no longer whole after each try."""
    found = Counter()

    def go(depth, chance):
        for faces in product(*(range(1, n + 1) for n in sides)):
            step = chance / len(list(product(*map(range, sides))))
            for count in range(len(faces), -1, -1):  # a miss takes fewer dice
                called = f" roll={','.join(map(str, faces[:count]))}" * bool(count)
                if not preview(table.session, command + called).refusal:
                    break
            table.run(command + called)
            if table[name]["state"] not in WHOLE:
                found[depth] += step
            elif depth < tries:
                go(depth + 1, step)
            table.run("undo")

    go(1, Fraction(1))
    return [float(sum(found[n] for n in range(1, last + 1))) for last in range(1, tries + 1)]


@pytest.mark.parametrize(
    ("rules", "cast", "question", "command", "sides", "tries"),
    [
        ("pf2e", ["add object as X hardness=3 hp=12"], "2d4", "hit x 2d4", (4, 4), 2),
        ("pf2e", ["add object as X hardness=2 hp=9 bt=none weak=fire:1 resist=all:1"], "1d3 s 1d2 fire", "hit x 1d3 s 1d2 fire", (3, 2), 3),
        ("pf2e", ["add object as X hardness=8 hp=14"], "1d4+1 crit adamantine razing=1", "hit x 1d4+1 crit adamantine razing=1", (4,), 3),
        ("pf2e", ["add hazard as X hardness=2 hp=10 ac=12 immune=crit"], "1d2+3 attack=+5", "attack x +5 1d2+3", (20, 2), 2),
        ("pf2e", ["add creature as X construct hp=9 temp_hp=1 ac=18 broken_ac=8"], "3 attack=+6", "attack x +6 3", (20,), 2),
        ("tls", ["add object as X def=3"], "1d6", "hit x 1d6", (6,), 3),
        ("tls", ["add object as X def=2 resist=burn:partial"], "2d3 burn", "hit x 2d3 burn", (3, 3), 3),
        ("tls", ["add creature as X def=1 vit=2", "add shield on x supply=d4 bonus=3"], "1d4", "hit x 1d4", (4, 4), 3),
        ("tls", ["add creature as X def=2 vit=2", "add barrier on x points=2"], "1d4", "hit x 1d4", (4,), 4),
        ("tls", ["add creature as X def=2 vit=2", "add armor on x resist=burn:partial"], "1d6 burn", "hit x 1d6 burn", (6,), 3),
        ("tls", ["add creature as X def=2 vit=3", "add barrier on x points=3"], "1d4 1 vit", "hit x 1d4 1 vit", (4,), 3),
        ("tls", ["add creature as X def=3 vit=4"], "1d3 1d2 vit", "hit x 1d3 1d2 vit", (3, 2), 2),
        ("tls", ["add object as X def=1"], "1d4-3", "hit x 1d4-3", (4,), 3),
    ],
)  # fmt: skip
def test_odds_match_enumeration(rules, cast, question, command, sides, tries):
    table = Table(rules, *cast)
    exact = table.reply(f"odds x {question}")["odds"].break_by[:tries]
    assert exact == pytest.approx(enumerated(table, command, "X", sides, tries), abs=1e-12)
    assert exact[-1] > 0


def exploding(dice, limit=60):
    """The chance of each total, by following every chain of sixes."""
    totals, waiting = Counter(), Counter({(0, dice): Fraction(1)})
    while waiting:
        (total, left), chance = min(waiting.items())
        del waiting[total, left]
        for face in range(1, 7) if left and total < limit else ():
            waiting[total + face, left - (face < 6)] += chance / 6
        totals[total] += chance * (not left)
    return totals


@pytest.mark.parametrize(
    ("option", "dice", "edge"), [("", 2, 0), ("adv=major", 3, 0), ("dis=major", 1, 0), ("dis=minor", 2, -3)]
)
def test_an_opposed_roll_with_exploding_sixes(option, dice, edge):
    table = Table("tls", "add creature as X def=3 vit=1")
    attack, defense = exploding(dice, 120), exploding(2, 120)
    expected = sum(p * q for a, p in attack.items() for d, q in defense.items() if a + 2 + edge > d + 3)
    answer = table.reply(f"odds x 3 attack=+2 {option}")["odds"]
    assert answer.break_by[0] == pytest.approx(float(expected), abs=1e-12)
    assert answer.mean_to_break == pytest.approx(float(1 / expected))


@pytest.mark.parametrize(
    ("setup", "option", "dice", "defense"),
    [
        ([], "vs=+2", 2, 4 + 2),
        ([], "surprise", 2, 0),
        ([], "cover=partial surprise", 2, 3),
        (["add furniture cover=partial", "cover x furniture"], "", 2, 4 + 3),
        (["add furniture cover=partial", "cover x furniture"], "cover=none", 2, 4),
        (["cond x shaken"], "", 2, 2 - 1),
        (["cond x immobilized"], "", 3, 0),
        (["cond x immobilized"], "dis=major", 2, 0),
    ],
)
def test_what_a_defender_adds_to_its_dice(setup, option, dice, defense):
    table = Table("tls", "add creature as X def=4 vit=1", *setup)
    rolls = product(exploding(dice, 120).items(), exploding(2, 120).items())
    expected = sum(p * q for (a, p), (d, q) in rolls if a + 2 > d + defense)
    assert table.reply(f"odds x 9 attack=+2 {option}")["odds"].break_by[0] == pytest.approx(float(expected))


def shots(sides, vit_for_each_die, tries):
    """The chance that DEF 6 and VIT 3 are gone by each shot at +1 against 8, from a d6 of ammunition."""
    damage = Counter()
    for total, chance in exploding(2, 120).items():
        dice = 0 if total + 1 <= 8 else 1 + (total + 1 >= 18)
        for faces in product(range(1, sides + 1), repeat=dice):
            damage[sum(faces) + 1 + 2 if dice else 0, dice * vit_for_each_die] += chance / sides**dice
    states, down, found = {(6, 3, 6): Fraction(1)}, 0, []
    for _ in range(tries):
        following = Counter()
        for ((defense, vit, die), p), ((amount, lost), q) in product(states.items(), damage.items()):
            for _ in range(amount):
                defense, vit = (defense - 1, vit) if defense > 1 else (6, vit - 1)
            for face in range(1, die + 1):
                if vit - lost <= 0:
                    down += p * q / die
                else:
                    following[defense, vit - lost, {6: 4, 4: 0}[die] if face <= 3 else die] += p * q / die
        states = following
        found.append(float(down))
    return found


@pytest.mark.parametrize(("size", "sides", "extra"), [("tiny", 4, 0), ("large", 8, 0), ("huge", 12, 1)])
def test_a_strike_until_its_weapon_is_empty(size, sides, extra):
    table = Table("tls", "add creature as X def=6 vit=3", f"add creature as Y def=1 vit=1 atk=1 size={size}")
    table.run("add ranged-weapon as Gun on y damage=2 supply=d6")
    reply = table.reply("odds x y.gun vs=8")
    assert reply["odds"].break_by[:5] == pytest.approx(shots(sides, extra, 5), abs=1e-12)
    assert reply["odds"].break_by[-1] < reply["odds"].ever < 1
    assert f"has a {percent(reply['odds'].ever)} chance" in reply["text"]


def test_a_damaged_complex_weapon_fails_one_try_in_five():
    table = Table("tls", "add object as X def=1", "add creature as Y def=1 vit=1 atk=9")
    table.run("add ranged-weapon as Gun on y complex", "set gun state=damaged")
    assert table.reply("odds x y.gun")["odds"].break_by[:2] == pytest.approx([0.8, 0.96])


def test_the_extra_damage_die_counts():
    table = Table("tls", "add object as X def=1 fragile target=2")
    by_ten = sum(chance for total, chance in exploding(2).items() if total >= 12)
    assert table.reply("odds x 1d1 attack=+0")["odds"].break_by[0] == pytest.approx(float(by_ten))
    assert round(by_ten, 3) == Fraction("0.213")


def test_a_shield_lasts_the_sum_of_its_dice_over_three():
    assert Table("tls", "add shield supply=d8")["Shield"]["expected_supply_rolls"] == pytest.approx(6)


def test_what_is_already_broken_takes_no_tries():
    assert Table("pf2e", "add chair", "break chair").reply("odds chair 1")["odds"] == odds.Odds(
        [1.0] * 10, 0.0
    )


@pytest.mark.parametrize("damage", ["1000d1000", "1d6"])
def test_odds_past_the_work_limit_are_refused(damage):
    assert "work limit" in Table("pf2e", "add object as X hp=1000000").refused(f"odds x {damage}")


def test_a_preview_with_dice_gives_a_range_and_the_chance_to_break():
    table = Table("pf2e", "add chair")
    shown = preview(table.session, "hit chair 1d12")
    assert plain(shown.lines[0]) == "Chair (12): low roll → 12, high roll → 3 BROKEN"
    assert odds.at_once(*shown.chances.values(), odds.Budget()) == pytest.approx(4 / 12)


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (1e-9, "<1%"), (0.472, "47%"), (0.9999, ">99%"), (1, "100%")]
)
def test_a_percentage_never_overstates(chance, text):
    assert percent(chance) == text
