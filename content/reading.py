"""The one loader, for built-in and community packs alike. It gathers every problem, and raises none."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from dented.content import fields
from dented.content.files import BadFile, megabytes, read_toml
from dented.content.pack import Pack, Problem
from dented.core import limits
from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.rules import load_game
from dented.core.rules.game import Game
from dented.core.text import clean, fold, shorten, titled, unknown
from dented.core.values import Key, Keys

R = TypeVar("R")
_SPELLINGS = {"licence": "license"}


def pack_files(path: Path) -> list[Path]:
    """A pack's TOML files, the one with `[pack]` first. Hidden files and folders are no part of it."""
    if not path.is_dir():
        return [path]
    found = []
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [
            Path(folder, n) for n in sorted(names) if n.lower().endswith(".toml") and not n.startswith(".")
        ]
        found += [Path(folder, name) for name in folders if Path(folder, name).is_symlink()]
    return sorted(found, key=lambda file: (file.parent, file.name.lower()) != (path, "pack.toml"))


def read_pack(path: Path) -> Pack:
    pack = Pack(path=str(path))
    documents = list(_documents(pack, path))
    if not documents or (pack.problems and documents[0][0] != _file_name(path, pack_files(path)[0])):
        return pack
    game = _Reader(pack, documents[0][0]).header(documents[0][1])
    if sum(map(_entry_count, (data for _, data in documents))) > limits.PACK_ENTRIES:
        message = f"A pack can have at most {limits.PACK_ENTRIES:,} entries. Split it."
        pack.problems.append(Problem(documents[0][0], message))
    elif game:
        seen: dict[tuple[str, str], str] = {}
        for number, (file, data) in enumerate(documents):
            _Reader(pack, file).body(game, data, seen, is_first=not number, in_folder=path.is_dir())
    return pack


def _file_name(root: Path, file: Path) -> str:
    return clean(root.name if file == root else str(file.relative_to(root)))


def _documents(pack: Pack, path: Path) -> Iterator[tuple[str, Keys]]:
    files = pack_files(path)
    if path.is_dir():
        if not files or files[0].parent != path or files[0].name.lower() != "pack.toml":
            pack.problems.append(
                Problem(clean(path.name), "A pack's folder needs a pack.toml, with the [pack] table.")
            )
            return
        if sum(file.lstat().st_size for file in files) > limits.PACK_BYTES:
            message = f"Its files are larger than the limit of {megabytes(limits.PACK_BYTES)}."
            pack.problems.append(Problem(clean(path.name), message))
            return
    for file in files:
        try:
            if file != path and file.is_symlink():
                raise BadFile("It is a link, which could lead outside the pack. Put the file itself there.")
            yield _file_name(path, file), read_toml(file, limits.PACK_BYTES)
        except BadFile as error:
            pack.problems.append(Problem(_file_name(path, file), str(error), line=error.line))


def _entry_count(data: Keys) -> int:
    sections = [table for name, table in data.items() if name.lower() != "pack" and isinstance(table, dict)]
    tables = next((table for name, table in data.items() if name.lower() == "tables"), None)
    rows = [table for table in tables.values() if isinstance(table, dict)] if isinstance(tables, dict) else []
    return sum(map(len, sections + rows))


class _Reader:
    """Reads one file into a pack."""

    def __init__(self, pack: Pack, file: str) -> None:
        self.pack = pack
        self.file = file

    def fault(self, message: object, entry: str = "", key: str = "") -> None:
        self.pack.problems.append(
            Problem(self.file, str(message), shorten(clean(entry), 90), shorten(clean(key)))
        )

    def attempt(self, read: Callable[[Any], R], raw: object, entry: str, key: str = "") -> R | None:
        try:
            return read(raw)
        except Refusal as refusal:
            self.fault(refusal, entry, key)
            return None

    def table(self, raw: object, entry: str) -> Keys:
        if isinstance(raw, dict):
            return raw
        self.fault(f"It should be a table, headed [{shorten(clean(entry))}] in single brackets.", entry)
        return {}

    def known(
        self, raw: object, entry: str, names: Mapping[str, Any] | tuple[str, ...], what: str = "key"
    ) -> Keys:
        """A table with its keys in their usual spelling."""
        found: Keys = {}
        for typed, value in self.table(raw, entry).items():
            name = typed if typed in names else typed.strip().lower().replace("-", "_").replace(" ", "_")
            name = _SPELLINGS.get(name, name)
            if name not in names:
                self.fault(unknown(what, typed, names), entry, typed)
            elif name in found:
                self.fault(f"'{name}' is given twice, in different spellings. Keep one.", entry, typed)
            else:
                found[name] = value
        return found

    def values(self, table: Keys, entry: str, keys: Mapping[str, Key]) -> Keys:
        found: Keys = {}
        for name, raw in table.items():
            try:
                found[name] = keys[name].value.read(raw)
            except Refusal as refusal:
                self.fault(refusal, entry, name)
        return found

    def header(self, data: Keys) -> Game[Any] | None:
        raw = next((table for name, table in data.items() if name.lower() == "pack"), None)
        if raw is None:
            self.known(data, "", fields.SECTIONS, "section")
            self.fault("It needs a [pack] table, with an id and rules.")
            return None
        table = self.known(raw, "pack", fields.HEADER)
        for name, value in self.values(table, "pack", fields.HEADER).items():
            setattr(self.pack, name, value)
        for name in ("id", "rules"):
            if name not in table:
                self.fault(f"It is missing. {fields.HEADER[name].help}.", "pack", name)
        self.pack.name = self.pack.name or titled(self.pack.id)
        return load_game(self.pack.rules) if self.pack.rules else None

    def body(
        self,
        game: Game[Any],
        data: Keys,
        seen: dict[tuple[str, str], str],
        *,
        is_first: bool,
        in_folder: bool,
    ) -> None:
        sections = self.known(data, "", fields.SECTIONS, "section")
        if sections.pop("pack", None) is not None and not is_first:
            self.fault("Only pack.toml has the [pack] table. Remove this one.", "pack")
        for entry, where in self._entries(game, sections):
            if earlier := seen.get((entry.section, fold(entry.id))):
                self.fault(f"It has the same id as {earlier}. Rename one.", where)
            seen[entry.section, fold(entry.id)] = f"[{where}] in {self.file}"
            self.pack.entries.append(entry)
            if in_folder:
                self.pack.files[f"{entry.section}.{entry.id}"] = self.file

    def _entries(self, game: Game[Any], sections: Keys) -> Iterator[tuple[Entry, str]]:
        for name, rows in self.known(sections.pop("tables", {}), "tables", game.tables, "table").items():
            for row, raw in self.table(rows, f"tables.{name}").items():
                row_id = self.attempt(fields.entry_id, row, f"tables.{name}", row)
                value = self.attempt(game.tables[name].value.read, raw, f"tables.{name}", row)
                if row_id and value is not None:
                    yield Entry(self.pack.id, name, row_id, keys={"value": value}), f"tables.{name}.{row_id}"
        kinds = {"materials": fields.material_fields(game), "items": fields.item_fields(game)}
        for section, entries in sections.items():
            keys = kinds.get(section, fields.ENCOUNTER)
            names = {**keys, **fields.OWNED} if section == "items" else keys
            for typed, raw in self.table(entries, section).items():
                where, count = f"{section}.{typed}", len(self.pack.problems)
                entry_id = self.attempt(fields.entry_id, typed, where)
                table = self.known(raw, where, names)
                parts = [
                    p
                    for name in fields.OWNED
                    if name in table
                    for p in self._parts(game, table.pop(name), where, name)
                ]
                entry = self._entry(section, entry_id or "", self.values(table, where, keys), tuple(parts))
                if len(self.pack.problems) == count and section == "materials":
                    self.attempt(game.check_material, entry.keys, where)
                elif len(self.pack.problems) == count and section == "encounters" and not entry.add:
                    self.fault('It is missing. List what to add, as in ["wood x2 as Crate"].', where, "add")
                if entry_id:
                    yield entry, where

    def _entry(self, section: str, entry_id: str, keys: Keys, parts: tuple[Entry | str, ...] = ()) -> Entry:
        return Entry(
            self.pack.id,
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

    def _parts(self, game: Game[Any], raw: object, owner: str, key: str) -> Iterator[Entry | str]:
        """A list of tables and `add` lines, or a table of tables by name."""
        keys = fields.part_fields(game)
        listed = raw if isinstance(raw, list) else [raw]
        named = raw.items() if isinstance(raw, dict) else (("", part) for part in listed)
        for number, (name, part) in enumerate(named, 1):
            where = f"{owner}.{key}.{name or number}"
            if isinstance(part, str) and not name:
                yield from self.attempt(fields.ENCOUNTER["add"].value.read, part, owner, key) or ()
                continue
            table = self.known(part, where, keys)
            if name:
                table.setdefault("name", titled(name))
            if not table.keys() & {"name", "item"} and isinstance(part, dict):
                self.fault("It is missing. Give the part a name, or an item to start from.", where, "name")
            yield self._entry("items", "", self.values(table, where, keys), ())
