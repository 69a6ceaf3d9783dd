"""Slips that a hurried GM makes, each in a real pty."""

import pytest

from tests.support.disks import hp_of, log_of, saved, state_of
from tests.support.pty import CTRL_C, DOWN, ENTER, ESCAPE

FIGHT = (
    "add creature as Ezren hp=40 pc",
    "add chain-mail on ezren",
    "add creature as Orc hp=30",
    "add creature as Rat hp=20",
    "hit ezren 10",
)


@pytest.fixture
def gm(start):
    saved("friday", *FIGHT)
    return start("play", "friday").shows("Ezren", "? help")


@pytest.mark.parametrize("times", [1, 2])
def test_typing_undo_with_no_line_open_says_what_was_set_aside(start, times):
    saved("friday", *FIGHT[:-1], "init ezren 9", "init orc 5", "next", "hit ezren 10")
    gm = start("play", "friday").shows("Ezren")
    gm.type(f"undo{ENTER}" * (times - 1) + "undo").shows("set aside: Ezren: 10", "Ctrl+R brings it back")
    gm.type("\x12").shows("Rewound", "Ezren's turn").lacks("set aside")
    assert hp_of("friday", "Ezren") == 30


def test_a_plus_mends_and_a_minus_hits(gm):
    gm.type(f"+5{ENTER}").shows("30 → 35").type(f"-5{ENTER}").shows("35 → 30")
    gm.type(f"/ezren.armor{ENTER}20{ENTER}+4{ENTER}").shows("25 → 29")
    gm.type(f":hit orc -5{ENTER}").shows("cannot be negative")


def test_a_sign_in_set_or_cond_is_a_change(gm):
    gm.type(f":set ezren hp=+5{ENTER}:cond ezren sickened{ENTER}:cond ezren sickened +1{ENTER}")
    gm.shows("hp 30 → 35", "sickened 2")


def test_a_jump_that_finds_nothing_stays_open(gm):
    before = log_of("friday")
    gm.type(f"{DOWN}/ezrn{ENTER}").shows("Did you mean Ezren?").type(f"8{ENTER}").shows("Jump to › ezrn8")
    assert log_of("friday") == before


@pytest.mark.parametrize(
    ("target", "title"),
    [
        ("ezren.armor", "Ezren's Chain Mail"),
        ("foes", "Orc"),
        ("ra*", "Rat"),
        ("rat,orc", "Rat"),
        ('"Rat"', "Rat"),
    ],
)
def test_a_jump_takes_every_form_of_target(gm, target, title):
    gm.type(f"/{target}{ENTER}").shows(f"─ {title} ─").lacks("Jump to")


def test_a_forgotten_mark_is_loud_even_out_of_view(start):
    saved("friday", "add object as Gate hp=9", "add object x40 as Crate hp=9")
    gm = start("play", "friday").shows("Gate").type(f" /crate40{ENTER}")
    gm.shows("1 marked out of view", "1 marked  Gate.").type("3").shows("1 marked  › hit 3", "Gate: 3")


def test_what_was_added_takes_the_next_hit(gm):
    gm.type(f"asword on ezren{ENTER}8{ENTER}").shows("Ezren's Sword: 8")
    assert hp_of("friday", "Ezren") == 30


def test_a_second_enter_skips_nobody_and_round_1_names_whom_tab_did(gm):
    gm.type(f"i12{ENTER}{ENTER}7{ENTER}\tn").shows("Left out, with no initiative: Rat.")
    things = state_of("friday")["things"]
    assert {each["name"]: each["initiative"] for each in things if not each["owner"]} == {
        "Ezren": 12,
        "Orc": 7,
        "Rat": None,
    }


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("\x1bb1", "hit orc 12"),
        ("\x1b[1;3D1", "hit orc 12"),
        ("\x1b\x1b[D1", "hit orc 12"),
        ("\x1b\x7f7", "hit orc 7"),
        ("\x1bb\x1bb\x1bf,rat", "hit orc,rat 2"),
        ("\x1bb\x1bb\x1bdrat", "hit rat 2"),
        ("\x1b[99~\x1b]11;rgb:1/2/3\x075", "hit orc 25"),
    ],
)
def test_alt_keys_edit_by_word_and_unknown_sequences_do_nothing(gm, keys, line):
    gm.type(":hit orc 2").shows("› hit orc 2").type(keys).shows(f"› {line}")


def test_an_escape_and_a_hotkey_that_arrive_together_still_do_both(gm):
    gm.type(f" {ESCAPE}d").shows("Esc close").type(f"{CTRL_C}77{ESCAPE}f{ENTER}").shows("› amend 1")


def test_an_undo_typed_into_a_frozen_window_is_refused(start):
    saved("friday", *FIGHT)
    gm = start("play", "friday").answer_queries().shows("Ezren").type(DOWN).shows("─ Orc ─")
    saved("friday", "hit rat 3")
    with gm.frozen_after("20 → 17"):
        gm.type("uu")
    gm.shows("Someone else has just acted")
    assert hp_of("friday", "Rat") == 17
    gm.settled()
    gm.type("u").shows("Undid")
    assert hp_of("friday", "Rat") == 20


@pytest.mark.parametrize(("first", "second"), [("Бой", "Бои"), ("Rene", "René"), ("Zoë", "Zoe")])
def test_names_that_differ_by_a_mark_are_two_things(start, first, second):
    saved("friday", f"add creature as {first} hp=20", f"add creature as {second} hp=20")
    gm = start("play", "friday").shows(second)
    gm.type(f":hit {second.lower()} 3{ENTER}/{first}{ENTER}1{ENTER}").shows("20 → 17", "20 → 19")
    assert (hp_of("friday", first), hp_of("friday", second)) == (19, 17)


def test_accents_fold_only_in_latin_script(start):
    saved("friday", "add creature as Zoë hp=20", "add creature as Бой hp=20")
    gm = start("play", "friday").shows("Zoë")
    gm.type(f":hit zoe 3{ENTER}:hit бои 3{ENTER}").shows("20 → 17", "Nothing here is called")
