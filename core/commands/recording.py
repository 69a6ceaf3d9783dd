"""Records what a command takes from the packs, and gives it the same when it is run again."""

from collections.abc import Iterable, Sequence

from dented.core.catalogue import Catalogue, Entry
from dented.core.errors import Refusal
from dented.core.history.steps import Lookup


class RecordingCatalogue:
    """A catalogue that records its answers, and repeats those of an earlier run whatever packs now say."""

    def __init__(self, catalogue: Catalogue, earlier: Iterable[Lookup] = ()) -> None:
        self._catalogue = catalogue
        self._earlier = {(lookup.sections, lookup.word, lookup.within): lookup for lookup in earlier}
        self._used: dict[tuple[tuple[str, ...], str, str], Lookup] = {}

    @property
    def lookups(self) -> tuple[Lookup, ...]:
        """Every answer that it has given."""
        return tuple(self._used.values())

    def get(self, sections: Sequence[str], word: str, within: str = "") -> Entry | None:
        """Find the entry that a word names."""
        key = (tuple(sections), word, within)
        if key not in self._used:
            self._used[key] = self._earlier.get(key) or Lookup(*key, self._catalogue.get(*key))
        return self._used[key].entry

    def ids(self, section: str, pack: str = "") -> Sequence[str]:
        """List the ids in a section. They are not recorded, so no result may rest on them alone."""
        return self._catalogue.ids(section, pack)

    def missing(self, what: str, sections: Sequence[str], word: str, also: Iterable[str] = ()) -> Refusal:
        """Make the refusal for a word that names nothing."""
        return self._catalogue.missing(what, sections, word, also)
