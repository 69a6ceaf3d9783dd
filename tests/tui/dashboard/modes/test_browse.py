"""The object list with no line open."""

from tests.support.dashboard import ILSE, HeadlessDashboard


def test_the_turn_shows_what_is_due():
    dashboard = HeadlessDashboard(
        "pf2e", *ILSE, "init ilse 1", "cond ilse frightened 2", "persist ilse 1d6 fire"
    ).type("n")
    assert "Ilse's turn  frightened 2, persistent fire 1d6" in dashboard.text


def test_the_mouse_selects_a_row_and_a_menu_item():
    dashboard = HeadlessDashboard("pf2e", "add chair x3")
    dashboard.frame()
    dashboard.click("left", 2)
    dashboard.click("footer", 0)
    dashboard.frame()
    dashboard.click("left", 0)
    assert dashboard.type("5<enter>")["Chair 3"]["hp"] == 10
