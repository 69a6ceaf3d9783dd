"""Dice that are rolled at the table."""

import pytest

from tests.support.dashboard import SHIELDED, HeadlessDashboard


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
