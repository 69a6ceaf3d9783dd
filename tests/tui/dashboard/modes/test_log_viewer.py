"""Reading the whole log."""

import re

from tests.support.dashboard import HeadlessDashboard


def test_the_log_is_searched_and_scrolled_back_to_its_start():
    dashboard = HeadlessDashboard(
        "pf2e", 'add wood as "Ärmoire"', *[f"note number {n}" for n in range(200)], "undo"
    ).type("l")
    assert "(undone) Note: number 199" in dashboard.text and "Added" not in dashboard.text
    assert "Added Ärmoire" in dashboard.type("<home>").text
    assert "number 20" in dashboard.type("<pagedown>").text and "Added" not in dashboard.text
    assert "Added Ärmoire" in dashboard.type("<end>" + "<pageup>" * 14).text
    assert "Added Ärmoire" in dashboard.type("ärm").text and "number" not in dashboard.text


def test_a_stray_key_after_an_undo_loses_nothing():
    dashboard = HeadlessDashboard("pf2e", "add creature as Orc hp=30", "init orc 10", "next").type(
        "9<enter>un"
    )
    assert "'rewind 4'" in dashboard.type("U").text and "Ctrl+R" in dashboard.text
    assert "just after action 4" in dashboard.type("l<up>").text
    assert dashboard.type("<ctrl+r>")["Orc"]["hp"] == 21
    assert dashboard.type("u")["Orc"]["hp"] == 30


def test_the_arrows_reach_every_action_of_a_long_log():
    lines = ("add creature x30 as Rat hp=99", *["hit rat* 1"] * 2, *["hit rat1 1"] * 30)
    dashboard = HeadlessDashboard("pf2e", *lines).type("l")
    chosen = [int(re.search(r"after action (\d+)", dashboard.type("<up>").text)[1]) for _ in range(100)]
    assert sorted(set(chosen), reverse=True) == list(dict.fromkeys(chosen)) == list(range(32, 0, -1))


def test_a_search_can_be_rewound_to():
    dashboard = HeadlessDashboard("pf2e", "add chair", "note ambush", "hit chair 9", "hit chair 5")
    assert dashboard.type("lambush<ctrl+r>")["Chair"]["hp"] == 12


def test_a_search_of_a_long_log_goes_on_between_frames_and_a_key_waits_for_it(monkeypatch):
    monkeypatch.setattr("dented.tui.dashboard.log_search._STRETCH", 2)
    lines = ("add wood-door hp=900", "note the first clue", *["hit door 11"] * 60)
    dashboard = HeadlessDashboard("pf2e", *lines).type("lclue")
    assert "Searching" in dashboard.text
    assert any("the first clue" in dashboard.text for _ in range(60))
    assert HeadlessDashboard("pf2e", *lines).type("lclue<ctrl+r>")["Wood Door"]["hp"] == 900
