"""The search indexes behind the catalogue browser."""

from collections import defaultdict
from contextlib import suppress

from dented.content.catalogue.library import Library
from dented.content.catalogue.search import Search
from dented.content.catalogue.shelf import Shelf
from dented.content.packs.listing import Listing
from dented.core.catalogue import ADDABLE, Entry
from dented.core.errors import Refusal
from dented.tui.toolkit.memo import Memo

Sections = tuple[str, ...]
_NO_ENTRY = "no entry at all"  # a search for it has to build every index


class CatalogueIndex:
    """Keeps an index for each verb's sections between lines, since a large pack is slow to index."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._searches: defaultdict[Sections, Memo[int, Search]] = defaultdict(Memo)

    def search_for(self, sections: Sections) -> Search:
        """Return the index of some sections, rebuilt if the packs have been read again."""
        return self._searches[sections].get(self._library.edition, lambda: self._build(sections))

    def prepare(self) -> None:
        """Read and index all that `add` can name. This can run on another thread."""
        self.search_for(ADDABLE).nearest(_NO_ENTRY)
        with suppress(Refusal):
            self._library.get(ADDABLE, _NO_ENTRY)
        self._library.missing("entry", ADDABLE, _NO_ENTRY)

    def _build(self, sections: Sections) -> Search:
        """Index the bare kinds first, and then the entries."""
        library = self._library
        shelves = sorted(library.shelves(sections), key=_place)
        if "items" in sections:
            shelves.insert(0, Shelf.of([Listing.of(Entry.bare(kind)) for kind in library.game.kinds]))
        return Search(shelves)


def _place(shelf: Shelf) -> int:
    """Order items, then materials and the like, and last the bestiary."""
    if shelf.has_books:
        return 2
    return 0 if shelf.section == "items" else 1
