"""Finds the line on which a problem's entry or key is written. `tomllib` keeps no positions."""

import re
from collections import Counter
from collections.abc import Iterator

from dented.content.packs.model import Problem
from dented.content.packs.prescan import NAME, without_multiline_strings
from dented.core.text import normalize

_KeyPath = tuple[str, ...]
_DOTTED_KEY = rf"{NAME}(?:[ \t]*+\.[ \t]*+{NAME})*+"
_HEADING = re.compile(rf"[ \t]*+(\[\[?)[ \t]*+({_DOTTED_KEY})[ \t]*+\]\]?[ \t]*+(?:#|$)")
_ASSIGNMENT = re.compile(rf"[ \t]*+({_DOTTED_KEY})[ \t]*+=")


class LineNumbers:
    """The lines of one TOML file's headings and keys."""

    def __init__(self, text: str) -> None:
        self._lines = without_multiline_strings(text).split("\n")
        self._as_written: dict[_KeyPath, int] = {}
        self._normalized: dict[_KeyPath, int] = {}
        for number, path in self._paths():
            for length in range(len(path), 0, -1):
                if path[:length] in self._as_written:
                    break
                self._as_written[path[:length]] = number
                self._normalized.setdefault(tuple(map(normalize, path[:length])), number)

    def _paths(self) -> Iterator[tuple[int, _KeyPath]]:
        heading: _KeyPath = ()
        repeats = Counter[_KeyPath]()
        for number, line in enumerate(self._lines, 1):
            if match := _HEADING.match(line):
                heading = _split(match[2])
                if match[1] == "[[":
                    repeats[heading] += 1
                    heading = (*heading, str(repeats[heading]))
                yield number, heading
            elif match := _ASSIGNMENT.match(line):
                yield number, heading + _split(match[1])

    def of(self, problem: Problem) -> int:
        """Give the line of a problem's key, or else of the nearest table round it."""
        path = tuple(part for part in f"{problem.entry}.{problem.key}".split(".") if part)
        for length in range(len(path), 0, -1):
            start = path[:length]
            if number := self._as_written.get(start) or self._normalized.get(tuple(map(normalize, start))):
                return self._within_list(number, problem.quoted, _position(path[length:]))
        return 1

    def _within_list(self, first: int, quoted: str, position: int) -> int:
        """Give the line of a list that has some text, or that starts its table at some position."""
        if not (quoted or position):
            return first
        for number in range(first, min(len(self._lines), first + 1_000) + 1):
            line = self._lines[number - 1]
            if number > first and (_HEADING.match(line) or _ASSIGNMENT.match(line)):
                break
            if number > first and line.lstrip().startswith(("{", '"', "'")):
                position -= 1
                if position == 0:
                    return number
            if quoted and quoted in line.replace('\\"', '"'):
                return number
        return first


def _position(path: _KeyPath) -> int:
    """Give the position in a list that a path starts with, counting from 1, or else 0."""
    return int(path[0]) if path and path[0].isdecimal() else 0


def _split(dotted_key: str) -> _KeyPath:
    return tuple(
        part for name in re.findall(NAME, dotted_key) for part in name.strip("\"'").split(".") if part
    )
