"""The dashboard survives its own faults, wherever they happen, and names the file that has each."""

import threading

import pytest

from tests.support.dashboard import HeadlessDashboard

pytestmark = pytest.mark.expects_fault


def fail(*_, **__):
    raise ZeroDivisionError


def notice_of(dashboard):
    """Return the three rows of the prompt at 80x24 as one text, without their margins."""
    return "".join(row.strip() for row in dashboard.text.splitlines()[-4:-1])


def only_file(home):
    (path,) = (home / "faults").iterdir()
    assert "ZeroDivisionError" in path.read_text(encoding="utf-8")
    return path


def watch_paints(dashboard):
    asked = threading.Event()
    dashboard.window.request_paint = asked.set
    return asked


def test_the_notice_gives_the_whole_path_at_80x24(home, monkeypatch):
    monkeypatch.setenv("HOME", str(home.parent))
    dashboard = HeadlessDashboard("pf2e", "add chair").type("12")
    assert dashboard.recover(ZeroDivisionError())
    assert "Dented has a fault" in notice_of(dashboard)
    assert notice_of(dashboard).endswith(f"~/home/faults/{only_file(home).name}")


def test_a_path_too_long_for_the_prompt_is_given_from_the_data_folder(home, monkeypatch):
    deep_home = home / ("long" * 40)
    monkeypatch.setenv("DENTED_HOME", str(deep_home))
    dashboard = HeadlessDashboard("pf2e")
    dashboard.recover(ZeroDivisionError())
    assert f"faults/{only_file(deep_home).name}, in Dented's data folder" in dashboard.text


def test_keys_that_come_before_the_next_frame_do_not_clear_the_notice(home):
    dashboard = HeadlessDashboard("pf2e", "add chair")
    dashboard.recover(ZeroDivisionError())
    assert only_file(home).name in notice_of(dashboard.type("5<enter>j"))
    assert "fault" not in dashboard.type("j").text


def test_play_goes_on_if_the_file_cannot_be_written(home):
    home.mkdir()
    (home / "faults").write_text("in the way")
    dashboard = HeadlessDashboard("pf2e", "add chair")
    assert dashboard.recover(ZeroDivisionError())
    assert "ZeroDivisionError could not be written" in dashboard.text
    assert dashboard.type("5<enter>")["Chair"]["hp"] == 10


@pytest.mark.parametrize(
    "step", ["core.session.Session.refresh", "tui.dashboard.maintenance.Maintenance.tick"]
)
def test_a_fault_in_every_tick_is_told_once_and_after_the_open_line(home, monkeypatch, step):
    dashboard = HeadlessDashboard("pf2e", "add chair").type("5")
    monkeypatch.setattr(f"dented.{step}", fail)
    dashboard.tick()
    assert "› hit 5" in dashboard.text
    assert only_file(home).name in notice_of(dashboard.type("<enter>"))
    dashboard.type("j").tick()
    assert "fault" not in dashboard.text
    assert only_file(home)


@pytest.mark.parametrize(("keys", "function"), [("o1d12+3", "solve"), ("1d12+3", "at_once")])
def test_a_fault_on_the_odds_thread(home, monkeypatch, keys, function):
    monkeypatch.setattr(f"dented.core.dice.odds.{function}", fail)
    dashboard = HeadlessDashboard("pf2e", "add chair")
    paint_asked = watch_paints(dashboard)
    dashboard.type(keys).frame()
    assert paint_asked.wait(60)
    assert only_file(home).name in notice_of(dashboard.type("<escape>"))


def test_a_fault_on_the_maintenance_thread(home, monkeypatch):
    monkeypatch.setattr("dented.tui.dashboard.maintenance.Maintenance._check_packs", fail)
    dashboard = HeadlessDashboard("pf2e")
    paint_asked = watch_paints(dashboard)
    dashboard.tick()
    assert paint_asked.wait(60)
    assert only_file(home).name in notice_of(dashboard)
