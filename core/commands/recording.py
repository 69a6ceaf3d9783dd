"""Records what a command takes from outside itself, and gives it the same when it is run again."""

from collections.abc import Iterable, Sequence

from dented.core.catalogue import Catalogue, Entry
from dented.core.errors import Refusal
from dented.core.history.steps import Lookup
from dented.core.state import numbering
from dented.core.state.records import Thing
from dented.core.text import normalize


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
        """List the ids in a section. They give no numbers, so they are not recorded."""
        return self._catalogue.ids(section, pack)

    def missing(self, what: str, sections: Sequence[str], word: str, also: Iterable[str] = ()) -> Refusal:
        """Make the refusal for a word that names nothing."""
        return self._catalogue.missing(what, sections, word, also)


def _series(thing: Thing) -> str:
    return normalize(numbering.split(thing.name)[0])


def counterparts(new: Sequence[Thing], earlier: Sequence[Thing], *, same_kind: bool) -> list[Thing | None]:
    """Pair each thing that a command adds with the one that it added before a correction, if any.

    Later commands know a thing by its id, so each must take over the right one: first by owner and
    name, and then in order. With `same_kind`, a shield never takes over from armor.
    """
    by_name: dict[tuple[int, str], list[Thing]] = {}
    for thing in reversed(earlier):
        by_name.setdefault((thing.owner, _series(thing)), []).append(thing)
    pairs: list[Thing | None] = []
    for thing in new:
        namesakes = by_name.get((thing.owner, _series(thing)))
        pairs.append(namesakes.pop() if namesakes else None)

    taken = {thing.id for thing in pairs if thing}
    by_kind: dict[str, list[Thing]] = {}
    for thing in reversed(earlier):
        if thing.id not in taken:
            by_kind.setdefault(thing.kind if same_kind else "", []).append(thing)
    for index, thing in enumerate(new):
        left = by_kind.get(thing.kind if same_kind else "")
        if pairs[index] is None and left:
            pairs[index] = left.pop()
    return pairs
