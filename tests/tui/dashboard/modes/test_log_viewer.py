"""Reading the whole log."""

from tests.support.dashboard import HeadlessDashboard


def test_the_log_is_searched_and_scrolled_back_to_its_start():
    dashboard = HeadlessDashboard(
        "pf2e", 'add wood as "Ärmoire"', *[f"note number {n}" for n in range(200)], "undo"
    ).type("l")
    assert "(undone) Note: number 199" in dashboard.text and "Added" not in dashboard.text
    assert "Added Ärmoire" in dashboard.type("<home>").text
    assert "number 20" in dashboard.type("<pagedown>").text and "Added" not in dashboard.text
    assert "Added Ärmoire" in dashboard.type("<end>" + "<pageup>" * 14).text
    assert "Added Ärmoire" in dashboard.type("ärm").text and "number" not in dashboard.text
