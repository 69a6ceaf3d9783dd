"""Tests searching the catalogue across several shelves."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dented.content.catalogue.search import Search
from dented.content.catalogue.shelf import Shelf
from dented.content.packs.listing import Listing, search_words
from dented.core.catalogue import Entry
from dented.core.text import normalize, slug, word_starts


def entry(pack, name, **keys):
    return Entry(pack, "items", slug(name), name, "object", keys)


OWN = [entry("keep", "Gatehouse"), entry("keep", "Iron Gate Bar"), entry("keep", "Old Gate", level=3)]
BEASTS = [
    entry("bestiary", "Ash Hound", level=3, traits=["gatekeeper"]),
    entry("bestiary", "Gate", level=-1),
    entry("bestiary", "Ölgate Wyrm 2", level=5, traits=["fire"]),
]
BOOK = "Great Tome"
IN_BOOK = [replace(Listing.of(each), book=BOOK, words=search_words(each, [BOOK])) for each in BEASTS]
SEARCH = Search([Shelf.of([Listing.of(each) for each in OWN]), Shelf.of(IN_BOOK)])


def names(found):
    return [found[index].name for index in range(len(found))]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("gate", ["Gate", "Old Gate", "Gatehouse", "Iron Gate Bar", "Ash Hound"]),
        ("g", ["Gatehouse", "Gate", "Iron Gate Bar", "Old Gate"]),
        ("bar iron", ["Iron Gate Bar"]),
        ("olg", ["Ölgate Wyrm 2"]),
        ("wyrm2", ["Ölgate Wyrm 2"]),
        ("tome", ["Ash Hound", "Gate", "Ölgate Wyrm 2"]),
        ("keep", []),
        ("keep:gate", ["Old Gate", "Gatehouse", "Iron Gate Bar"]),
        ("level:3", ["Old Gate", "Ash Hound"]),
        ("gate level:-1-3", ["Gate", "Old Gate", "Ash Hound"]),
        ("trait:fire book:great", ["Ölgate Wyrm 2"]),
    ],
)
def test_the_best_match_comes_first_whichever_shelf_it_is_on(query, expected):
    assert names(SEARCH.find(query)) == expected


@pytest.mark.parametrize(
    ("query", "first"),
    [("gatehuose", "Gatehouse"), ("ash huond", "Ash Hound"), ("level:5 gate", "Ölgate Wyrm 2")],
)
def test_the_nearest_spelling_comes_first_whichever_shelf_it_is_on(query, first):
    assert names(SEARCH.nearest(query))[0] == first


@given(st.sampled_from(OWN + BEASTS), st.data())
def test_the_start_of_any_word_of_a_name_finds_it(wanted, data):
    word = data.draw(st.sampled_from([normalize(wanted.name), *word_starts(wanted.name)]))
    typed = word[: data.draw(st.integers(1, len(word)))]
    assert wanted.name in names(SEARCH.find(typed))
