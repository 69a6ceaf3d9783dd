"""Tests the cache of loaded packs."""

from dented.content import paths
from dented.content.packs import cache, loader

TEXT = """
[items.cart]
hp = 9
aliases = ["wagon"]
parts = [{ name = "Wheel", hp = 2 }]

[encounters.road]
add = ["cart x2"]
"""


def test_a_cached_pack_has_the_same_entries_without_being_parsed(write, monkeypatch):
    path = write(TEXT)
    fresh = list(cache.load(path).entries)
    monkeypatch.delattr(loader, "load_pack")
    cached = cache.load(path).entries
    assert [entry.id for entry in fresh] == ["cart", "road"]
    assert (list(cached), cached[-1], cached[:1]) == (fresh, fresh[-1], fresh[:1])


def test_damage_to_a_cached_entry_has_the_pack_read_again(write):
    path = write(TEXT)
    fresh = list(cache.load(path).entries)
    (file,) = paths.cache().glob("pack-*.index")
    file.write_bytes(file.read_bytes().replace(b"wagon", b"wagun"))
    assert list(cache.load(path).entries) == fresh
