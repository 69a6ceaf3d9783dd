"""Looks up entries in one game's packs: the built-in one, and whatever the user has installed."""

from _thread import allocate_lock  # `threading` takes a millisecond to import
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from dented.content.catalogue.pack_index import PackIndex, index_of
from dented.content.catalogue.shelf import Shelf
from dented.content.packs import cache, discovery
from dented.content.packs.model import BESTIARY, BESTIARY_RULES, Pack
from dented.core.catalogue import Entry
from dented.core.errors import Ambiguous, Refusal
from dented.core.rules.interface import Game
from dented.core.spelling import near_miss, unknown
from dented.core.state.records import Thing
from dented.core.text import cited, counted, listed, normalize

_MAX_FAULTS_SHOWN = 3


class _Installed(Struct):
    """The installed packs, as they were read at one time."""

    fingerprints: list[cache.Fingerprint]
    packs: list[Pack]  # of this game, and those too broken to say which game they are for
    indexes: list[PackIndex]  # of each that is usable, apart from the built-in one


class ReadOnlyLibrary:
    """A game's catalogue, for code that only looks entries up. `Library` adds saving.

    Packs load on first use, and installed ones only when the built-in pack has no answer.
    """

    def __init__(self, game: Game[Thing], overrides: Sequence[Pack] = ()) -> None:
        """Each pack in `overrides` is used as if installed, in place of any with the same id."""
        self.game = game
        self.edition = 0  # rises whenever the packs are read again
        self._overrides = overrides
        self._installed: _Installed | None = None  # until they are needed
        self._lock = allocate_lock()  # for that, which a dashboard loads on a thread

    @cached_property
    def _built_in_index(self) -> PackIndex:
        for pack in self._overrides:
            if pack.id == self.game.id:
                return index_of(pack)
        return index_of(discovery.built_in(self.game.id))

    def _load(self) -> _Installed:
        with self._lock:
            if self._installed is None:
                fingerprints = _installed_fingerprints()
                overridden = {pack.id for pack in self._overrides}
                packs = [pack for pack in discovery.installed() if pack.rules in (self.game.id, "")]
                packs = [pack for pack in packs if pack.id not in overridden]
                usable = (*self._overrides, *(pack for pack in packs if not pack.problems))
                indexes = [index_of(pack) for pack in usable if pack.id != self.game.id]
                self._installed = _Installed(fingerprints, packs, indexes)
            return self._installed

    @property
    def _installed_packs(self) -> list[Pack]:
        return self._load().packs

    @property
    def _other_indexes(self) -> list[PackIndex]:
        return self._load().indexes

    @property
    def packs(self) -> list[Pack]:
        """Every usable pack, with the built-in one first."""
        return [index.pack for index in self._all_indexes]

    @property
    def _all_indexes(self) -> list[PackIndex]:
        return [self._built_in_index, *self._other_indexes]

    def faults(self) -> list[str]:
        """Return a message for each installed pack that cannot be used."""
        broken = [pack for pack in self._installed_packs if pack.problems]
        return [f"Pack {pack.label} is not loaded: {pack.problems[0]}" for pack in broken]

    def get(self, sections: Sequence[str], word: str, within: str = "") -> Entry | None:
        """Find the entry that `word` names by id, alias or name. Refuse if several fit equally well.

        `pack:entry` searches only that pack. A bare word searches the pack `within`, then the built-in
        pack, then all the others together, and last the bestiary.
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

    def _search_order(self, within: str) -> Iterator[list[PackIndex]]:
        """Yield groups of packs one at a time, so that later ones load only if they are needed."""
        yield self._indexes_for(within)
        yield [self._built_in_index]
        yield [index for index in self._other_indexes if not index.pack.books]
        yield [index for index in self._other_indexes if index.pack.books]

    def _indexes_for(self, pack_id: str) -> list[PackIndex]:
        """List the pack with exactly this id, or else the first whose id normalizes to the same."""
        if not pack_id:
            return []
        if pack_id == self.game.id:
            return [self._built_in_index]
        similar = [index for index in self._other_indexes if normalize(index.pack.id) == normalize(pack_id)]
        exact = [index for index in similar if index.pack.id == pack_id]
        return exact or similar[:1]

    def entries(self, sections: Sequence[str]) -> Iterable[Entry]:
        """Iterate over every usable pack's entries in the given sections.

        The bestiary's have only their id, name and kind; `get` reads one whole.
        """
        return (entry for index in self._all_indexes for entry in index.entries(sections))

    def shelves(self, sections: Sequence[str]) -> list[Shelf]:
        """Give the catalogue's rows for the given sections."""
        return [shelf for index in self._all_indexes for shelf in index.shelves(sections)]

    def bestiary_advice(self, sections: Sequence[str]) -> str:
        """Say how to get the bestiary, if it is not installed and would add to these sections."""
        if self.game.id != BESTIARY_RULES or "items" not in sections:
            return ""
        if any(pack.id == BESTIARY for pack in self._installed_packs):
            return ""
        return f"For Pathfinder's creatures, run 'dented pack add {BESTIARY}' in a shell."

    def ids(self, section: str, pack: str = "") -> Sequence[str]:
        """List the ids in a section, of one pack or of all."""
        indexes = self._indexes_for(pack) if pack else self._all_indexes
        return list(dict.fromkeys(each for index in indexes for each in index.ids(section)))

    def missing(self, what: str, sections: Sequence[str], word: str, also: Iterable[str] = ()) -> Refusal:
        """Return the refusal for a word that names nothing, with a suggestion and any broken packs."""
        ids: list[str] = []
        for index in self._all_indexes:
            for section in sections:
                if ":" in word:
                    near = index.ids_spelt_like(section, word.rpartition(":")[2])
                    ids += [f"{index.pack.id}:{each}" for each in near]
                else:
                    ids += index.ids_spelt_like(section, word)
        refusal = unknown(what, word, [*also, *ids])
        advice = self.faults()[:_MAX_FAULTS_SHOWN]
        is_slip = refusal.suggestion and near_miss(word, [refusal.suggestion])
        if not is_slip and word.rpartition(":")[0].lower() in ("", BESTIARY):
            advice.append(self.bestiary_advice(sections))
        return refusal.advising(" ".join(advice).strip())

    def refresh(self) -> None:
        """Drop the loaded packs if any was edited, added or removed since they were read."""
        if self._installed and self._installed.fingerprints != _installed_fingerprints():
            self._forget_installed()

    def reload(self) -> str:
        """Read the installed packs again, and return a summary for the user."""
        self._forget_installed()
        entry_count = sum(1 for _ in self.entries(("items", "materials", "encounters")))
        summary = f"Read {counted(len(self.packs), 'pack')}, with {counted(entry_count, 'entry', 'entries')}."
        return "\n".join([summary, *self.faults()])

    def _forget_installed(self) -> None:
        with self._lock:
            self._installed = None
            self.edition += 1


def _find(indexes: list[PackIndex], sections: Sequence[str], key: str) -> list[Entry]:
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
