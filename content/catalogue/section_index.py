"""Finds the entries of one section of a pack. It keeps their positions, and no entry itself."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from dented.content.catalogue.shelf import Shelf
from dented.content.packs.listing import Listing
from dented.content.packs.model import Pack
from dented.core.catalogue import Entry
from dented.core.spelling import shortlist
from dented.core.text import normalize


class _Column:
    """A normalized word for each row, and a sorted index of them, which is far smaller than a dict."""

    def __init__(self) -> None:
        self.words: list[str] = []

    @cached_property
    def _order(self) -> Sequence[int]:
        return array("I", sorted(range(len(self.words)), key=self.words.__getitem__))

    def rows_with(self, word: str) -> Sequence[int]:
        """List the rows that have a word, in order."""
        order = self._order
        word_of = self.words.__getitem__
        return order[bisect_left(order, word, key=word_of) : bisect_right(order, word, key=word_of)]


class SectionIndex:
    """One section's entries by normalized id, alias and name. `add` them all before asking for any."""

    def __init__(self, pack: Pack, section: str) -> None:
        self._pack = pack
        self._section = section
        self._positions = array("I")  # of each row's entry in the pack
        self._ids = _Column()
        self._names = _Column()
        self._row_by_alias: dict[str, int] = {}

    def add(self, position: int, entry: Entry) -> None:
        """Index the entry at a position in the pack."""
        for alias in entry.aliases:
            self._row_by_alias.setdefault(normalize(alias), len(self._positions))
        self._positions.append(position)
        self._ids.words.append(normalize(entry.id))
        self._names.words.append(normalize(entry.name))

    def _entry(self, row: int) -> Entry:
        return self._pack.entries[self._positions[row]]

    def _listing(self, row: int) -> Listing:
        return Listing.of(self._entry(row), self._pack.name)

    def entries(self) -> Iterator[Entry]:
        """Iterate over the entries, in the pack's order."""
        return map(self._pack.entries.__getitem__, self._positions)

    @cached_property
    def ids(self) -> Sequence[str]:
        return [entry.id for entry in self.entries()]

    def ids_spelt_like(self, word: str) -> list[str]:
        """List the ids that a word could be a misspelling of."""
        return [self._entry(row).id for row in shortlist(word, self._ids.words)]

    def with_id(self, word: str) -> list[Entry]:
        """List the entry with this id, or else with this alias, if there is one."""
        if rows := self._ids.rows_with(word):
            return [self._entry(rows[-1])]
        if word in self._row_by_alias:
            return [self._entry(self._row_by_alias[word])]
        return []

    def with_name(self, word: str) -> list[Entry]:
        """List the entries with this name."""
        return [self._entry(row) for row in self._names.rows_with(word)]

    @cached_property
    def shelf(self) -> Shelf:
        words = []
        levels = []
        for listing in map(self._listing, range(len(self._positions))):
            words.append(listing.words)
            levels.append(listing.level)
        return Shelf(self._pack.id, self._section, False, words, self._names.words, levels, self._listing)
