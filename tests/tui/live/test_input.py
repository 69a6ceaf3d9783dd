"""Whatever bytes arrive, nothing is misread and nothing harmful is sent back."""

import pytest

from tests.support.disks import hp_of, log_of, saved, state_of
from tests.support.pty import CTRL_C, DOWN, ENTER, ESCAPE


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_invalid_utf8_is_ignored(play):
    play().type(b"\xff\xfe1\xc32\xe9\x80\r").shows("9000 → 8988")


def test_markup_in_names_is_plain_text_now_and_at_the_next_start(play, start):
    gm = play().type(f':add wood as "Orc [Elite]"{ENTER}:rename door "Door [/]"{ENTER}')
    for screen in (gm, start("play", "friday"), start("watch", "friday")):
        screen.shows("Orc [Elite]", "Door [/]")
    gm.type(f":hit [/b] 3{ENTER}").shows("✗", "[/b]")


@pytest.mark.parametrize("wrap", [str, pasted], ids=["typed", "pasted"])
def test_control_codes_never_reach_the_session_or_the_terminal(play, wrap):
    gm = play().type(":rename door " + wrap("Ga\x1b[31m\x07\x00\u009d\u202ete") + ENTER).shows("is now Gate.")
    assert [thing["name"] for thing in state_of("friday")["things"]] == ["Gate"]
    assert not any(code.encode() in gm.raw for code in ("\x07", "\x00", "\u009d", "\u202e", "\x1b[31mte"))


def test_a_paste_never_runs_a_key(play):
    gm = play()
    before = log_of("friday")
    for opener in ("", "1", "a", "m", "/", "?", "l", "e", "g", "f", "d"):
        gm.type(opener + pasted("u\rq\n12\r\x03\x1b[Bn") + CTRL_C + CTRL_C)
    gm.type(pasted("hit door 7\n")).shows("› hit door 7")
    assert log_of("friday") == before
    gm.type(ENTER).shows("9000 → 8993")


@pytest.mark.parametrize("cancel", [ESCAPE, CTRL_C], ids=["escape", "ctrl+c"])
def test_a_line_is_cancelled_and_nothing_quits(play, cancel):
    gm = play().type("77").shows("› hit 77").type(cancel).lacks("› hit 77")
    gm.type(f"88{cancel}{ENTER}{cancel * 3}5{ENTER}").shows("9000 → 8995")


def test_an_arrow_split_by_a_slow_link_is_still_an_arrow(play):
    saved("friday", "add object as Gate hardness=0 hp=50")
    gm = play().type(" ").shows("1 marked").type(ESCAPE).lacks("1 marked")
    gm.type("[").type("B").shows("1 marked", "─ Gate ─")
    gm.type("12").shows("› hit 12").type(ESCAPE).lacks("› hit 12")
    gm.type("[D").shows("› hit 12").type(f"0{ENTER}").shows("9000 → 8898")


def test_the_twins_of_tab_enter_and_backspace_work_and_other_chords_do_nothing(play):
    chords = "\x02\x11\x13\x1a\x1c\x04\x10\x1b[13;5u\x1b[1;3C\x1b[[A\x1b[I\x1b[O"
    play().type(f"{chords}:hit do\x0919\x082\x0a").shows("9000 → 8988")


def test_the_mouse_selects_and_its_reports_are_never_keys(play):
    saved("friday", "add object as Gate hardness=0 hp=50")
    gm = play().type("\x1b[<0;10;4M\x1b[<0;10;4m").shows("─ Gate ─")
    gm.type(b"\x1b[M \xe9u\x1b[M#\xe9u").type(f"3{ENTER}").shows("50 → 47")


def test_settings_change_the_keys_and_the_theme(play, home):
    (home / "settings.toml").write_text('theme = "light"\n[keys]\nundo = "z"\nnext = "A"\n')
    gm = play().shows("z undo", "'A' is reserved")
    assert gm.screen.buffer[3][3].bg == "ffffff"
    gm.type(f"5{ENTER}6{ENTER}uz{DOWN}q")
    assert (gm.exit_status(), hp_of("friday")) == (0, 8995)
