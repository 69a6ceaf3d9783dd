"""Finds and parses a pack's TOML files, refusing a pack that is past the size limits."""

import re
from pathlib import Path

from msgspec import Struct

from dented.content.packs import prescan
from dented.content.packs.model import Problem
from dented.content.packs.table_reader import unreadable_key
from dented.content.paths import visible_files
from dented.content.text_files import BadFile, megabytes, parse_toml, read_text
from dented.core import limits
from dented.core.option_types import Keys
from dented.core.text import clean

MAIN_FILE = "pack.toml"  # the file in a folder that has the [pack] table
LINK_MESSAGE = "It is a link, which could lead outside the pack. Put the file itself there."
TOO_LARGE_MESSAGE = f"Its files are larger than the limit of {megabytes(limits.PACK_BYTES)}. Split it."
_MOST_SYNTAX_ERRORS = 20
_LARGEST_REPARSED = 300_000
_ENTRY_LIMIT = f"A pack can have at most {limits.PACK_ENTRIES:,} entries"


class ParsedFile(Struct, frozen=True):
    """One of a pack's TOML files."""

    name: str  # as messages show it
    data: Keys | None  # None if it could not be read or parsed
    text: str = ""
    lacks_a_heading: bool = False  # one could not be parsed, so its entry is not in `data`


def is_toml(name: str) -> bool:
    """Return whether a file's name ends in `.toml`, in any letter case."""
    return name.lower().endswith(".toml")


def pack_files(path: Path) -> list[Path]:
    """List a pack's TOML files with the main one first, or nothing if a folder has no main file.

    Links to folders are listed too, so that the caller can refuse them.
    """
    if not path.is_dir():
        return [path]
    main_file = _main_file(path)
    if main_file is None:
        return []
    files = [main_file]
    for file in visible_files(path):
        if file != main_file and (is_toml(file.name) or file.is_dir()):
            files.append(file)
    return files


def _main_file(folder: Path) -> Path | None:
    """Find `pack.toml`, or else the only TOML file at the top of the folder."""
    top_files = [file for file in folder.glob("[!.]*") if is_toml(file.name) and not file.is_dir()]
    candidates = [file for file in top_files if file.name.lower() == MAIN_FILE]
    if not candidates:
        candidates = top_files
    return candidates[0] if len(candidates) == 1 else None


def parse_pack_files(path: Path, problems: list[Problem]) -> list[ParsedFile]:
    """Parse a pack's files, adding any failure to `problems`. A pack that is refused whole has none."""
    try:
        return _parse_within_limits(path, problems)
    except BadFile as error:
        problems.append(Problem(clean(path.name), str(error)))
    except OSError as error:
        problems.append(Problem(clean(path.name), f"It cannot be read: {error.strerror}."))
    return []


def _parse_within_limits(path: Path, problems: list[Problem]) -> list[ParsedFile]:
    files = pack_files(path)
    if not files:
        raise BadFile(f"A pack's folder needs a {MAIN_FILE}, with the [pack] table.")
    if path.is_dir() and sum(file.lstat().st_size for file in files) > limits.PACK_BYTES:
        raise BadFile(TOO_LARGE_MESSAGE)

    named_texts = [_read(path, file, problems) for file in files]
    texts = [text for _, text in named_texts if text]
    if prescan.has_too_many_brackets(texts):
        raise BadFile(f"{_ENTRY_LIMIT}, with {prescan.MAX_BRACKETS:,} tables and lists in all. Split it.")
    if prescan.has_too_many_entries(texts):
        raise BadFile(f"{_ENTRY_LIMIT}. Split it.")

    parsed = [_parse(name, text, problems) for name, text in named_texts]
    if sum(_count_entries(file.data) for file in parsed if file.data) > limits.PACK_ENTRIES:
        raise BadFile(f"{_ENTRY_LIMIT}. Split it.")
    return parsed


def _read(root: Path, file: Path, problems: list[Problem]) -> tuple[str, str | None]:
    """Return a file's name within the pack, and its text if that can be read."""
    name = clean(root.name if file == root else file.relative_to(root).as_posix())
    try:
        if file != root and file.is_symlink():
            raise BadFile(LINK_MESSAGE)
        return name, read_text(file, limits.PACK_BYTES)
    except BadFile as error:
        problems.append(Problem(name, str(error), line=error.line))
        return name, None


def _parse(name: str, text: str | None, problems: list[Problem]) -> ParsedFile:
    """Parse a file. A line with a syntax error is reported and stood in for, so that the rest is checked."""
    if text is None:
        return ParsedFile(name, None)
    lacks_a_heading = False
    last_line = 0
    for _ in range(_MOST_SYNTAX_ERRORS):
        try:
            return ParsedFile(name, parse_toml(text), text, lacks_a_heading)
        except BadFile as error:
            if not last_line or error.line > last_line:
                problems.append(Problem(name, str(error), line=error.line))
            if error.line <= last_line or len(text) > _LARGEST_REPARSED:
                break
            last_line = error.line
        lines = text.split("\n")
        written = lines[last_line - 1].strip()
        key = unreadable_key(last_line, re.split(r"[^\w-]", written)[0])
        is_heading = written.startswith("[")
        lacks_a_heading = lacks_a_heading or is_heading
        lines[last_line - 1] = f'["{key}"]' if is_heading else f'"{key}" = 0'
        text = "\n".join(lines)
    return ParsedFile(name, None)


def _count_entries(data: Keys) -> int:
    sections = {name.lower(): section for name, section in data.items() if isinstance(section, dict)}
    count = 0
    for name, section in sections.items():
        if name == "tables":
            count += sum(len(rows) for rows in section.values() if isinstance(rows, dict))
        elif name != "pack":
            count += len(section)
    return count
