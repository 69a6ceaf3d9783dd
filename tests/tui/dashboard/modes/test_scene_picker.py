"""The list of scenes."""

from tests.support.dashboard import ILSE, HeadlessDashboard


def test_scenes_are_made_and_chosen_from_a_list():
    dashboard = HeadlessDashboard("pf2e", *ILSE, "add chair").type("gcrypt<enter>")
    assert "players see main" in dashboard.text and "Chair" not in dashboard.text.partition("Log")[0]
    assert dashboard.type("g<enter>")["Chair"]
