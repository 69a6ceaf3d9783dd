"""The command line: its preview, completion, history and table."""

from tests.support.dashboard import ILSE, SHIELDED, HeadlessDashboard
from tests.support.scripts import CAST


def test_the_preview_names_its_target_and_changes_nothing():
    dashboard = HeadlessDashboard("pf2e", "add masonry-wall").type("20")
    assert "Masonry Wall: 20 - 14 Hardness = 6. 56 → 50 HP." in dashboard.text
    assert "tools and time" in dashboard.text
    assert dashboard.type("<escape><enter>")["Masonry Wall"]["hp"] == 56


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


def test_jump_history_and_completion():
    dashboard = HeadlessDashboard("pf2e", *CAST["pf2e"]).type("/doo<enter>12 sl<tab><enter>:<up><enter>")
    assert dashboard["Door"]["hp"] == 36
    assert dashboard.context.history.lines()[-1] == "hit 12 slashing"


def test_tab_keeps_what_was_pasted_after_a_completion():
    dashboard = HeadlessDashboard("pf2e", "add chair").type(":h<tab>")
    verb = dashboard.context.mode.editor.text
    dashboard.paste(" cha")
    assert dashboard.type("<tab>").context.mode.editor.text == f"{verb} chair "


def test_a_recalled_line_that_was_pasted_into_is_there_to_come_back_to():
    dashboard = HeadlessDashboard("pf2e", "add chair", "hit chair 5").type(":<up>")
    dashboard.paste(" fire")
    assert dashboard.type("<up><down>").context.mode.editor.text == "hit chair 5 fire"
