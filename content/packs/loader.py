"""Loads a pack, built-in or not, from its TOML. Mistakes are collected as problems, never raised."""

import filecmp
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from dented.content.packs import format
from dented.content.packs.entry_database import DATABASE_FILE, EntryDatabase
from dented.content.packs.line_numbers import LineNumbers
from dented.content.packs.model import BUILT_IN, Pack, Problem, printable_heading
from dented.content.packs.table_reader import TableReader, is_stand_in
from dented.content.packs.toml_files import ParsedFile, parse_pack_files
from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.option_types import Keys, Option
from dented.core.rules.games import game_ids, load_game
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.core.text import normalize, titled

_PART_NAMING_KEYS = ("name", "item")  # a part needs one of these


class LocatedEntry(Struct, frozen=True, gc=False):
    """An entry, a part or a piece of gear, with the place where it is written."""

    file: str
    heading: str  # items.cargo-hatch
    entry: Entry
    bad_keys: frozenset[str] = frozenset()  # keys that were written but could not be read
    # Each part or piece of gear, as a table or an `add` line, after the key that lists it.
    parts: tuple[tuple[str, "LocatedEntry | str"], ...] = ()


class LoadResult(Struct):
    """A loaded pack, with what the validator needs to place its problems and not repeat the loader's."""

    pack: Pack
    effective_id: str = "this-pack"  # the pack's id, or a placeholder if it has no usable one
    located_entries: list[LocatedEntry] = []
    unreadable_ids: set[str] = set()  # normalized ids of entries that were written but could not be read
    has_unreadable_file: bool = False
    game_id: str = ""  # the pack's, or if it names none that is known, the likeliest
    texts: dict[str, str] = {}  # of its files

    def settle_problems(self) -> None:
        """Give each problem its line, put them in that order, and drop those that were only stood in for."""
        lines: dict[str, LineNumbers] = {}
        problems = []
        for problem in self.pack.problems:
            if is_stand_in(problem.key):
                continue
            if not problem.line and self.texts.get(problem.file):
                if problem.file not in lines:
                    lines[problem.file] = LineNumbers(self.texts[problem.file])
                problem = replace(problem, line=lines[problem.file].of(problem))
            problems.append(problem)
        positions = {name: position for position, name in enumerate(self.texts)}
        self.pack.problems = sorted(problems, key=lambda each: (positions.get(each.file, -1), each.line))


def load_pack(path: Path) -> LoadResult:
    """Load the pack in a file or folder. Unlike the validator, this does not try to build its entries."""
    result = LoadResult(Pack(path=str(path)))
    files = parse_pack_files(path, result.pack.problems)
    result.texts = {file.name: file.text for file in files}
    result.has_unreadable_file = any(file.data is None or file.lacks_a_heading for file in files)
    if files and files[0].data is not None:
        _read_header(result, files[0].name, files[0].data)
        result.game_id = result.pack.rules or _likeliest_game(files)
        _read_entries(result, path, files)
    result.settle_problems()
    return result


def _likeliest_game(files: list[ParsedFile]) -> str:
    """Name the game that knows the most of a pack's words, so that the rest of it can still be checked."""
    words = {word.lower() for file in files for word in re.findall(r"\w+", file.text[:100_000])}
    return max(game_ids(), key=lambda game_id: len(words.intersection(load_game(game_id).keys)))


def _read_entries(result: LoadResult, path: Path, files: list[ParsedFile]) -> None:
    game = load_game(result.game_id)
    by_id: dict[tuple[str, str], LocatedEntry] = {}
    for file in files:
        reader = _EntryReader(result, file.name, game)
        for located in reader.read_file(file.data or {}, is_main_file=file is files[0]):
            entry = located.entry
            key = (entry.section, normalize(entry.id))
            if key in by_id:
                reader.report_duplicate(located, earlier=by_id[key])
            by_id[key] = located
            result.located_entries.append(located)
    result.pack.entries = [located.entry for located in result.located_entries]
    if path.is_dir() and (path / DATABASE_FILE).is_file():
        try:
            result.pack.books = EntryDatabase(path, result.effective_id).books()
        except Refusal as refusal:
            result.pack.problems.append(Problem.printable(DATABASE_FILE, refusal))


def read_item(game: Game[Thing], pack_id: str, table: Keys) -> Entry:
    """Read an item's table as the loader would from a file, leaving its id empty. Refuse any problem."""
    result = LoadResult(Pack(path=""), pack_id)
    (located,) = _EntryReader(result, "", game).read_file({"items": {"item": table}}, is_main_file=True)
    if result.pack.problems:
        problem = result.pack.problems[0]
        raise Refusal(f"{problem.key}: {problem.message}")
    return replace(located.entry, id="")


def _read_header(result: LoadResult, file: str, data: Keys) -> None:
    """Copy the `[pack]` table into the pack."""
    pack = result.pack
    reader = TableReader(file, pack.problems, result.unreadable_ids)
    headers = [table for name, table in data.items() if name.strip().lower() == "pack"]
    if not headers:
        if not result.has_unreadable_file:
            reader.report("It needs a [pack] table, with an id and rules.")
        return

    problem_count = len(pack.problems)
    table = reader.known_keys(headers[0], "pack", format.HEADER_KEYS)
    for name, value in reader.read_values(table, "pack", format.HEADER_KEYS).items():
        setattr(pack, name, value)
    if isinstance(headers[0], dict):
        bad_keys = reader.bad_keys_since(problem_count, format.HEADER_KEYS)
        for name in ("id", "rules"):
            if name not in table and name not in bad_keys:
                reader.report(f"It is missing. {format.HEADER_KEYS[name].help}.", "pack", name)

    if pack.id in game_ids() and not filecmp.cmp(pack.path, BUILT_IN / f"{pack.id}.toml"):
        reader.report(f"'{pack.id}' is the id of a built-in pack. Choose another.", "pack", "id")
    elif pack.id:
        result.effective_id = pack.id
    if not pack.name:
        pack.name = titled(pack.id)


class _EntryReader(TableReader):
    """Reads the entries and table rows of one file."""

    def __init__(self, result: LoadResult, file: str, game: Game[Thing]) -> None:
        super().__init__(file, result.pack.problems, result.unreadable_ids)
        self.pack_id = result.effective_id
        self.game = game

    def read_file(self, data: Keys, *, is_main_file: bool) -> list[LocatedEntry]:
        """Return the file's table rows, then its other entries."""
        sections = self.known_sections(data, "", format.SECTIONS, "section")
        header = sections.pop("pack", None)
        if header is not None and not is_main_file:
            self.report("Only pack.toml has the [pack] table. Remove this one.", "pack")
        entries = list(self._read_table_rows(sections.pop("tables", {})))
        for section, raw in sections.items():
            entries += self._read_section(section, raw)
        return entries

    def report_duplicate(self, located: LocatedEntry, earlier: LocatedEntry) -> None:
        """Report that an entry has the id of an earlier one."""
        place = f"[{printable_heading(earlier.heading)}] in {earlier.file}"
        self.report(f"It has the same id as {place}. Rename one.", located.heading)

    def _read_table_rows(self, raw_tables: object) -> Iterator[LocatedEntry]:
        for name, rows in self.known_sections(raw_tables, "tables", self.game.tables, "table").items():
            heading = f"tables.{name}"
            for written_id, raw in self.as_table(rows, heading).items():
                row_id = self.read_or_report(format.read_entry_id, written_id, heading, written_id)
                value = self.read_or_report(self.game.tables[name].value.read, raw, heading, written_id)
                if row_id and value is not None:
                    entry = Entry(self.pack_id, name, row_id, keys={"value": value})
                    yield LocatedEntry(self.file, f"{heading}.{row_id}", entry)
                else:
                    self.unreadable_ids.add(normalize(written_id))

    def _read_section(self, section: str, raw_entries: object) -> Iterator[LocatedEntry]:
        if section == "conditions" and not self.game.condition_keys:
            self.report(f"{self.game.title} has no conditions in packs. Remove this section.", section)
            return
        options = format.section_keys(self.game, section)
        names = {**options, **format.PART_LISTS} if section == "items" else options
        for written_id, raw in self.as_table(raw_entries, section).items():
            located = self._read_entry(section, written_id, raw, options, names)
            if located.entry.id:
                yield located
            else:
                self.unreadable_ids.add(normalize(written_id))

    def _read_entry(
        self,
        section: str,
        written_id: str,
        raw: object,
        options: Mapping[str, Option],
        names: Collection[str],
    ) -> LocatedEntry:
        """Read one entry. If its id is refused, the rest is still checked, and the id is left empty."""
        heading = f"{section}.{written_id}"
        entry_id = self.read_or_report(format.read_entry_id, written_id, heading) or ""
        problem_count = len(self.problems)
        table = self.known_keys(raw, heading, names)
        part_lists = {key: table.pop(key) for key in format.PART_LISTS if key in table}
        values = self.read_values(table, heading, options)
        bad_keys = self.bad_keys_since(problem_count, names)

        parts = []
        for key, raw_parts in part_lists.items():
            parts += [(key, part) for part in self._read_parts(raw_parts, heading, key)]
        part_entries = tuple(part if isinstance(part, str) else part.entry for _, part in parts)
        entry = self._make_entry(section, entry_id, values, part_entries)

        if section == "materials" and not bad_keys:
            self.read_or_report(self.game.stats.check_material, entry.keys, heading)
            bad_keys = self.bad_keys_since(problem_count, names)
        elif section == "encounters" and not bad_keys and not entry.add:
            self.report('It is missing. List what to add, as in ["wood x2 as Crate"].', heading, "add")
        return LocatedEntry(self.file, heading, entry, bad_keys, tuple(parts))

    def _read_parts(self, raw_parts: object, owner_heading: str, key: str) -> Iterator[LocatedEntry | str]:
        for number, (name, raw) in enumerate(_named_parts(raw_parts), 1):
            if isinstance(raw, str) and not name:
                lines = self.read_or_report(format.read_add_lines, raw, owner_heading, key)
                if lines:
                    yield from lines
            else:
                yield self._read_part(raw, f"{owner_heading}.{key}.{name or number}", name)

    def _read_part(self, raw: object, heading: str, name: str) -> LocatedEntry:
        options = format.item_keys(self.game)
        problem_count = len(self.problems)
        table = self.known_keys(raw, heading, options)
        if name:
            table.setdefault("name", titled(name))
        values = self.read_values(table, heading, options)
        bad_keys = self.bad_keys_since(problem_count, options)
        is_named = any(key in table or key in bad_keys for key in _PART_NAMING_KEYS)
        if isinstance(raw, dict) and not is_named:
            self.report("It is missing. Give the part a name, or an item to start from.", heading, "name")
        return LocatedEntry(self.file, heading, self._make_entry("items", "", values), bad_keys)

    def _make_entry(
        self, section: str, entry_id: str, values: Keys, parts: tuple[Entry | str, ...] = ()
    ) -> Entry:
        """Move the values that `Entry` has fields for out of `values`; the rest become its `keys`."""
        return Entry(
            self.pack_id,
            section,
            entry_id,
            name=values.pop("name", "") or titled(entry_id),
            kind=values.pop("kind", ""),
            aliases=tuple(values.pop("aliases", ())),
            note=values.pop("note", ""),
            caution=values.pop("caution", ""),
            base=values.pop("item", ""),
            add=(*(f"load {name}" for name in values.pop("load", ())), *values.pop("add", ())),
            parts=parts,
            keys=values,
        )


def _named_parts(raw: object) -> list[tuple[str, object]]:
    """List the parts in a list, a table by name, or a single part. Only a table by name gives names."""
    if isinstance(raw, list):
        return [("", part) for part in raw]
    if isinstance(raw, dict) and not any(key.lower() in _PART_NAMING_KEYS for key in raw):
        return list(raw.items())
    return [("", raw)]
