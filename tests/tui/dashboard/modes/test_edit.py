"""Editing a thing in the detail panel."""

from tests.support.dashboard import HeadlessDashboard


def test_editing_needs_no_syntax():
    dashboard = HeadlessDashboard("pf2e", "add chair").type(
        "e-2<enter><down><down>7<enter><up><up><up>Stool<enter><up><up><enter><escape>"
    )
    assert [dashboard["Stool"][key] for key in ("hp", "hardness", "hidden")] == [10, 7, True]
