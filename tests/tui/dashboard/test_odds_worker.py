"""Odds that are worked out on a thread."""

import threading

import pytest

from tests.support.dashboard import HeadlessDashboard


@pytest.mark.parametrize(("keys", "text"), [("o1d12+3<enter>", "try 10"), ("1d12+3", "58% broken")])
def test_odds_arrive_after_the_key_is_drawn(keys, text):
    dashboard = HeadlessDashboard("pf2e", "add chair")
    ready = threading.Event()
    dashboard.window.request_paint = ready.set
    dashboard.type(keys).frame()
    assert ready.wait(60)
    assert text in dashboard.text
