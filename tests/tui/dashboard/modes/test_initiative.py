"""Entering initiative."""

from tests.support.dashboard import HeadlessDashboard


def test_initiative_for_eight_is_their_numbers_and_enter():
    dashboard = HeadlessDashboard("pf2e", "add creature x8 as Orc", "add chair")
    dashboard.type("i" + "".join(f"{n}<enter>" for n in (3, 8, 1, 6, 2, 7, 5, 4)) + "n")
    assert [dashboard.state.world[each].name[-1] for each in dashboard.state.objects.ids] == list("26478153r")
    assert "Orc 2's turn" in dashboard.text
