"""Reads the keys and values of TOML tables, recording each mistake as a problem instead of raising it."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from dented.content.packs import format
from dented.content.packs.model import Problem
from dented.core.errors import Refusal
from dented.core.option_types import Keys, Option
from dented.core.spelling import near_miss, nearest, unknown
from dented.core.text import clean, listed, normalize, shorten

Result = TypeVar("Result")

UNKNOWN_KEY = "?"  # among an entry's bad keys: it has a misspelt key, which could be meant for any
_OTHER_SPELLINGS = {"licence": "license"}


def unreadable_key(line: int, name: str = "") -> str:
    """Make a key that stands in for one whose problem is reported already, so that none follows from it."""
    return f"?{line}?{name}"


def is_stand_in(key: str) -> bool:
    """Tell whether a key was made by `unreadable_key`."""
    return bool(re.match(r"\?[0-9]+\?", key))


def unknown_key(noun: str, written: str, names: Collection[str]) -> Refusal:
    """Make the refusal for an unknown key: with the one that it is a slip for, or else with them all."""
    refusal = unknown(noun, written, names)
    if refusal.suggestion and not near_miss(written, [refusal.suggestion]):
        refusal.suggestion = ""
    if not refusal.suggestion:
        refusal.advising(f"The {noun}s are {listed(sorted(names), 'and', len(names))}.")
    return refusal


class TableReader:
    """Reads the tables of one file. Each method's `heading` says where to report a problem."""

    def __init__(self, file: str, problems: list[Problem], unreadable_ids: set[str]) -> None:
        self.file = file
        self.problems = problems
        self.unreadable_ids = unreadable_ids

    def report(self, message: object, heading: str = "", key: str = "") -> None:
        """Record a problem in this file."""
        self.problems.append(Problem.printable(self.file, message, heading, key))

    def read_or_report(
        self, read: Callable[[Any], Result], raw: object, heading: str, key: str = ""
    ) -> Result | None:
        """Return `read(raw)`, or report its refusal and return None."""
        try:
            return read(raw)
        except Refusal as refusal:
            self.report(refusal, heading, key)
            return None

    def as_table(self, raw: object, heading: str) -> Keys:
        """Return `raw` if it is a table, or report it and return an empty one."""
        if isinstance(raw, dict):
            return raw
        example = shorten(clean(heading))
        if heading in format.ENTRY_SECTIONS:
            example += ".ID"
        self.report(f"It should be a table, headed [{example}] in single brackets.", heading)
        return {}

    def known_keys(self, raw: object, heading: str, names: Collection[str]) -> Keys:
        """Return a table with its keys in their usual spelling, reporting unknown and repeated ones."""
        table: Keys = {}
        for written, value in self.as_table(raw, heading).items():
            name = written if written in names else _usual_spelling(written)
            if name not in names:
                self.report(unknown_key("key", written, names), heading, written)
            elif name in table:
                self._report_repeat(name, heading, written)
            else:
                table[name] = value
        return table

    def known_sections(self, raw: object, heading: str, names: Collection[str], noun: str) -> Keys:
        """Do as `known_keys` for a table whose values hold entries.

        Two spellings of a section, as in [Items.door] and [items.wall], are merged. The entries in an
        unknown section are recorded as unreadable.
        """
        sections: Keys = {}
        for written, entries in self.as_table(raw, heading).items():
            name = written if written in names else _usual_spelling(written)
            if name not in names:
                self.report(unknown_key(noun, written, names), heading, written)
                if isinstance(entries, dict):
                    self.unreadable_ids.update(normalize(entry_id) for entry_id in entries)
            elif name not in sections:
                sections[name] = entries
            elif _can_merge(sections[name], entries):
                sections[name] = sections[name] | entries
            else:
                self._report_repeat(name, heading, written)
        return sections

    def _report_repeat(self, name: str, heading: str, written: str) -> None:
        self.report(f"'{name}' is given twice, in different spellings. Keep one.", heading, written)

    def read_values(self, table: Keys, heading: str, options: Mapping[str, Option]) -> Keys:
        """Read each value as its key's type, reporting and leaving out those that are refused."""
        values: Keys = {}
        for name, raw in table.items():
            try:
                values[name] = options[name].value.read(raw)
            except Refusal as refusal:
                self.report(refusal, heading, name)
        return values

    def bad_keys_since(self, problem_count: int, names: Collection[str]) -> frozenset[str]:
        """Return the keys of the problems after the first `problem_count`.

        A misspelt key counts as both the nearest of `names` and `UNKNOWN_KEY`.
        """
        bad_keys = set()
        for problem in self.problems[problem_count:]:
            if problem.key in names:
                bad_keys.add(problem.key)
                continue
            bad_keys.add(UNKNOWN_KEY)
            guess = nearest(problem.key.rpartition("?")[2], names)
            if guess:
                bad_keys.add(guess)
        return frozenset(bad_keys)


def _usual_spelling(written: str) -> str:
    name = written.strip().lower().replace("-", "_").replace(" ", "_")
    return _OTHER_SPELLINGS.get(name, name)


def _can_merge(first: object, second: object) -> bool:
    return isinstance(first, dict) and isinstance(second, dict) and first.keys().isdisjoint(second)
