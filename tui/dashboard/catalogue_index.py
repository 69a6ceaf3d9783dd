"""The search indexes behind the catalogue browser."""

from collections import defaultdict

from dented.content.catalogue.library import Library
from dented.content.catalogue.search import Search
from dented.core.catalogue import Entry
from dented.tui.toolkit.memo import Memo

Sections = tuple[str, ...]


class CatalogueIndex:
    """Keeps an index for each verb's sections between lines, since a large pack is slow to index."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._searches: defaultdict[Sections, Memo[int, Search]] = defaultdict(Memo)

    def search_for(self, sections: Sections) -> Search:
        """Return the index of some sections, rebuilt if the packs have been read again."""
        return self._searches[sections].get(self._library.edition, lambda: self._build(sections))

    def _build(self, sections: Sections) -> Search:
        """Index the bare kinds first, then items, then the rest."""
        library = self._library
        entries: list[Entry] = []
        if "items" in sections:
            entries += map(Entry.bare, library.game.kinds)
        entries += sorted(library.entries(sections), key=lambda entry: entry.section != "items")
        return Search(entries)
