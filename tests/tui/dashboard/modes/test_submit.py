"""What the dashboard does with a command's result."""

from tests.support.dashboard import ILSE, HeadlessDashboard


def test_what_was_added_is_selected():
    dashboard = HeadlessDashboard("pf2e", *ILSE).type("achair<enter>")
    assert dashboard.state.objects.selected.name == "Chair"
    assert dashboard.type("abuckler on ilse<enter>").state.objects.selected.name == "Buckler"


def test_a_refused_line_stays_for_editing():
    dashboard = HeadlessDashboard("pf2e", *ILSE).type("b12 fire<enter>")
    assert "block 12 fire" in dashboard.text and "anyway" in dashboard.text
    assert dashboard.type(" anyway<enter>")["Ilse"]["hp"] == 33
