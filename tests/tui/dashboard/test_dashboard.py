"""The dashboard as a whole, by keys and without a terminal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from dented.core.rules.games import game_ids
from tests.support.dashboard import ILSE, HeadlessDashboard, keys_of
from tests.support.scripts import CAST

KEYS = [*"0123456789abcdefghijklmnoprstuvwUR:/? ,.*=+x門", "enter", "enter", "enter", "escape", "tab", "shift+tab",
        "up", "down", "left", "backspace", "pageup", "pagedown", "home", "end", "ctrl+w"]  # fmt: skip


@pytest.mark.parametrize(
    ("before", "keys", "count", "name", "hp"),
    [
        ((), "12<enter>", 3, "Ilse", 28),
        ((), "b12<enter>", 4, "Shield", 13),
        (("hit ilse 12",), "b<enter>", 2, "Ilse", 33),
        (("hit ilse 12",), "u", 1, "Ilse", 40),
        (("hit ilse 12", "undo"), "U", 1, "Ilse", 28),
        ((), "achair x3<enter>", 10, "Chair 3", 12),
    ],
)
def test_the_key_counts_of_the_design(before, keys, count, name, hp):
    assert len(keys_of(keys)) == count
    assert HeadlessDashboard("pf2e", *ILSE, *before).type(keys)[name]["hp"] == hp


def test_an_empty_session_says_what_to_press_and_that_works():
    dashboard = HeadlessDashboard("pf2e")
    assert "try door, then Enter" in dashboard.text
    assert dashboard.type("adoor<enter>12<enter>")["Wood Door"]["hp"] == 38


@given(
    st.sampled_from(game_ids()),
    st.booleans(),
    st.sampled_from([(80, 24), (50, 20), (160, 50), (20, 8), (100, 30)]),
    st.lists(st.sampled_from(KEYS) | st.sampled_from(["enter", "escape"]), min_size=40, max_size=80),
)
@settings(max_examples=120)
def test_any_keys_leave_a_whole_screen(rules, peopled, size, keys):
    lines = CAST[rules] if peopled else ()
    dashboard = HeadlessDashboard(rules, *lines, size=size)
    for key in keys:
        dashboard.press(key)
        assert {cell_len(line) for line in dashboard.text.splitlines()} == {size[0]}


def test_only_a_real_state_is_coloured_as_one():
    dashboard = HeadlessDashboard("pf2e", "add chair", "note DEAD END, KEEP UP", "break chair")
    spans = [span for line in dashboard.frame()["bottom"].lines for span in line]
    assert [text for text, role in spans if role.endswith("bold")] == ["BROKEN"]
