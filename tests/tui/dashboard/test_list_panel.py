"""The box of the object list."""

from tests.support.dashboard import ILSE, HeadlessDashboard


def test_unfolding_redraws_the_owner_though_its_gear_had_a_row_already():
    dashboard = HeadlessDashboard("pf2e", *ILSE).type("/ilse.s<enter>")
    assert "Ilse▸" in dashboard.text
    assert "Ilse▸" not in dashboard.type("<right>").text
