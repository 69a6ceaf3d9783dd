"""The dashboard by keys, without a terminal."""

import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from dented.core.commands.engine import verbs
from dented.core.rules import game_ids
from dented.tui.settings import Settings
from dented.tui.terminal.app import DentedApp
from tests.support.dashboard import HeadlessDashboard, keys_of
from tests.support.scripts import CAST

ILSE = ("add creature as Ilse hp=40 pc", "add steel-shield as Shield on ilse")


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


def test_what_was_added_is_selected_or_its_owner():
    dashboard = HeadlessDashboard("pf2e", *ILSE).type("achair<enter>")
    assert dashboard.state.objects.selected.name == "Chair"
    assert dashboard.type("abuckler on ilse<enter>").state.objects.selected.name == "Ilse"


def test_the_catalogue_shows_numbers_and_source_and_never_guesses():
    dashboard = HeadlessDashboard("pf2e").type("aston")
    assert all(text in dashboard.text for text in ("Stone Door", "14/56/28", "pf2e", "Pathfinder 2e"))
    assert "Unknown entry" in dashboard.type("<ctrl+u>add chiar<enter>").text
    assert dashboard.type("<tab><enter>")["Chair"]


def test_an_entry_chosen_with_the_arrows_stays_chosen_as_keys_are_typed():
    assert HeadlessDashboard("pf2e").type("adoor<down> hp=9 pc<enter>")["Stone Door"]["hp"] == 9


def test_the_preview_names_its_target_and_changes_nothing():
    dashboard = HeadlessDashboard("pf2e", "add masonry-wall").type("20")
    assert "Masonry Wall: 20 - 14 Hardness = 6. 56 → 50 HP." in dashboard.text
    assert "tools and time" in dashboard.text
    assert dashboard.type("<escape><enter>")["Masonry Wall"]["hp"] == 56


def test_a_refused_line_stays_for_editing():
    dashboard = HeadlessDashboard("pf2e", *ILSE).type("b12 fire<enter>")
    assert "block 12 fire" in dashboard.text and "anyway" in dashboard.text
    assert dashboard.type(" anyway<enter>")["Ilse"]["hp"] == 33


def test_a_line_runs_as_it_is_shown_when_one_ending_mends_it():
    assert HeadlessDashboard("pf2e", *ILSE).type("cfri<enter>")["Ilse"]["conditions"] == {"frightened": 1}
    assert (
        HeadlessDashboard("tls", "add creature as Marine def=3 vit=3").type("wmaj<enter>")["Marine"][
            "wounds"
        ]["major"]
        == 1
    )


def test_a_preview_with_dice_still_tells_what_is_certain():
    assert "a wound is pending" in HeadlessDashboard("tls", *SHIELDED).type("9").text


def test_a_late_block_offers_the_victims_shield_then_the_others():
    lines = (*ILSE, "add creature as Nix hp=30 pc", "add buckler on nix", "hit nix 8")
    assert HeadlessDashboard("pf2e", *lines).type("b<enter>")["Buckler"]["hp"] == 1
    dashboard = HeadlessDashboard("pf2e", *lines).type("b<tab><enter>")
    assert (dashboard["Nix"]["hp"], dashboard["Shield"]["hp"], dashboard["Buckler"]["hp"]) == (27, 17, 6)


def test_area_damage_is_a_table_and_one_undo():
    dashboard = HeadlessDashboard("pf2e", "add creature x3 as Orc hp=30").type(
        "sj j 21<down><down><tab><tab><tab>"
    )
    assert all(text in dashboard.text for text in ("success", "30 → 20", "30 → 9", "crit failure", "DEAD"))
    dashboard.type("<enter>")
    assert ([dashboard[f"Orc {n}"]["hp"] for n in (1, 2, 3)], dashboard.state.objects.marks) == (
        [20, 9, 0],
        {},
    )
    dashboard.type("u")
    assert [dashboard[f"Orc {n}"]["hp"] for n in (1, 2, 3)] == [30, 30, 30]


def test_initiative_for_eight_is_their_numbers_and_enter():
    dashboard = HeadlessDashboard("pf2e", "add creature x8 as Orc", "add chair")
    dashboard.type("i" + "".join(f"{n}<enter>" for n in (3, 8, 1, 6, 2, 7, 5, 4)) + "n")
    assert [thing.name[-1] for thing in dashboard.state.objects.things()] == list("26478153r")
    assert "Orc 2's turn" in dashboard.text


def test_the_turn_shows_what_is_due():
    dashboard = HeadlessDashboard(
        "pf2e", *ILSE, "init ilse 1", "cond ilse frightened 2", "persist ilse 1d6 fire"
    ).type("n")
    assert "Ilse's turn  frightened 2, persistent fire 1d6" in dashboard.text


SHIELDED = ("add creature as Kip def=4 vit=5 pc", "add shield on kip")


def test_a_pcs_dice_are_asked_for_one_at_a_time():
    dashboard = HeadlessDashboard("tls", *SHIELDED).type("8<enter>")
    assert "Roll d8" in dashboard.text and dashboard["Kip"]["vit"] == 5
    assert "cannot roll 9" in dashboard.type("9<enter>").text
    assert "Roll d6" in dashboard.type("2<enter>").text
    dashboard.type("4<enter>")
    assert (dashboard["Kip"]["vit"], dashboard["Shield"]["supply"]) == (3, 6)


def test_cancelling_a_called_roll_does_nothing():
    assert HeadlessDashboard("tls", *SHIELDED).type("4<enter><ctrl+c>")["Kip"]["vit"] == 5


@pytest.mark.parametrize(
    ("ask", "pc", "asks"), [("pc", "no", False), ("always", "no", True), ("never", "yes", False)]
)
def test_a_setting_says_whose_dice_are_asked_for(ask, pc, asks):
    dashboard = HeadlessDashboard("tls", *SHIELDED, f"set kip pc={pc}", ask=ask).type("4<enter>")
    assert ("Roll d8" in dashboard.text, dashboard["Kip"]["vit"]) == (asks, 5 if asks else 4)


def test_editing_needs_no_syntax():
    dashboard = HeadlessDashboard("pf2e", "add chair").type(
        "e-2<enter><down><down>7<enter><up><up><up>Stool<enter><up><up><enter><escape>"
    )
    assert [dashboard["Stool"][key] for key in ("hp", "hardness", "hidden")] == [10, 7, True]


def test_an_earlier_action_is_corrected_from_a_list():
    dashboard = HeadlessDashboard("pf2e", "add wood-door as Door", "add chair").type(
        "12<enter>j5<enter>4<enter>"
    )
    dashboard.type("f<down><down><enter><backspace><backspace>21<enter>")
    assert (dashboard["Door"]["hp"], dashboard["Chair"]["hp"]) == (29, 9)


@pytest.mark.parametrize("rules", game_ids())
def test_the_menu_reaches_every_verb_and_help_lists_it(rules):
    dashboard = HeadlessDashboard(rules, size=(120, 400))
    help_text = dashboard.type("?").text
    for verb in verbs(dashboard.state.game).values():
        assert verb.usage in help_text
        assert dashboard.type(f"<escape>m{verb.name}<enter>").context.mode.editor.text == f"{verb.name} "


def test_jump_history_and_completion():
    dashboard = HeadlessDashboard("pf2e", *CAST["pf2e"]).type("/doo<enter>12 sl<tab><enter>:<up><enter>")
    assert dashboard["Door"]["hp"] == 36
    assert dashboard.context.history.lines()[-1] == "hit 12 slashing"


def test_the_log_is_searched_and_scrolled_back_to_its_start():
    dashboard = HeadlessDashboard(
        "pf2e", 'add wood as "Ärmoire"', *[f"note number {n}" for n in range(200)], "undo"
    ).type("l")
    assert "(undone) Note: number 199" in dashboard.text and "Added" not in dashboard.text
    assert "Added Ärmoire" in dashboard.type("<home>").text
    assert "number 20" in dashboard.type("<pagedown>").text and "Added" not in dashboard.text
    assert "Added Ärmoire" in dashboard.type("<end>" + "<pageup>" * 14).text
    assert "Added Ärmoire" in dashboard.type("ärm").text and "number" not in dashboard.text


def test_scenes_are_made_and_chosen_from_a_list():
    dashboard = HeadlessDashboard("pf2e", *ILSE, "add chair").type("gcrypt<enter>")
    assert "players see main" in dashboard.text and "Chair" not in dashboard.text.partition("Log")[0]
    assert dashboard.type("g<enter>")["Chair"]


@pytest.mark.parametrize(("keys", "text"), [("o1d12+3<enter>", "try 10"), ("1d12+3", "58% broken")])
def test_odds_arrive_after_the_key_is_drawn(keys, text):
    dashboard, ready = HeadlessDashboard("pf2e", "add chair"), threading.Event()
    dashboard.window.request_paint = ready.set
    dashboard.type(keys).frame()
    assert ready.wait(60)
    assert text in dashboard.text


@pytest.mark.parametrize("rules", game_ids())
def test_a_rows_name_and_state_lie_within_48_columns(rules):
    dashboard = HeadlessDashboard(rules, 'add wood as "An Absurdly Long Name For A Door 12"', "break an")
    assert all(text in dashboard.text.splitlines()[2][:48] for text in ("An Absurd", " 12", "BROKEN"))


KEYS = [*"0123456789abcdefghijklmnoprstuvwUR:/? ,.*=+x門", "enter", "enter", "enter", "escape", "tab", "shift+tab",
        "up", "down", "left", "backspace", "pageup", "pagedown", "home", "end", "ctrl+w"]  # fmt: skip


@given(
    st.sampled_from(game_ids()),
    st.booleans(),
    st.sampled_from([(80, 24), (50, 20), (160, 50), (20, 8), (100, 30)]),
    st.lists(st.sampled_from(KEYS) | st.sampled_from(["enter", "escape"]), min_size=40, max_size=80),
)
@settings(max_examples=120)
def test_any_keys_leave_a_whole_screen(rules, peopled, size, keys):
    dashboard = HeadlessDashboard(rules, *CAST[rules] * peopled, size=size)
    for key in keys:
        dashboard.press(key)
        assert {cell_len(line) for line in dashboard.text.splitlines()} == {size[0]}


async def test_the_textual_app_passes_keys_to_the_dashboard():
    dashboard = HeadlessDashboard("pf2e", "add chair x3")
    async with DentedApp(dashboard, Settings()).run_test(size=(80, 24)) as pilot:
        await pilot.press("down", "5", "enter")
    assert dashboard["Chair 2"]["hp"] == 10


def test_the_mouse_selects_a_row_and_a_menu_item():
    dashboard = HeadlessDashboard("pf2e", "add chair x3")
    dashboard.click("left", 2)
    dashboard.click("footer", 0)
    dashboard.frame()
    dashboard.click("left", 0)
    assert dashboard.type("5<enter>")["Chair 3"]["hp"] == 10


async def test_a_fault_of_dented_s_own_costs_only_the_line(monkeypatch):
    dashboard = HeadlessDashboard("pf2e", "add chair")
    async with DentedApp(dashboard, Settings()).run_test(size=(80, 24)) as pilot:
        with monkeypatch.context() as patch:
            patch.setattr("dented.tui.dashboard.modes.previewed_line.preview", lambda *_: 1 / 0)
            await pilot.press("5")
            await pilot.pause()
            assert "Dented has a fault" in dashboard.text
        await pilot.press("5", "enter")
    assert dashboard["Chair"]["hp"] == 10
