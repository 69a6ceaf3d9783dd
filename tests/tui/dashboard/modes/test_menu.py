"""The menu of all actions."""

import pytest

from dented.core.commands.registry import verbs
from dented.core.rules.games import game_ids
from tests.support.dashboard import HeadlessDashboard


@pytest.mark.parametrize("rules", game_ids())
def test_the_menu_reaches_every_verb_and_help_lists_it(rules):
    dashboard = HeadlessDashboard(rules, size=(120, 400))
    help_text = dashboard.type("? ").text
    for verb in verbs(dashboard.state.game).values():
        assert verb.usage in help_text
        assert dashboard.type(f"<escape>m{verb.name}<enter>").context.mode.editor.text == f"{verb.name} "


def test_a_click_on_the_bottom_border_takes_no_choice_that_is_out_of_view():
    dashboard = HeadlessDashboard("pf2e").type("m")
    before = dashboard.text
    dashboard.click("left", dashboard.frame()["left"].area.inner_height)
    assert dashboard.text == before
