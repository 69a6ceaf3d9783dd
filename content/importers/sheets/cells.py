"""Reads the cells of a CSV, TSV or `.xlsx` file as text, and finds its row of headings."""

import csv
import datetime
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from dented.content.text_files import BadFile, decode_text, megabytes
from dented.content.zip_files import BoundedZip
from dented.core import limits
from dented.core.text import normalize

_MOST_TITLE_ROWS = 50
_MOST_COLUMNS = 200
_LAST_ROW = 1_048_576  # in Excel
_LARGEST_OTHER_PART = 2_000_000  # such as a workbook's styles, which are read whole
_CELL_PART = re.compile(r"xl/(worksheets/[^/]+|sharedStrings)\.xml", re.IGNORECASE)
_PICTURE = re.compile(r"xl/media/.*")
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
_TOO_MANY_CELLS = f"It has more than the limit of {limits.SHEET_CELLS:,} cells. Split it."


class Unusable(str):
    """A cell that has no value to use. Its text says why."""


class Row(NamedTuple):
    """A row that is not empty."""

    number: int
    cells: list[str]


class Sheet(NamedTuple):
    """A table's row of headings, if one was found, and the rows under that."""

    name: str  # of its file, and in a workbook its own too
    headings: Row | None
    rows: list[Row]


def _is_header(cells: list[str]) -> bool:
    """Tell whether a row heads a column of names and some other, as a title would not."""
    return sum(map(bool, cells)) > 1 and any(normalize(cell[:20]) == "name" for cell in cells)


def _sheet(name: str, rows: Iterable[Row]) -> Sheet:
    rows = iter(rows)
    first_rows = []
    for row in islice(rows, _MOST_TITLE_ROWS):
        first_rows.append(row)
        if _is_header(row.cells):
            below = list(islice(rows, limits.PACK_ENTRIES + 1))
            if len(below) > limits.PACK_ENTRIES:
                raise BadFile(f"It has more than the limit of {limits.PACK_ENTRIES:,} rows. Split it.")
            return Sheet(name, row, below)
    return Sheet(name, None, first_rows)


def _filled(rows: Iterable[list[str]]) -> Iterator[Row]:
    """Number some rows, and leave out the empty ones and the empty cells at their ends."""
    cell_count = 0
    for number, cells in enumerate(rows, 1):
        if number > _LAST_ROW:
            raise BadFile(f"It goes on past the limit of {_LAST_ROW:,} rows, empty ones included.")
        while cells and not cells[-1]:
            cells.pop()
        cell_count += len(cells)
        if len(cells) > _MOST_COLUMNS:
            raise BadFile(f"Row {number} has more than the limit of {_MOST_COLUMNS} columns.")
        if cell_count > limits.SHEET_CELLS:
            raise BadFile(_TOO_MANY_CELLS)
        if cells:
            yield Row(number, cells)


def _check_size(size: int) -> None:
    if size > limits.SHEET_BYTES:
        raise BadFile(
            f"It is larger than the limit of {megabytes(limits.SHEET_BYTES)} for a sheet. Split it."
        )


def read_csv(name: str, data: bytes) -> Sheet:
    """Read a file with commas, semicolons or tabs: whichever gives it a row of headings."""
    _check_size(len(data))
    text = decode_text(data, remedy="Save it again as CSV UTF-8, or as .xlsx.")
    if max(map(text.count, ",;\t")) > 5 * limits.SHEET_CELLS:
        raise BadFile(_TOO_MANY_CELLS)
    delimiter = _delimiter_of(text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return _sheet(name, _filled([cell.strip() for cell in cells] for cells in reader))
    except csv.Error as error:
        reason = f"It cannot be read as CSV at line {reader.line_num:,} ({error})."
        raise BadFile(f"{reason} Look for a stray quotation mark there or above.") from None


def _delimiter_of(text: str) -> str:
    """Find what divides the first line that could be the headings. With no such line, take tabs."""
    lines = (line.strip() for line in io.StringIO(text[:100_000]) if line.strip())
    for line in islice(lines, 2 * _MOST_TITLE_ROWS):
        for delimiter in ",;\t":
            if _is_header(line.split(delimiter)):
                return delimiter
    return "\t"


def read_xlsx(name: str, data: bytes) -> list[Sheet]:
    """Read each of a workbook's sheets that is not hidden."""
    has_formulas = _check_workbook(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            results = _visible_sheets(data, with_formulas=False)
            formulas = _visible_sheets(data, with_formulas=True) if has_formulas else results
            return [
                _sheet(f"{name}, sheet {sheet.title}", _filled(_texts(sheet, twin)))
                for sheet, twin in zip(results, formulas, strict=True)
            ]
    except BadFile:
        raise
    except Exception:  # openpyxl raises whatever a damaged file happens to cause
        raise BadFile("It is not an .xlsx workbook, or is damaged. Save it again.") from None


def _check_workbook(data: bytes) -> bool:
    """Refuse a workbook that is past the limits, and tell whether it has formulas."""
    archive = BoundedZip(data, "an .xlsx workbook")
    parts = {name: file.file_size for name, file in archive.files.items() if not _PICTURE.fullmatch(name)}
    _check_size(sum(parts.values()))
    has_formulas = False
    tag_count = 0
    for name, size in parts.items():
        if size > _LARGEST_OTHER_PART and not _CELL_PART.fullmatch(name):
            raise BadFile("Its styles or extras are past the limit. Copy its cells into a new workbook.")
        xml = archive.read(name)
        tag_count += xml.count(b"<") - xml.count(b"</")
        has_formulas = has_formulas or bool(_FORMULA.search(xml))
    if tag_count > 2 * limits.SHEET_CELLS:
        raise BadFile(_TOO_MANY_CELLS)
    return has_formulas


def _visible_sheets(data: bytes, *, with_formulas: bool) -> list[Any]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=not with_formulas, keep_links=False)
    sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state them wrongly
    return sheets


def _texts(sheet: Any, with_formulas: Any) -> Iterator[list[str]]:
    if with_formulas is sheet:
        yield from (list(map(_text, row)) for row in sheet.iter_rows(values_only=True))
        return
    for cells, formulas in zip(sheet.iter_rows(), with_formulas.iter_rows(), strict=True):
        yield [_result(cell, formula) for cell, formula in zip(cells, formulas, strict=True)]


def _result(cell: Any, formula: Any) -> str:
    if formula.data_type == "f" and cell.value is None and cell.data_type != "str":
        return Unusable("Its formula has no saved result. Open the workbook, and save it again.")
    return _text(cell.value)


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.12g}"
        case datetime.date() | datetime.time() | datetime.timedelta():
            return Unusable("The spreadsheet has made it a date or a time. Type it again, after a '.")
    return str(value).strip()
