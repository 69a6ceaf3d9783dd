"""The Textual app, without a terminal."""

import pytest

from dented.tui.settings import Settings
from dented.tui.terminal.app import DentedApp
from tests.support.dashboard import HeadlessDashboard


async def test_the_textual_app_passes_keys_to_the_dashboard():
    dashboard = HeadlessDashboard("pf2e", "add chair x3")
    async with DentedApp(dashboard, Settings()).run_test(size=(80, 24)) as pilot:
        await pilot.press("down", "5", "enter")
    assert dashboard["Chair 2"]["hp"] == 10


@pytest.mark.expects_fault
async def test_a_fault_of_dented_s_own_costs_only_the_line(monkeypatch):
    dashboard = HeadlessDashboard("pf2e", "add chair")
    async with DentedApp(dashboard, Settings()).run_test(size=(80, 24)) as pilot:
        with monkeypatch.context() as patch:
            patch.setattr("dented.tui.dashboard.modes.previewed_line.preview", lambda *_: 1 / 0)
            await pilot.press("5")
            await pilot.pause()
            assert "Dented has a fault" in dashboard.text
        await pilot.press("5", "enter")
    assert dashboard["Chair"]["hp"] == 10


async def test_a_change_of_layout_is_laid_out_once():
    app = DentedApp(HeadlessDashboard("pf2e", "add wood"), Settings())
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause(0.1)
        layouts = []
        app.screen.screen_layout_refresh_signal.subscribe(app, layouts.append, immediate=True)
        await pilot.press("m")  # the menu fills the page
        for _ in range(100):
            if not layouts:
                await pilot.pause(0.1)
        await pilot.pause(0.1)  # for a second one, if it is coming
        assert len(layouts) == 1
