"""Finds a pack's files and parses them, refusing what is past the limits before the slow work starts."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from dented.content.packs.model import Problem
from dented.content.text_files import BadFile, megabytes, parse_toml, read_text
from dented.core import limits
from dented.core.option_types import Keys
from dented.core.text import clean

HEAD_FILE = "pack.toml"
LINK = "It is a link, which could lead outside the pack. Put the file itself there."
TOO_LARGE = f"Its files are larger than the limit of {megabytes(limits.PACK_BYTES)}. Split it."
_AT_MOST = f"A pack can have at most {limits.PACK_ENTRIES:,} entries"
_TOO_MANY = f"{_AT_MOST}. Split it."
_MOST_BRACKETS = 20 * limits.PACK_ENTRIES

_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_PATH = rf"[ \t]*+({_KEY})[ \t]*+(?:\.[ \t]*+({_KEY})[ \t]*+)?(?:\.[ \t]*+({_KEY})[ \t]*+)?"
_HEADER = re.compile(rf"\n[ \t]*+\[\[?{_PATH}[.\]]")
_ROW = re.compile(rf"\n{_PATH}[.=]")
_LONG_TEXT = re.compile(r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"""|$)|\'\'\'.*?(?:\'\'\'|$)', re.DOTALL)
_SHORT_TEXT = re.compile(r"""\"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#.*""")


def is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


def visible_files(folder: Path) -> Iterator[Path]:
    """Files, and links to folders. Whatever is hidden is no part of a pack."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (Path(parent, name) for name in folders if Path(parent, name).is_symlink())


def pack_files(path: Path) -> list[Path]:
    """A pack's TOML files, the one with `[pack]` first. A folder without that one has none."""
    if not path.is_dir():
        return [path]
    beside = [file for file in path.glob("[!.]*") if is_toml(file.name) and not file.is_dir()]
    heads = [file for file in beside if file.name.lower() == HEAD_FILE] or beside
    if len(heads) != 1:
        return []
    others = (file for file in visible_files(path) if is_toml(file.name) or file.is_dir())
    return [*heads, *(file for file in others if file != heads[0])]


def read_documents(path: Path, problems: list[Problem]) -> list[tuple[str, Keys | None]]:
    """Each file's name and data, or None where that cannot be had."""
    whole = clean(path.name)
    try:
        files = pack_files(path)
        if not files:
            raise BadFile(f"A pack's folder needs a {HEAD_FILE}, with the [pack] table.")
        if path.is_dir() and sum(file.lstat().st_size for file in files) > limits.PACK_BYTES:
            raise BadFile(TOO_LARGE)
        texts = [_text(path, file, problems) for file in files]
        readable = [text for _, text in texts if text]
        if _has_too_many_brackets(readable):
            raise BadFile(f"{_AT_MOST}, with {_MOST_BRACKETS:,} tables and lists in all. Split it.")
        if _is_plainly_too_many(readable):
            raise BadFile(_TOO_MANY)
        documents = [(name, _parsed(name, text, problems)) for name, text in texts]
        if sum(_entry_count(data) for _, data in documents if data) > limits.PACK_ENTRIES:
            raise BadFile(_TOO_MANY)
    except BadFile as error:
        problems.append(Problem(whole, str(error)))
        return []
    except OSError as error:
        problems.append(Problem(whole, f"It cannot be read: {error.strerror}."))
        return []
    return documents


def _text(root: Path, file: Path, problems: list[Problem]) -> tuple[str, str | None]:
    name = clean(root.name if file == root else str(file.relative_to(root)))
    try:
        if file != root and file.is_symlink():
            raise BadFile(LINK)
        return name, read_text(file, limits.PACK_BYTES)
    except BadFile as error:
        problems.append(Problem(name, str(error), line=error.line))
        return name, None


def _parsed(name: str, text: str | None, problems: list[Problem]) -> Keys | None:
    try:
        return None if text is None else parse_toml(text)
    except BadFile as error:
        problems.append(Problem(name, str(error), line=error.line))
        return None


def _entry_count(data: Keys) -> int:
    tables = {name.lower(): table for name, table in data.items() if isinstance(table, dict)}
    tables.pop("pack", None)
    rows = [table for table in tables.pop("tables", {}).values() if isinstance(table, dict)]
    return sum(map(len, [*tables.values(), *rows]))


def _is_plainly_too_many(texts: list[str]) -> bool:
    """Counts entries by the starts of lines alone, which is many times faster than parsing them."""
    if sum(text.count("\n") + 1 for text in texts) <= limits.PACK_ENTRIES:
        return False
    seen = set()
    for text in texts:
        for name in _entry_names(text):
            seen.add(name)
            if len(seen) > limits.PACK_ENTRIES:
                return True
    return False


def _has_too_many_brackets(texts: list[str]) -> bool:
    """Catches what is not laid out in lines. Each bracket costs the parser up to a kilobyte."""

    def too_many(texts: Iterable[str]) -> bool:
        return sum(text.count("[") + text.count("{") for text in texts) > _MOST_BRACKETS

    return too_many(texts) and too_many(_SHORT_TEXT.sub("", _LONG_TEXT.sub("", text)) for text in texts)


def _entry_names(text: str) -> Iterator[tuple[str, ...]]:
    text = "\n" + _LONG_TEXT.sub("", text)
    for table, start, end in _tables(text):
        paths = (
            [table]
            if _as_entry(table)
            else (table + tuple(filter(None, row.groups())) for row in _ROW.finditer(text, start, end))
        )
        yield from filter(None, map(_as_entry, paths))


def _tables(text: str) -> Iterator[tuple[tuple[str, ...], int, int]]:
    """The first three names in each table's heading, and the span of its lines."""
    table: tuple[str, ...] = ()
    start = 0
    for header in _HEADER.finditer(text):
        yield table, start, header.start()
        table, start = tuple(filter(None, header.groups())), header.end()
    yield table, start, len(text)


def _as_entry(path: tuple[str, ...]) -> tuple[str, ...]:
    section = path[0].strip("\"'").lower() if path else "pack"
    depth = 3 if section == "tables" else 2
    return () if section == "pack" or len(path) < depth else tuple(n.strip("\"'") for n in path[:depth])
