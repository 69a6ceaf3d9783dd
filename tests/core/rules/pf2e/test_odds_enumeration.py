"""Pathfinder's odds against brute force: every face of every die, through real attacks and hits."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

from tests.support.playing import Table


def attack(bonus, damage, *, ac, hit=(), crit=None, miss=()):
    """Every way that an attack can fall, as its chance and its command.

    `hit`, `crit` and `miss` are the sides of the dice that each result rolls, in order. `ac` is what the rules
    make of the target's. A wrong one shows: surplus faces are refused, and missing ones are rolled at random.
    """
    for natural in range(1, 21):
        margin = natural + bonus - ac
        degree = (margin > -10) + (margin >= 0) + (margin >= 10) + (natural == 20) - (natural == 1)
        sides = ((), miss, hit, crit or hit)[min(max(degree, 0), 3)]
        for chance, faces in throws(sides):
            yield chance / 20, f"attack x {bonus:+} {damage} roll={called(natural, *faces)}"


def hit(damage, sides):
    for chance, faces in throws(sides):
        yield chance, f"hit x {damage} roll={called(*faces)}"


def throws(sides):
    for faces in product(*(range(1, n + 1) for n in sides)):
        yield Fraction(1, prod(sides)), faces


def called(*faces):
    return ",".join(map(str, faces))


def enumerated(table, ways, tries):
    """The chance that X is at 0 HP after each try. Each state of X is played out once."""
    ways = list(ways)
    assert sum(chance for chance, _ in ways) == 1
    known = {}

    def within(left):
        thing = table["X"]
        if thing["hp"] == 0:
            return 1
        if not left:
            return 0
        key = (repr(thing), left)
        if key not in known:
            known[key] = 0
            for chance, command in ways:
                table.run(command)
                known[key] += chance * within(left - 1)
                table.run("undo")
        return known[key]

    return [float(within(n)) for n in range(1, tries + 1)]


def check(cast, question, ways, tries):
    table = Table("pf2e", *cast)
    exact = table.reply(f"odds x {question}")["odds"].break_by[:tries]
    assert exact == pytest.approx(enumerated(table, ways, tries), abs=1e-12)
    assert 0 < exact[-1] < 1


@pytest.mark.parametrize(
    ("keys", "damage", "dice", "tries"),
    [
        pytest.param("hp=7", "1d2 p deadly=d6", {"hit": (2,), "crit": (2, 6)}, 2, id="deadly"),
        pytest.param("hp=12", "1d2 p deadly=2d6", {"hit": (2,), "crit": (2, 6, 6)}, 1, id="two deadly dice"),
        pytest.param("hp=6 immune=crit", "1d2 p deadly=d6", {"hit": (2,), "crit": (2, 6)}, 2, id="deadly, immune to crits"),
        pytest.param('hp=7 resist="critical hits 5"', "1d2 p deadly=d6", {"hit": (2,), "crit": (2, 6)}, 1, id="deadly, resists crits"),
        pytest.param("hp=15", "1d4+1 p fatal=d6", {"hit": (4,), "crit": (6, 6)}, 1, id="fatal"),
        pytest.param("hp=15 resist=fire:2", "1d4 p 1d2 fire fatal=d6", {"hit": (4, 2), "crit": (6, 2, 6)}, 1, id="fatal, two amounts"),
        pytest.param("hp=8 immune=crit", "1d4 p fatal=d6", {"hit": (4,), "crit": (6, 6)}, 1, id="fatal, immune to crits"),
        pytest.param("hp=3", "1d2 fire 1 splash", {"hit": (2,)}, 3, id="splash"),
        pytest.param("hp=6 weak=splash:2", "1d2 fire 1 splash", {"hit": (2,)}, 2, id="weak to splash"),
        pytest.param("hp=4", "2 acid 1d2 splash", {"hit": (2,), "miss": (2,)}, 2, id="rolled splash"),
        pytest.param("hp=3", "1d4-3 b", {"hit": (4,)}, 3, id="at least 1"),
        pytest.param('hp=5 resist="physical 2 (except silver)"', "1d3 s silver", {"hit": (3,)}, 2, id="an exception"),
        pytest.param('hp=5 resist="physical 2 (except silver)"', "1d3 s cold iron", {"hit": (3,)}, 2, id="no exception"),
        pytest.param('hp=4 resist="all damage 1 (except force; double vs. non-magical)"', "1d3 s 1 force nonmagical", {"hit": (3,)}, 2, id="doubled"),
    ],
)  # fmt: skip
def test_an_attacks_odds_match_enumeration(keys, damage, dice, tries):
    cast = [f"add creature as X ac=16 {keys}"]
    check(cast, f"{damage} attack=+4", attack(4, damage, ac=16, **dice), tries)


@pytest.mark.parametrize(
    ("keys", "damage", "sides", "tries"),
    [
        ("hp=4", "1d6-4", (6,), 3),
        ("hp=7", "1d6-4 crit", (6,), 3),
        ("hp=5", "1d4-2 s 1d4-2 fire", (4, 4), 2),
        ("hp=8", "1d2 p crit deadly=d6", (2, 6), 1),
        ("hp=12", "1d4 p crit fatal=d6", (6, 6), 1),
        ('hp=9 weak="holy 2" resist="all damage 3 (except ghost touch)"', "1d4 s holy ghost touch", (4,), 2),
        ('hp=6 resist="precision 2"', "1d2 p 1d4 precision", (2, 4), 2),
    ],
)
def test_a_hits_odds_match_enumeration(keys, damage, sides, tries):
    check([f"add creature as X {keys}"], damage, hit(damage, sides), tries)


@pytest.mark.parametrize(
    ("conditions", "ac"),
    [
        (["frightened 2"], 14),
        (["frightened 1", "clumsy 3", "prone", "grabbed"], 11),
        (["protection", "sickened 2", 'covered mod="+2 circumstance ac"', "off-guard"], 15),
    ],
)
def test_conditions_change_the_ac_that_odds_use(conditions, ac):
    cast = ["add creature as X hp=4 ac=16", *(f"cond x {condition}" for condition in conditions)]
    check(cast, "1d2+1 attack=+4", attack(4, "1d2+1", ac=ac, hit=(2,)), 2)


def test_a_sleeper_wakes_between_tries():
    cast = ["add creature as X hp=7 ac=16", "cond x unconscious"]
    check(cast, "3 attack=+4", attack(4, "3", ac=10), 3)


@pytest.mark.parametrize("keys", ["hp=9", "hp=9 immune=crit", "hp=8 temp_hp=2"])
def test_a_constructs_armor_breaks_between_tries(keys):
    cast = [f"add creature as X construct hardness=2 ac=18 broken_ac=12 {keys}"]
    check(cast, "5 attack=+9", attack(9, "5", ac=18), 3)
