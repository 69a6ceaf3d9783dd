"""The catalogue of one game: its built-in pack, and whatever the user has installed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from dented.content.packs import cache
from dented.content.packs.model import Pack
from dented.core.catalogue import Entry, Saving
from dented.core.errors import Refusal
from dented.core.rules.interface import Game
from dented.core.text import cited, counted, listed, normalize, unknown


class _Lookup:
    """One pack's entries by id or alias, and by name."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    @cached_property
    def by_id(self) -> dict[tuple[str, str], Entry]:
        found = {(e.section, normalize(alias)): e for e in reversed(self.pack.entries) for alias in e.aliases}
        return found | {(entry.section, normalize(entry.id)): entry for entry in self.pack.entries}

    @cached_property
    def by_name(self) -> dict[tuple[str, str], list[Entry]]:
        found: dict[tuple[str, str], list[Entry]] = {}
        for entry in self.pack.entries:
            found.setdefault((entry.section, normalize(entry.name)), []).append(entry)
        return found

    def with_id(self, sections: Sequence[str], word: str) -> list[Entry]:
        return [self.by_id[section, word] for section in sections if (section, word) in self.by_id][:1]

    def with_name(self, sections: Sequence[str], word: str) -> list[Entry]:
        return next(
            (self.by_name[section, word] for section in sections if (section, word) in self.by_name), []
        )


class Library:
    """Nothing is read until it is needed, and installed packs not until the built-in one has no answer."""

    def __init__(self, game: Game[Any], trying: Sequence[Pack] = ()) -> None:
        """Packs in `trying` stand in for installed ones of the same id, so that they can be checked."""
        self.game = game
        self.edition = 0  # rises whenever the packs are read again
        self._trying = trying
        self._stamps: list[cache.Stamp] | None = None

    @cached_property
    def _built_in(self) -> _Lookup:
        tried = [pack for pack in self._trying if pack.id == self.game.id]
        return _Lookup(tried[0] if tried else cache.built_in(self.game.id))

    @cached_property
    def _installed(self) -> list[Pack]:
        self._stamps = [cache.stamp(path) for path in cache.installed_paths()]
        tried = {pack.id for pack in self._trying}
        return [
            pack for pack in cache.installed() if pack.rules in (self.game.id, "") and pack.id not in tried
        ]

    @cached_property
    def _others(self) -> list[_Lookup]:
        packs = [*self._trying, *(pack for pack in self._installed if not pack.problems)]
        return [_Lookup(pack) for pack in packs if pack.id != self.game.id]

    @property
    def packs(self) -> list[Pack]:
        return [lookup.pack for lookup in (self._built_in, *self._others)]

    def faults(self) -> list[str]:
        """A line for each installed pack that cannot be used."""
        broken = (pack for pack in self._installed if pack.problems)
        return [f"Pack {pack.label} is not loaded: {pack.problems[0]}" for pack in broken]

    def _groups(self, within: str, only: bool) -> Iterator[list[_Lookup]]:
        if within == self.game.id:
            yield [self._built_in]
        elif within:
            alike = [lookup for lookup in self._others if normalize(lookup.pack.id) == normalize(within)]
            yield [lookup for lookup in alike if lookup.pack.id == within] or alike[:1]
        if not only:
            yield [self._built_in]
            yield self._others

    def get(self, sections: Sequence[str], word: str, within: str = "") -> Entry | None:
        pack, colon, name = word.rpartition(":")
        if not (key := normalize(name)):
            return None
        for group in self._groups(pack.lower() if colon else within, only=bool(colon)):
            for search in (_Lookup.with_id, _Lookup.with_name):
                found = [entry for lookup in group for entry in search(lookup, sections, key)]
                if len(found) > 1:
                    raise Refusal(
                        f"{cited(word)} could be {listed(entry.full_id for entry in found)}. Say which."
                    )
                if found:
                    return found[0]
        return None

    def entries(self, sections: Sequence[str]) -> Iterable[Entry]:
        return (entry for pack in self.packs for entry in pack.entries if entry.section in sections)

    def missing(self, what: str, sections: Sequence[str], word: str, also: Iterable[str] = ()) -> Exception:
        known = (entry.full_id if ":" in word else entry.id for entry in self.entries(sections))
        return Refusal(" ".join([str(unknown(what, word, [*also, *known])), *self.faults()[:3]]))

    def save(self, saving: Saving) -> str:
        from dented.content.authoring.save import save

        message = save(self.game, saving)
        self._forget()
        return message

    def _forget(self) -> None:
        for name in ("_installed", "_others"):
            vars(self).pop(name, None)
        self._stamps = None
        self.edition += 1

    def refresh(self) -> None:
        """Notice packs that were edited, added or removed since they were read."""
        if self._stamps not in (None, [cache.stamp(path) for path in cache.installed_paths()]):
            self._forget()

    def reload(self) -> str:
        self._forget()
        count = sum(1 for _ in self.entries(("items", "materials", "encounters")))
        entries = counted(count, "entry", "entries")
        return "\n".join([f"Read {counted(len(self.packs), 'pack')}, with {entries}.", *self.faults()])
