"""Jumping to a row by name."""

from tests.support.dashboard import HeadlessDashboard


def test_a_paste_clears_the_refusal_as_a_key_does():
    dashboard = HeadlessDashboard("pf2e", "add chair").type("/zz<enter>")
    assert "✗ Nothing matches" in dashboard.text
    dashboard.paste("z")
    assert "✗" not in dashboard.text
