"""Finds the entries of one pack, whether they are in memory or in its database."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from dented.content.packs import entry_database
from dented.content.packs.listing import Listing
from dented.content.packs.model import Pack
from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.spelling import shortlist
from dented.core.text import normalize


class PackIndex:
    """One pack's entries by section and normalized word. Each table is built on first use."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._plain_ids: dict[str, list[str]] = {}  # by section, normalized

    @cached_property
    def _by_id(self) -> dict[str, dict[str, Entry]]:
        index: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
        for entry in self.pack.entries:
            index[entry.section][normalize(entry.id)] = entry
        for entry in self.pack.entries:
            for alias in entry.aliases:
                index[entry.section].setdefault(normalize(alias), entry)
        return index

    @cached_property
    def _by_name(self) -> dict[str, list[Entry]]:
        index: dict[str, list[Entry]] = {}
        for entry in self.pack.entries:
            index.setdefault(normalize(entry.name), []).append(entry)
        return index

    @cached_property
    def _ids(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for entry in self.pack.entries:
            found.setdefault(entry.section, []).append(entry.id)
        return found

    def ids(self, section: str) -> Sequence[str]:
        """List the ids in a section."""
        return self._ids.get(section, ())

    def ids_spelt_like(self, section: str, word: str) -> list[str]:
        """List the ids in a section that a word could be a misspelling of."""
        ids = self.ids(section)
        if section not in self._plain_ids:
            self._plain_ids[section] = list(map(normalize, ids))
        return [ids[position] for position in shortlist(word, self._plain_ids[section])]

    def entries(self, sections: Sequence[str]) -> Iterator[Entry]:
        """Iterate over the entries in some sections."""
        return (entry for entry in self.pack.entries if entry.section in sections)

    def listings(self, sections: Sequence[str]) -> list[Listing]:
        """List the catalogue's rows for some sections."""
        entries = (entry for entry in self.pack.entries if entry.section in sections)
        return [Listing.of(entry, self.pack.name) for entry in entries]

    def with_id(self, sections: Sequence[str], word: str) -> list[Entry]:
        """List the entry with this id or alias, from the first section that has one."""
        for section in sections:
            if word in self._by_id[section]:
                return [self._by_id[section][word]]
        return []

    def with_name(self, sections: Sequence[str], word: str) -> list[Entry]:
        """List the entries with this name, from the first section that has any."""
        for section in sections:
            if found := [entry for entry in self._by_name.get(word, ()) if entry.section == section]:
                return found
        return []


class DatabaseIndex(PackIndex):
    """The index of a pack that also has a database, whose entries are read only when they are named."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._database = entry_database.EntryDatabase(Path(pack.path), pack.id)

    @cached_property
    def _stored(self) -> list[Listing]:
        with suppress(Refusal):  # it was removed or damaged after it loaded; naming an entry says so
            return self._database.listings()
        return []

    def _stored_in(self, sections: Sequence[str]) -> list[Listing]:
        return self._stored if entry_database.SECTION in sections else []

    @cached_property
    def _stored_ids(self) -> list[str]:
        return [listing.id for listing in self._stored]

    def ids(self, section: str) -> Sequence[str]:
        if section != entry_database.SECTION:
            return super().ids(section)
        return [*super().ids(section), *self._stored_ids]

    def entries(self, sections: Sequence[str]) -> Iterator[Entry]:
        """Iterate over the entries in some sections, with only the id, name and kind of stored ones."""
        yield from super().entries(sections)
        for listing in self._stored_in(sections):
            yield Entry(listing.pack, listing.section, listing.id, listing.name, listing.kind)

    def listings(self, sections: Sequence[str]) -> list[Listing]:
        return super().listings(sections) + self._stored_in(sections)

    def with_id(self, sections: Sequence[str], word: str) -> list[Entry]:
        found = super().with_id(sections, word)
        if found or entry_database.SECTION not in sections:
            return found
        return self._database.with_id(word)

    def with_name(self, sections: Sequence[str], word: str) -> list[Entry]:
        found = super().with_name(sections, word)
        if found or entry_database.SECTION not in sections:
            return found
        return self._database.with_name(word)


def index_of(pack: Pack) -> PackIndex:
    """Make the right sort of index for a pack."""
    return DatabaseIndex(pack) if pack.books else PackIndex(pack)
