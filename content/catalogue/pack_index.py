"""Finds the entries of one pack, whether they are in memory or in its database."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from dented.content.catalogue.section_index import SectionIndex
from dented.content.catalogue.shelf import Shelf
from dented.content.packs import entry_database
from dented.content.packs.listing import Listing
from dented.content.packs.model import Pack
from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.spelling import shortlist
from dented.core.text import normalize


class PackIndex:
    """One pack's entries by section and normalized word. It is built on first use."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    @cached_property
    def _by_section(self) -> dict[str, SectionIndex]:
        indexes: dict[str, SectionIndex] = {}
        for position, entry in enumerate(self.pack.entries):
            if entry.section not in indexes:
                indexes[entry.section] = SectionIndex(self.pack, entry.section)
            indexes[entry.section].add(position, entry)
        return indexes

    def _indexes(self, *sections: str) -> list[SectionIndex]:
        return [self._by_section[section] for section in sections if section in self._by_section]

    def ids(self, section: str) -> Sequence[str]:
        """List the ids in a section."""
        return [entry_id for index in self._indexes(section) for entry_id in index.ids]

    def ids_spelt_like(self, section: str, word: str) -> list[str]:
        """List the ids in a section that a word could be a misspelling of."""
        return [entry_id for index in self._indexes(section) for entry_id in index.ids_spelt_like(word)]

    def entries(self, sections: Sequence[str]) -> Iterator[Entry]:
        """Iterate over the entries in some sections."""
        return (entry for index in self._indexes(*sections) for entry in index.entries())

    def shelves(self, sections: Sequence[str]) -> list[Shelf]:
        """Give the catalogue's rows for some sections."""
        return [index.shelf for index in self._indexes(*sections)]

    def with_id(self, sections: Sequence[str], word: str) -> list[Entry]:
        """List the entry with this id or alias, from the first section that has one."""
        for index in self._indexes(*sections):
            if found := index.with_id(word):
                return found
        return []

    def with_name(self, sections: Sequence[str], word: str) -> list[Entry]:
        """List the entries with this name, from the first section that has any."""
        for index in self._indexes(*sections):
            if found := index.with_name(word):
                return found
        return []


class DatabaseIndex(PackIndex):
    """The index of a pack that also has a database, whose entries are read only when they are named."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._database = entry_database.EntryDatabase(Path(pack.path), pack.id)
        # The catalogue's highlighted entry is read for its detail, for its preview, and to add it.
        self._stored_with_id = lru_cache(maxsize=8)(self._database.with_id)

    @cached_property
    def _stored(self) -> Shelf | None:
        with suppress(Refusal):  # it was removed or damaged after it loaded; naming an entry says so
            if listings := self._database.listings():
                return Shelf.of(listings)
        return None

    def _stored_in(self, *sections: str) -> Shelf | None:
        return self._stored if entry_database.SECTION in sections else None

    def _stored_listings(self, *sections: str) -> Iterable[Listing]:
        stored = self._stored_in(*sections)
        return stored.listings() if stored else ()

    @cached_property
    def _plain_stored_ids(self) -> list[str]:
        return [normalize(listing.id) for listing in self._stored_listings(entry_database.SECTION)]

    def ids(self, section: str) -> Sequence[str]:
        return [*super().ids(section), *(listing.id for listing in self._stored_listings(section))]

    def ids_spelt_like(self, section: str, word: str) -> list[str]:
        found = super().ids_spelt_like(section, word)
        if stored := self._stored_in(section):
            found += [stored.listing(row).id for row in shortlist(word, self._plain_stored_ids)]
        return found

    def entries(self, sections: Sequence[str]) -> Iterator[Entry]:
        """Iterate over the entries in some sections, with only the id, name and kind of stored ones."""
        yield from super().entries(sections)
        for listing in self._stored_listings(*sections):
            yield Entry(listing.pack, listing.section, listing.id, listing.name, listing.kind)

    def shelves(self, sections: Sequence[str]) -> list[Shelf]:
        shelves = super().shelves(sections)
        if stored := self._stored_in(*sections):
            shelves.append(stored)
        return shelves

    def with_id(self, sections: Sequence[str], word: str) -> list[Entry]:
        found = super().with_id(sections, word)
        if found or entry_database.SECTION not in sections:
            return found
        return self._stored_with_id(word)

    def with_name(self, sections: Sequence[str], word: str) -> list[Entry]:
        found = super().with_name(sections, word)
        if found or entry_database.SECTION not in sections:
            return found
        return self._database.with_name(word)


def index_of(pack: Pack) -> PackIndex:
    """Make the right sort of index for a pack."""
    return DatabaseIndex(pack) if pack.books else PackIndex(pack)
