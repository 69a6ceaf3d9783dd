"""The one loader, for built-in and community packs alike. It gathers every problem, and raises none."""

import filecmp
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from dented.content.packs import format
from dented.content.packs.model import BUILT_IN, Pack, Problem
from dented.content.packs.toml_files import pack_files, read_documents
from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.option_types import Keys, Option
from dented.core.rules import game_ids, load_game
from dented.core.rules.interface import Game
from dented.core.text import clean, nearest, normalize, shorten, titled, unknown

__all__ = ["MISSPELT", "Reading", "Site", "pack_files", "read_in_full", "read_pack"]

R = TypeVar("R")
MISSPELT = "?"  # among an entry's doubts: it has a key that could be meant for any
_SPELLINGS = {"licence": "license"}


class Site(Struct, frozen=True, gc=False):
    """An entry, a part or a piece of gear, and where it is written."""

    file: str
    where: str
    entry: Entry
    doubts: frozenset[str]  # keys that were written but could not be read
    owned: tuple[tuple[str, "Site | str"], ...] = ()  # each under the key that lists it


class Reading(Struct):
    """A pack, with what a deeper check needs to say where a problem is and not to repeat one."""

    pack: Pack
    stamp: str = "this-pack"  # the pack that its entries name, even if it has no usable id
    sites: list[Site] = []
    unread: set[str] = set()  # folded ids of entries that were written but could not be read
    is_partial: bool = False  # a whole file could not be read


def read_pack(path: Path) -> Pack:
    return read_in_full(path).pack


def read_in_full(path: Path) -> Reading:
    reading = Reading(Pack(path=str(path)))
    documents = read_documents(path, reading.pack.problems)
    reading.is_partial = bool(reading.pack.problems)
    if not documents or (head := documents[0][1]) is None:
        return reading
    if game := _Reader(reading, documents[0][0]).header(head):
        seen: dict[tuple[str, str], str] = {}
        for number, (file, data) in enumerate(documents):
            _Reader(reading, file).body(game, data or {}, seen, is_first=not number, in_folder=path.is_dir())
    return reading


class _Reader:
    """Reads one file into a pack."""

    def __init__(self, reading: Reading, file: str) -> None:
        self.reading = reading
        self.pack = reading.pack
        self.file = file

    def fault(self, message: object, entry: str = "", key: str = "") -> None:
        self.pack.problems.append(Problem.at(self.file, message, entry, key))

    def attempt(self, read: Callable[[Any], R], raw: object, entry: str, key: str = "") -> R | None:
        try:
            return read(raw)
        except Refusal as refusal:
            self.fault(refusal, entry, key)
            return None

    def table(self, raw: object, entry: str) -> Keys:
        if isinstance(raw, dict):
            return raw
        heading = shorten(clean(entry)) + ".ID" * (entry in format.ENTRY_SECTIONS)
        self.fault(f"It should be a table, headed [{heading}] in single brackets.", entry)
        return {}

    def known(self, raw: object, entry: str, names: Collection[str], what: str = "key") -> Keys:
        """A table with its keys in their usual spelling."""
        found: Keys = {}
        for typed, value in self.table(raw, entry).items():
            name = typed if typed in names else typed.strip().lower().replace("-", "_").replace(" ", "_")
            name = _SPELLINGS.get(name, name)
            if name not in names:
                self.fault(unknown(what, typed, names), entry, typed)
                if what != "key" and isinstance(value, dict):
                    self.reading.unread.update(map(normalize, value))
            elif name not in found:
                found[name] = value
            elif what != "key" and _can_merge(found[name], value):
                found[name] = found[name] | value
            else:
                self.fault(f"'{name}' is given twice, in different spellings. Keep one.", entry, typed)
        return found

    def values(self, table: Keys, entry: str, keys: Mapping[str, Option]) -> Keys:
        found: Keys = {}
        for name, raw in table.items():
            try:
                found[name] = keys[name].value.read(raw)
            except Refusal as refusal:
                self.fault(refusal, entry, name)
        return found

    def doubts(self, since: int, names: Collection[str]) -> frozenset[str]:
        """The keys behind the latest problems."""
        keys = {problem.key for problem in self.pack.problems[since:]}
        misspelt = keys.difference(names)
        guesses = {nearest(key, names) or MISSPELT for key in misspelt}
        return frozenset(keys - misspelt | guesses | ({MISSPELT} if misspelt else set()))

    def header(self, data: Keys) -> Game[Any] | None:
        raw = next((table for name, table in data.items() if name.strip().lower() == "pack"), None)
        if raw is None:
            self.known(data, "", format.SECTIONS, "section")
            self.fault("It needs a [pack] table, with an id and rules.")
            return None
        since = len(self.pack.problems)
        table = self.known(raw, "pack", format.HEADER)
        for name, value in self.values(table, "pack", format.HEADER).items():
            setattr(self.pack, name, value)
        for name in ("id", "rules"):
            if name not in table and isinstance(raw, dict) and name not in self.doubts(since, format.HEADER):
                self.fault(f"It is missing. {format.HEADER[name].help}.", "pack", name)
        if self._poses_as_built_in():
            self.fault(f"'{self.pack.id}' is the id of a built-in pack. Choose another.", "pack", "id")
        elif self.pack.id:
            self.reading.stamp = self.pack.id
        self.pack.name = self.pack.name or titled(self.pack.id)
        return load_game(self.pack.rules) if self.pack.rules else None

    def _poses_as_built_in(self) -> bool:
        pack = self.pack
        return pack.id in game_ids() and not filecmp.cmp(pack.path, BUILT_IN / f"{pack.id}.toml")

    def body(
        self,
        game: Game[Any],
        data: Keys,
        seen: dict[tuple[str, str], str],
        *,
        is_first: bool,
        in_folder: bool,
    ) -> None:
        sections = self.known(data, "", format.SECTIONS, "section")
        if sections.pop("pack", None) is not None and not is_first:
            self.fault("Only pack.toml has the [pack] table. Remove this one.", "pack")
        for site in (*self._rows(game, sections.pop("tables", {})), *self._entries(game, sections)):
            entry = site.entry
            if earlier := seen.get((entry.section, normalize(entry.id))):
                self.fault(f"It has the same id as {earlier}. Rename one.", site.where)
            seen[entry.section, normalize(entry.id)] = f"[{shorten(clean(site.where), 90)}] in {self.file}"
            self.pack.entries.append(entry)
            self.reading.sites.append(site)
            if in_folder:
                self.pack.files[f"{entry.section}.{entry.id}"] = self.file

    def _rows(self, game: Game[Any], tables: object) -> Iterator[Site]:
        for name, rows in self.known(tables, "tables", game.tables, "table").items():
            for row, raw in self.table(rows, f"tables.{name}").items():
                row_id = self.attempt(format.entry_id, row, f"tables.{name}", row)
                value = self.attempt(game.tables[name].value.read, raw, f"tables.{name}", row)
                if row_id and value is not None:
                    entry = Entry(self.reading.stamp, name, row_id, keys={"value": value})
                    yield Site(self.file, f"tables.{name}.{row_id}", entry, frozenset())
                else:
                    self.reading.unread.add(normalize(row))

    def _entries(self, game: Game[Any], sections: Keys) -> Iterator[Site]:
        for section, entries in sections.items():
            keys = format.section_fields(game, section)
            names = {**keys, **format.OWNED} if section == "items" else keys
            for typed, raw in self.table(entries, section).items():
                where = f"{section}.{typed}"
                entry_id = self.attempt(format.entry_id, typed, where)
                since = len(self.pack.problems)
                table = self.known(raw, where, names)
                lists = [(name, table.pop(name)) for name in format.OWNED if name in table]
                values, doubts = self.values(table, where, keys), self.doubts(since, names)
                owned = tuple((name, p) for name, of in lists for p in self._parts(game, of, where, name))
                parts = tuple(part if isinstance(part, str) else part.entry for _, part in owned)
                entry = self._entry(section, entry_id or "", values, parts)
                if section == "materials" and not doubts:
                    self.attempt(game.check_material, entry.keys, where)
                    doubts = self.doubts(since, names)
                elif section == "encounters" and not doubts and not entry.add:
                    self.fault('It is missing. List what to add, as in ["wood x2 as Crate"].', where, "add")
                if entry_id:
                    yield Site(self.file, where, entry, doubts, owned)
                else:
                    self.reading.unread.add(normalize(typed))

    def _entry(self, section: str, entry_id: str, keys: Keys, parts: tuple[Entry | str, ...] = ()) -> Entry:
        return Entry(
            self.reading.stamp,
            section,
            entry_id,
            name=keys.pop("name", "") or titled(entry_id),
            kind=keys.pop("kind", ""),
            aliases=tuple(keys.pop("aliases", ())),
            note=keys.pop("note", ""),
            caution=keys.pop("caution", ""),
            base=keys.pop("item", ""),
            add=tuple(keys.pop("add", ())),
            parts=parts,
            keys=keys,
        )

    def _parts(self, game: Game[Any], raw: object, owner: str, key: str) -> Iterator[Site | str]:
        """A list of tables and `add` lines, or a table of tables by name."""
        keys = format.part_fields(game)
        is_by_name = isinstance(raw, dict) and not any(str(name).lower() in ("name", "item") for name in raw)
        listed = raw if isinstance(raw, list) else [raw]
        named = raw.items() if isinstance(raw, dict) and is_by_name else (("", part) for part in listed)
        for number, (name, part) in enumerate(named, 1):
            where, since = f"{owner}.{key}.{name or number}", len(self.pack.problems)
            if isinstance(part, str) and not name:
                yield from self.attempt(format.ENCOUNTER["add"].value.read, part, owner, key) or ()
                continue
            table = self.known(part, where, keys)
            if name:
                table.setdefault("name", titled(name))
            values, doubts = self.values(table, where, keys), self.doubts(since, keys)
            if not {*table, *doubts} & {"name", "item"} and isinstance(part, dict):
                self.fault("It is missing. Give the part a name, or an item to start from.", where, "name")
            yield Site(self.file, where, self._entry("items", "", values), doubts)


def _can_merge(one: object, other: object) -> bool:
    """[Items.door] and [items.wall] are one section."""
    return isinstance(one, dict) and isinstance(other, dict) and one.keys().isdisjoint(other)
