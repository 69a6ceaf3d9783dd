"""Choosing an entry of the catalogue."""

from tests.support.dashboard import HeadlessDashboard


def test_the_catalogue_shows_numbers_and_source_and_never_guesses():
    dashboard = HeadlessDashboard("pf2e").type("aston")
    assert all(text in dashboard.text for text in ("Stone Door", "14/56/28", "pf2e", "Pathfinder 2e"))
    assert "Unknown entry" in dashboard.type("<ctrl+u>add chiar<enter>").text
    assert dashboard.type("<tab><enter>")["Chair"]


def test_an_entry_chosen_with_the_arrows_stays_chosen_as_keys_are_typed():
    assert HeadlessDashboard("pf2e").type("adoor<down> hp=9 pc<enter>")["Stone Door"]["hp"] == 9
