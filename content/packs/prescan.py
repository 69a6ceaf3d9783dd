"""Counts a pack's brackets and entries without parsing it, so that an oversized one is refused cheaply.

The limit on bytes is not enough: 20 MB of tiny entries takes the TOML parser about a gigabyte.
"""

import re
from collections.abc import Iterable, Iterator

from dented.core import limits

MAX_BRACKETS = 20 * limits.PACK_ENTRIES

NAME = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""  # bare or in quotes
# The first one, two or three names of a dotted key, each in a group.
_DOTTED_KEY = rf"[ \t]*+({NAME})[ \t]*+(?:\.[ \t]*+({NAME})[ \t]*+)?(?:\.[ \t]*+({NAME})[ \t]*+)?"
_HEADING_LINE = re.compile(rf"\n[ \t]*+\[\[?{_DOTTED_KEY}[.\]]")
_ASSIGNMENT_LINE = re.compile(rf"\n{_DOTTED_KEY}[.=]")
_MULTILINE_STRING = r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5}|$)|\'\'\'.*?(?:\'{3,5}|$)'
# One pattern for them all, since the marks that open each mean nothing inside another.
_STRING_OR_COMMENT = re.compile(
    rf"""({_MULTILINE_STRING})|"(?:[^"\\\n]++|\\[^\n])*+"?|'[^'\n]*+'?|#[^\n]*+""", re.DOTALL
)

_KeyPath = tuple[str, ...]


def has_too_many_brackets(texts: list[str]) -> bool:
    """Return whether the files open too many tables and lists. Each costs the parser up to a kilobyte."""
    if _count_brackets(texts) <= MAX_BRACKETS:
        return False
    return _count_brackets(_STRING_OR_COMMENT.sub("", text) for text in texts) > MAX_BRACKETS


def _count_brackets(texts: Iterable[str]) -> int:
    return sum(text.count("[") + text.count("{") for text in texts)


def without_multiline_strings(text: str) -> str:
    """Blank out the strings in triple quotes, whose lines could pass for keys. Line numbers stay the same."""
    if '"""' not in text and "'''" not in text:
        return text

    def replacement(match: re.Match[str]) -> str:
        return "\n" * match[1].count("\n") if match[1] else match[0]

    return _STRING_OR_COMMENT.sub(replacement, text)


def has_too_many_entries(texts: list[str]) -> bool:
    """Return whether the starts of the files' lines name too many entries.

    This misses entries that share a line, so the caller counts again after parsing.
    """
    line_count = sum(text.count("\n") + 1 for text in texts)
    if line_count <= limits.PACK_ENTRIES:
        return False
    entries = set()
    for text in texts:
        for entry in _entries(text):
            entries.add(entry)
            if len(entries) > limits.PACK_ENTRIES:
                return True
    return False


def _entries(text: str) -> Iterator[_KeyPath]:
    """Yield the path of each entry that a heading or an assignment names, with repeats."""
    text = "\n" + without_multiline_strings(text)
    for heading, start, end in _tables(text):
        entry = _entry_path(heading)
        if entry:
            yield entry
            continue
        for assignment in _ASSIGNMENT_LINE.finditer(text, start, end):
            entry = _entry_path(heading + _key_path(assignment))
            if entry:
                yield entry


def _tables(text: str) -> Iterator[tuple[_KeyPath, int, int]]:
    """Yield each table's heading, and where its lines start and end. The top level has no heading."""
    heading: _KeyPath = ()
    start = 0
    for match in _HEADING_LINE.finditer(text):
        yield heading, start, match.start()
        heading = _key_path(match)
        start = match.end()
    yield heading, start, len(text)


def _key_path(match: re.Match[str]) -> _KeyPath:
    return tuple(name.strip("\"'") for name in match.groups() if name)


def _entry_path(path: _KeyPath) -> _KeyPath | None:
    """Cut a path down to the entry that it is in: `items.door` or `tables.runes.minor`."""
    if not path:
        return None
    section = path[0].lower()
    depth = 3 if section == "tables" else 2
    if section == "pack" or len(path) < depth:
        return None
    return path[:depth]
