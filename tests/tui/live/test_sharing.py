"""Several dashboards, scripts and viewers on one session."""

import subprocess
from contextlib import closing

import pytest

from tests.support.dashboard import HeadlessDashboard
from tests.support.disks import DOOR, Saved, hp_of, log_of, saved
from tests.support.playing import DENTED
from tests.support.pty import DOWN, ENTER

GATE = "add object as Gate hardness=0 hp=50"
ILSE = ("add creature as Ilse hp=90 pc", "add steel-shield on ilse", "hit ilse 5", "undo", "hit ilse 1d4+8")


def test_two_dashboards_and_four_scripts_lose_no_action(play):
    dashboards = [play(), play()]
    command = [DENTED, "do", "friday", *["hit door 1"] * 150]
    scripts = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    dashboards[0].lacks("9000/9000")
    for _ in range(50):
        for dashboard in dashboards:
            dashboard.type(f"2{ENTER}").pump(0.002)
    assert [script.wait(120) for script in scripts] == [0] * 4
    for dashboard in dashboards:
        dashboard.shows("8200/9000")
    assert (hp_of("friday"), len(log_of("friday"))) == (8200, 701)


def test_a_half_typed_line_keeps_its_text_and_its_target(play):
    saved("friday", GATE)
    gm = play().type(f"{DOWN}1").shows("› hit 1")
    saved("friday", "add creature as Orc hp=9", "init orc 20", "hit gate 10", "rename gate Portal")
    gm.shows("Orc", "Portal", "40/50", "› hit 1").type(f"2{ENTER}").shows("40 → 28", "28/50")
    assert (hp_of("friday"), hp_of("friday", "Orc")) == (9000, 9)


@pytest.mark.parametrize("lines", [["remove gate"], ["undo", GATE], ["scene new crypt", GATE]])
def test_a_line_whose_target_has_gone_is_refused(play, lines):
    saved("friday", GATE)
    gm = play().type(f"{DOWN}12").shows("› hit 12")
    saved("friday", *lines, "note moved on")
    before = log_of("friday")
    gm.shows("moved on").type(f"{ENTER}\x03:note after{ENTER}").shows("Note: after")
    assert log_of("friday")[:-1] == before


@pytest.mark.parametrize("keys", ["u", "U", ":reroll 2<enter>", "b<enter>", "f<enter><enter>"])
@pytest.mark.parametrize("noticed", [False, True], ids=["unnoticed", "noticed but not yet drawn"])
def test_going_back_is_refused_if_another_writer_acted_since_the_screen_was_drawn(keys, noticed):
    with closing(Saved("friday", DOOR, *ILSE)) as other, closing(Saved("friday")) as own:
        dashboard = HeadlessDashboard("pf2e", store=own.store)
        dashboard.frame()
        other.run("hit ilse 1d4+6", "hit door 1", "undo")
        if noticed:
            dashboard.state.session.refresh()
            dashboard.state.objects.sync()
        before = log_of("friday")
        assert "Someone else has just acted" in dashboard.type(keys).text
        assert log_of("friday") == before
        dashboard.type("<escape>" + keys)
        assert log_of("friday") != before


def test_a_late_block_that_was_open_while_another_writer_acted_is_refused(play):
    saved("friday", *ILSE)
    gm = play().type("b").shows("› block")
    saved("friday", "hit ilse 33")
    before = log_of("friday")
    gm.shows("33").type(ENTER).shows("Someone else has just acted")
    assert log_of("friday") == before
