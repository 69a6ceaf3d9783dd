"""Looks up entries in one game's packs: the built-in one, and whatever the user has installed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from dented.content.packs import cache, discovery
from dented.content.packs.model import Pack
from dented.core.catalogue import Entry
from dented.core.errors import Ambiguous, Refusal
from dented.core.rules.interface import Game
from dented.core.spelling import unknown
from dented.core.state.records import Thing
from dented.core.text import cited, counted, listed, normalize

_MAX_FAULTS_SHOWN = 3


class _PackIndex:
    """One pack's entries by section and normalized word. Each table is built on first use."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    @cached_property
    def _by_id(self) -> dict[tuple[str, str], Entry]:
        index = {(entry.section, normalize(entry.id)): entry for entry in self.pack.entries}
        for entry in self.pack.entries:
            for alias in entry.aliases:
                index.setdefault((entry.section, normalize(alias)), entry)
        return index

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Entry]]:
        index: dict[tuple[str, str], list[Entry]] = {}
        for entry in self.pack.entries:
            index.setdefault((entry.section, normalize(entry.name)), []).append(entry)
        return index

    @cached_property
    def ids(self) -> dict[str, list[str]]:
        """The ids in each section."""
        found: dict[str, list[str]] = {}
        for entry in self.pack.entries:
            found.setdefault(entry.section, []).append(entry.id)
        return found

    def with_id(self, sections: Sequence[str], word: str) -> list[Entry]:
        """List the entry with this id or alias, from the first section that has one."""
        for section in sections:
            if (section, word) in self._by_id:
                return [self._by_id[section, word]]
        return []

    def with_name(self, sections: Sequence[str], word: str) -> list[Entry]:
        """List the entries with this name, from the first section that has any."""
        for section in sections:
            if (section, word) in self._by_name:
                return self._by_name[section, word]
        return []


class ReadOnlyLibrary:
    """A game's catalogue, for code that only looks entries up. `Library` adds saving.

    Packs load on first use, and installed ones only when the built-in pack has no answer.
    """

    def __init__(self, game: Game[Thing], overrides: Sequence[Pack] = ()) -> None:
        """Each pack in `overrides` is used as if installed, in place of any with the same id."""
        self.game = game
        self.edition = 0  # rises whenever the packs are read again
        self._overrides = overrides
        self._fingerprints: list[cache.Fingerprint] | None = None  # None until installed packs load

    @cached_property
    def _built_in_index(self) -> _PackIndex:
        for pack in self._overrides:
            if pack.id == self.game.id:
                return _PackIndex(pack)
        return _PackIndex(discovery.built_in(self.game.id))

    @cached_property
    def _installed_packs(self) -> list[Pack]:
        """The installed packs of this game, and those too broken to say which game they are for."""
        self._fingerprints = _installed_fingerprints()
        overridden = {pack.id for pack in self._overrides}
        packs = [pack for pack in discovery.installed() if pack.rules in (self.game.id, "")]
        return [pack for pack in packs if pack.id not in overridden]

    @cached_property
    def _other_indexes(self) -> list[_PackIndex]:
        """An index of each usable pack but the built-in one."""
        usable = [pack for pack in self._installed_packs if not pack.problems]
        return [_PackIndex(pack) for pack in (*self._overrides, *usable) if pack.id != self.game.id]

    @property
    def packs(self) -> list[Pack]:
        """Every usable pack, with the built-in one first."""
        return [index.pack for index in (self._built_in_index, *self._other_indexes)]

    def faults(self) -> list[str]:
        """Return a message for each installed pack that cannot be used."""
        broken = [pack for pack in self._installed_packs if pack.problems]
        return [f"Pack {pack.label} is not loaded: {pack.problems[0]}" for pack in broken]

    def get(self, sections: Sequence[str], word: str, within: str = "") -> Entry | None:
        """Find the entry that `word` names by id, alias or name. Refuse if several fit equally well.

        `pack:entry` searches only that pack. A bare word searches the pack `within`, then the built-in
        pack, then all the others together.
        """
        pack_id, colon, name = word.rpartition(":")
        key = normalize(name)
        if not key:
            return None
        groups = [self._indexes_for(pack_id.lower())] if colon else self._search_order(within)
        for indexes in groups:
            found = _find(indexes, sections, key)
            if len(found) > 1:
                choices = [entry.full_id for entry in found]
                raise Ambiguous(
                    f"{cited(word)} could be {listed(choices)}. Say which.", word=word, choices=choices
                )
            if found:
                return found[0]
        return None

    def _search_order(self, within: str) -> Iterator[list[_PackIndex]]:
        """Yield groups of packs one at a time, so that later ones load only if they are needed."""
        yield self._indexes_for(within)
        yield [self._built_in_index]
        yield self._other_indexes

    def _indexes_for(self, pack_id: str) -> list[_PackIndex]:
        """List the pack with exactly this id, or else the first whose id normalizes to the same."""
        if not pack_id:
            return []
        if pack_id == self.game.id:
            return [self._built_in_index]
        similar = [index for index in self._other_indexes if normalize(index.pack.id) == normalize(pack_id)]
        exact = [index for index in similar if index.pack.id == pack_id]
        return exact or similar[:1]

    def entries(self, sections: Sequence[str]) -> Iterable[Entry]:
        """Iterate over every usable pack's entries in the given sections."""
        return (entry for pack in self.packs for entry in pack.entries if entry.section in sections)

    def ids(self, section: str, pack: str = "") -> Sequence[str]:
        """List the ids in a section, of one pack or of all."""
        indexes = self._indexes_for(pack) if pack else [self._built_in_index, *self._other_indexes]
        return list(dict.fromkeys(each for index in indexes for each in index.ids.get(section, ())))

    def missing(self, what: str, sections: Sequence[str], word: str, also: Iterable[str] = ()) -> Refusal:
        """Return the refusal for a word that names nothing, with a suggestion and any broken packs."""
        ids = [entry.full_id if ":" in word else entry.id for entry in self.entries(sections)]
        return unknown(what, word, [*also, *ids]).advising(" ".join(self.faults()[:_MAX_FAULTS_SHOWN]))

    def refresh(self) -> None:
        """Drop the loaded packs if any was edited, added or removed since they were read."""
        if self._fingerprints is not None and self._fingerprints != _installed_fingerprints():
            self._forget_installed()

    def reload(self) -> str:
        """Read the installed packs again, and return a summary for the user."""
        self._forget_installed()
        entry_count = len(list(self.entries(("items", "materials", "encounters"))))
        summary = f"Read {counted(len(self.packs), 'pack')}, with {counted(entry_count, 'entry', 'entries')}."
        return "\n".join([summary, *self.faults()])

    def _forget_installed(self) -> None:
        for cached_name in ("_installed_packs", "_other_indexes"):
            vars(self).pop(cached_name, None)
        self._fingerprints = None
        self.edition += 1


def _find(indexes: list[_PackIndex], sections: Sequence[str], key: str) -> list[Entry]:
    """List the entries with `key` as their id or alias, or if there are none, as their name."""
    found = []
    for index in indexes:
        found += index.with_id(sections, key)
    if not found:
        for index in indexes:
            found += index.with_name(sections, key)
    return found


def _installed_fingerprints() -> list[cache.Fingerprint]:
    return [cache.fingerprint(path) for path in discovery.installed_paths()]
