"""Makes a pack's items from the rows of sheets, in which each column is a key."""

import re
from collections.abc import Iterable

from msgspec import Struct

from dented.content.importers.books import EntryIds
from dented.content.importers.sheets.cells import Row, Sheet, Unusable
from dented.content.packs import format
from dented.content.packs.model import Problem
from dented.content.packs.table_reader import unknown_key, unreadable_key
from dented.content.text_files import BadFile
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import Keys, Option
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.core.text import cited, clean, listed, normalize

_OTHER_HEADINGS = {"type": "kind", "notes": "note", "description": "note", "alias": "aliases"}
_BLANKS = ("", "-", "–", "—")
_TICKS = {**dict.fromkeys(("x", "y", "1", "✓", "✔"), "yes"), "n": "no", "0": "no"}
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[,\s][0-9]{3})+")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]{1,2}")
_EXPONENT = re.compile(r"[0-9](\.[0-9]{1,15})?[eE]\+?0?[0-9]")
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
_NO_HEADINGS = "No row has the heading 'name' beside others, such as 'kind'. Add that row above the items."


class Place(Struct, frozen=True):
    """Where in a sheet an item was written."""

    sheet: str
    row: int
    headings: dict[str, str]  # as they were written, by key

    def problem(self, message: object, key: str = "") -> Problem:
        """Make a problem with this row, or with its cell for a key."""
        column = self.headings.get(key, key)
        return Problem.printable(clean(self.sheet), message, key=column).in_row(self.row)


class SheetItems:
    """The items of some sheets, with where each came from, and all that was wrong with their layout."""

    def __init__(self, game: Game[Thing], sheets: Iterable[Sheet]) -> None:
        self.items: dict[str, Keys] = {}
        self.places: dict[str, Place] = {}  # by id
        self.problems: list[Problem] = []
        self.left_out: dict[str, list[str]] = {}  # sheets and rows, by reason
        self._options = format.item_keys(game)
        self._keys = {normalize(key): key for key in ("id", *self._options, *format.PART_LISTS)}
        self._keys |= {normalize(name): key for name, key in {**_OTHER_HEADINGS, **game.long_names}.items()}
        self._ids = EntryIds(game.kinds)
        has_headings = False
        for sheet in sheets:
            if sheet.headings:
                has_headings = True
                self._read_sheet(sheet, sheet.headings)
            elif sheet.rows:
                self.left_out.setdefault("No row has the heading 'name'.", []).append(clean(sheet.name))
        if not has_headings:
            raise BadFile(_NO_HEADINGS if self.left_out else "It is empty.")
        if not (self.items or self.problems):
            raise BadFile("It has headings, but no row under them.")

    def _read_sheet(self, sheet: Sheet, header: Row) -> None:
        keys = [self._keys.get(normalize(heading), "") for heading in header.cells]
        headings: dict[str, str] = {}
        place = Place(sheet.name, header.number, {})
        for heading, key in zip(header.cells, keys, strict=True):
            if key in headings:
                reason = f"It means the same as the column {cited(headings[key])}. Keep one."
                self.problems.append(place.problem(reason, heading))
            elif key:
                headings[key] = heading
            elif heading:
                names = dict.fromkeys(self._keys.values())
                self.problems.append(place.problem(unknown_key("column", heading, names), heading))
        rows = [row for row in sheet.rows if any(cell not in _BLANKS for cell in row.cells)]
        if rows and _TOTAL.fullmatch(next(filter(None, rows[-1].cells))):
            total = rows.pop()
            self.left_out.setdefault("It is a total.", []).append(f"{clean(sheet.name)}, row {total.number}")
        folded_headings = list(map(str.casefold, header.cells))
        for row in rows:
            if list(map(str.casefold, row.cells)) != folded_headings:  # long tables repeat their headings
                self._read_row(row, header, keys, Place(sheet.name, row.number, headings))
        if len(self.items) > limits.PACK_ENTRIES:
            raise BadFile(f"It has more than the limit of {limits.PACK_ENTRIES:,} rows. Split it.")

    def _read_row(self, row: Row, header: Row, keys: list[str], place: Place) -> None:
        table: Keys = {}
        strays = []
        for column, cell in enumerate(row.cells):
            if cell in _BLANKS:
                continue
            if column >= len(keys) or not header.cells[column]:
                strays.append(cited(cell))
            elif isinstance(cell, Unusable):
                self.problems.append(place.problem(cell, keys[column]))
                table[unreadable_key(row.number, keys[column])] = ""
            elif keys[column]:
                table[keys[column]] = self._value(keys[column], cell)
            else:
                table[unreadable_key(row.number)] = ""
        if strays:
            reason = f"No heading is above {listed(strays, 'and', 3)}."
            self.problems.append(place.problem(f"{reason} Add one, or put quotes round a cell with commas."))
        if table:
            self._add(table, place)

    def _value(self, key: str, cell: str) -> object:
        if key in format.PART_LISTS:
            return [line.strip() for line in re.split("[;\n]", cell) if line.strip()]
        return _as_typed(self._options[key], cell) if key in self._options else cell

    def _add(self, table: Keys, place: Place) -> None:
        if "name" not in table:
            self.problems.append(place.problem("It is empty. Give the row a name.", "name"))
            return
        try:
            if "id" in table:
                entry_id = self._ids.claim(format.read_entry_id(table.pop("id")))
            else:
                entry_id = self._ids.new(table["name"], "item")
        except Refusal as refusal:
            self.problems.append(place.problem(refusal, "id"))
            return
        self.items[entry_id] = table
        self.places[entry_id] = place


def _as_typed(option: Option, cell: str) -> str:
    """Undo the ways in which spreadsheets write ticks and numbers."""
    if option.value.bare is True:
        return _TICKS.get(cell.lower(), cell)
    if _THOUSANDS.fullmatch(cell) and option.value.lowest is not None:
        return re.sub(r"\D", "", cell)
    if _EXPONENT.fullmatch(cell) and option.value.lowest is not None:
        return f"{float(cell):.12g}"
    if _DECIMAL_COMMA.fullmatch(cell) and "number" in option.value.schema.get("type", ()):
        return cell.replace(",", ".")
    return cell
