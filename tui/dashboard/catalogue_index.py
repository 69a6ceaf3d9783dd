"""The search indexes behind the catalogue browser."""

from collections import defaultdict

from dented.content.catalogue.library import Library
from dented.content.catalogue.search import Search
from dented.core.blueprints import ADDABLE, find_entry
from dented.core.catalogue import Entry, ScopedCatalogue
from dented.tui.toolkit.memo import Memo

SECTIONS = {"add": ADDABLE, "load": ("encounters",)}  # the parts of a pack that each verb chooses from


class CatalogueIndex:
    """Keeps an index for each verb from one line to the next, since a large pack is slow to index."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._searches: defaultdict[str, Memo[int, Search]] = defaultdict(Memo)

    def search_for(self, verb: str) -> Search:
        """Return the index of all that a verb can take, rebuilt if the packs have been read again."""
        return self._searches[verb].get(self._library.edition, lambda: self._build(verb))

    def _build(self, verb: str) -> Search:
        """Index the bare kinds first, then items, then the rest."""
        library = self._library
        entries: list[Entry] = []
        if verb == "add":
            catalogue = ScopedCatalogue(library)
            entries += [find_entry(library.game, catalogue, kind) for kind in library.game.kinds]
        entries += sorted(library.entries(SECTIONS[verb]), key=lambda entry: entry.section != "items")
        return Search(entries)
