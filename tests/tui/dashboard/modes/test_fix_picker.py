"""Correcting an earlier command."""

from tests.support.dashboard import HeadlessDashboard


def test_an_earlier_action_is_corrected_from_a_list():
    dashboard = HeadlessDashboard("pf2e", "add wood-door as Door", "add chair").type(
        "12<enter>j5<enter>4<enter>"
    )
    dashboard.type("f<down><down><enter><backspace><backspace>21<enter>")
    assert (dashboard["Door"]["hp"], dashboard["Chair"]["hp"]) == (29, 9)
