"""Searches a catalogue as its user types."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dented.content.packs.listing import BOOK_MARK, NAME_MARK, TRAIT_MARK, Listing
from dented.core.spelling import holding
from dented.core.text import normalize

_FILTER = re.compile(r"(?<!\S)(level|book|trait)s?:(\S*)|(?<!\S)(level) (-?[0-9]\S*)", re.IGNORECASE)
_LEVELS = re.compile(r"(-?[0-9]{1,3})(?:(\+)|(?:-|\.\.)(-?[0-9]{1,3})?)?")
_ANY_LEVEL = 1_000
_MARKS = {"book": BOOK_MARK, "trait": TRAIT_MARK}


class _Query(NamedTuple):
    """A query, split into what it looks for and the listings that its filters leave."""

    words: str
    candidates: Sequence[Listing]


class Search:
    """A search over a fixed list of listings."""

    def __init__(self, listings: Sequence[Listing]) -> None:
        self.listings = listings
        self._names = [listing.normalized_name for listing in listings]

    def find(self, query: str) -> list[Listing]:
        """List those with a word that starts like each word of the query, best first.

        Matches by name or kind come before those that need a trait or the book. The query can start with
        `pack:`, and have the filters `level:3`, `level:3-5`, `level:3+`, `book:WORD` and `trait:WORD`.
        """
        words, candidates = self._filtered(query)
        if not words.split():
            return list(candidates)
        typed = [normalize(word) for word in words.split()]
        is_one_letter = len("".join(typed)) == 1  # which is looked for only in names
        for word in typed:
            wanted = NAME_MARK + word if is_one_letter else word
            candidates = [each for each in candidates if wanted in each.words]
        if is_one_letter:
            return _ranked(candidates, "".join(typed))
        by_name = candidates
        for word in typed:
            name = NAME_MARK + word
            by_name = [each for each in by_name if name in each.words]
        named = set(map(id, by_name))
        others = [each for each in candidates if id(each) not in named]
        for word in typed:
            name, trait, book = NAME_MARK + word, TRAIT_MARK + word, BOOK_MARK + word
            # A book's word is not looked for in a pack's name, or `add p` would list the whole built-in pack.
            others = [
                each
                for each in others
                if name in each.words or trait in each.words or (each.book and book in each.words)
            ]
        return _ranked(by_name, normalize(words)) + others

    def nearest(self, query: str) -> list[Listing]:
        """List those whose names are spelt much like the query or contain it, for when `find` fails."""
        from rapidfuzz import fuzz, process

        words, candidates = self._filtered(query)
        if not candidates and not _FILTER.search(query):  # the pack's name may be the misspelt word
            words, candidates = query, self.listings
        typed = normalize(words)[:40]
        names = self._names if candidates is self.listings else [each.normalized_name for each in candidates]
        scored = process.extract(typed, names, scorer=fuzz.ratio, limit=20, score_cutoff=60)
        similar = [index for _name, _score, index in scored]
        containing = holding(typed, names)
        return [candidates[index] for index in dict.fromkeys(similar + containing[:100])]

    def _filtered(self, query: str) -> _Query:
        candidates = self.listings
        for match in _FILTER.finditer(query):
            candidates = _passing(candidates, (match[1] or match[3]).lower(), match[2] or match[4] or "")
        pack, _, words = _FILTER.sub("", query).rpartition(":")
        if pack:
            pack_ids = {listing.pack for listing in candidates}
            packs = {pack_id for pack_id in pack_ids if normalize(pack_id) == normalize(pack)}
            candidates = [listing for listing in candidates if listing.pack in packs]
        return _Query(words, candidates)


def _passing(listings: Sequence[Listing], name: str, value: str) -> Sequence[Listing]:
    """Apply one filter. Until its value is typed, it lets everything through."""
    if value in ("", "-"):
        return listings
    if name == "level":
        levels = _levels(value)
        return [listing for listing in listings if listing.level is not None and listing.level in levels]
    for word in value.split(","):
        marked = _MARKS[name] + normalize(word)
        listings = [listing for listing in listings if marked in listing.words]
    return listings


def _levels(text: str) -> range:
    """Read `3`, `3-5` or `3+`. Anything else is no level at all."""
    match = _LEVELS.fullmatch(text)
    if not match:
        return range(0)
    first, plus, last = match.groups()
    if plus:
        return range(int(first), _ANY_LEVEL)
    low, high = sorted((int(first), int(last or first)))
    return range(low, high + 1)


def _ranked(matches: Sequence[Listing], typed: str) -> list[Listing]:
    """Sort by where `typed` is found: as a whole id, name or alias, as a name's last word, or as a start."""
    whole = f"^{typed}$"
    last_word = f"{NAME_MARK}{typed}{NAME_MARK}"
    start = f"^{typed}"

    def rank(listing: Listing) -> int:
        if whole in listing.words:
            return 0
        if last_word in listing.words:
            return 1
        return 2 if start in listing.words else 3

    return sorted(matches, key=rank)
