"""Pages of text to scroll through."""

from tests.support.dashboard import HeadlessDashboard


def test_a_page_that_is_scrolled_to_its_end_is_still_shown_in_a_larger_window():
    dashboard = HeadlessDashboard("pf2e", size=(40, 14)).type("?<end><end><end>")
    dashboard.window.size = (160, 50)
    assert dashboard.text == dashboard.type("<end>").text
