"""Tests looking up entries in installed packs."""

from tests.support.playing import Table


def test_a_broken_pack_stops_no_other(write):
    write("[items", name="home/packs/broken.toml")
    write("[items.cart]\nhp = 9", name="home/packs/sound.toml")
    table = Table("pf2e", "add cart")
    assert table["Cart"]["hp"] == 9
    assert "broken.toml" in table.refused("add wagon")


def test_packs_whose_ids_differ_by_a_hyphen_stay_apart(write):
    write("[items.cart]\nhp = 9", name="home/packs/a.toml", pack="my-pack")
    write("[items.cart]\nhp = 7", name="home/packs/b.toml", pack="mypack")
    assert Table("pf2e", "add mypack:cart")["Cart"]["hp"] == 7
