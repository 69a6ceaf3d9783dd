"""Searches a catalogue as its user types."""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from dented.content.catalogue.shelf import Shelf
from dented.content.packs.listing import BOOK_MARK, NAME_MARK, TRAIT_MARK, Listing
from dented.core.spelling import holding
from dented.core.text import normalize

_FILTER = re.compile(r"(?<!\S)(level|book|trait)s?:(\S*)|(?<!\S)(level) (-?[0-9]\S*)", re.IGNORECASE)
_LEVELS = re.compile(r"(-?[0-9]{1,3})(?:(\+)|(?:-|\.\.)(-?[0-9]{1,3})?)?")
_ANY_LEVEL = 1_000
_MARKS = {"book": BOOK_MARK, "trait": TRAIT_MARK}
_INITIAL = re.compile(f"(?<=[{NAME_MARK}{TRAIT_MARK}{BOOK_MARK}]).")
_MOST_SIMILAR = 20
_MOST_CONTAINING = 100


class _Rows(NamedTuple):
    """Some of a shelf's rows."""

    shelf: Shelf
    positions: Sequence[int]

    def holding(self, *texts: str) -> "_Rows":
        """Keep those whose words hold every one of some texts."""
        words = self.shelf.words
        positions = self.positions
        for text in texts:
            positions = [position for position in positions if text in words[position]]
        return _Rows(self.shelf, positions)

    def plain_names(self) -> Sequence[str]:
        """List their normalized names."""
        names = self.shelf.plain_names
        if len(self.positions) == len(names):
            return names
        return [names[position] for position in self.positions]


class Found:
    """What a search found, best first. A listing is made only when it is asked for."""

    def __init__(self, groups: Sequence[_Rows] = ()) -> None:
        self._groups = [rows for rows in groups if rows.positions]
        self._count = sum(len(rows.positions) for rows in groups)
        self._listings: dict[int, Listing] = {}

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> Listing:
        if index not in self._listings:
            self._listings[index] = self._make_listing(index)
        return self._listings[index]

    def _make_listing(self, index: int) -> Listing:
        for shelf, positions in self._groups:
            if index < len(positions):
                return shelf.listing(positions[index])
            index -= len(positions)
        raise IndexError


class Search:
    """A search over some shelves. Equally good matches are given in their order."""

    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self._everything = [_Rows(shelf, range(len(shelf.words))) for shelf in shelves]
        self._by_initial = [_by_initial(shelf) for shelf in shelves]

    def find(self, query: str) -> Found:
        """Find those with a word that starts like each word of the query.

        Matches by name or kind come before those that need a trait or the book. The query can start with
        `pack:`, and have the filters `level:3`, `level:3-5`, `level:3+`, `book:WORD` and `trait:WORD`.
        """
        words = _words_of(query)
        typed = [normalize(word) for word in words.split()]
        if not typed:
            return Found(_filtered(self._everything, query))
        candidates = _filtered(self._with_initials(typed), query)
        by_shelf = [_matches_by_rank(rows, typed, normalize(words)) for rows in candidates]
        return Found([rows for same_rank in zip(*by_shelf, strict=True) for rows in same_rank])

    def nearest(self, query: str) -> Found:
        """Find those whose names are spelt much like the query or contain it, for when `find` fails."""
        from rapidfuzz import fuzz, process

        words = _words_of(query)
        candidates = _filtered(self._everything, query)
        if not candidates and not _FILTER.search(query):  # the pack's name may be the misspelt word
            words, candidates = query, self._everything
        typed = normalize(words)[:40]
        similar = []
        containing = []
        for number, rows in enumerate(candidates):
            names = rows.plain_names()
            scored = process.extract(typed, names, scorer=fuzz.ratio, limit=_MOST_SIMILAR, score_cutoff=60)
            similar += [(-score, number, index) for _name, score, index in scored]
            containing += [(number, index) for index in holding(typed, names)[:_MOST_CONTAINING]]
        best = [(number, index) for _, number, index in sorted(similar)[:_MOST_SIMILAR]]
        groups = []
        for number, index in dict.fromkeys(best + containing[:_MOST_CONTAINING]):
            shelf, positions = candidates[number]
            groups.append(_Rows(shelf, [positions[index]]))
        return Found(groups)

    def _with_initials(self, typed: Sequence[str]) -> list[_Rows]:
        """Give the rows that have a word with the rarest of some words' initials, to spare a full scan."""
        found = []
        for rows, by_initial in zip(self._everything, self._by_initial, strict=True):
            fewest = min((by_initial.get(word[0], ()) for word in typed), key=len)
            found.append(_Rows(rows.shelf, fewest))
        return found


def _by_initial(shelf: Shelf) -> dict[str, Sequence[int]]:
    """List the positions of a shelf's rows under the first letter of each of their words."""
    positions: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
    for position, words in enumerate(shelf.words):
        for initial in set(_INITIAL.findall(words)):
            positions[initial].append(position)
    return dict(positions)


def _words_of(query: str) -> str:
    """Give what a query looks for, without its pack and its filters."""
    return _FILTER.sub("", query).rpartition(":")[2]


def _filtered(candidates: list[_Rows], query: str) -> list[_Rows]:
    """Keep the rows that a query's pack and filters allow."""
    if pack := _FILTER.sub("", query).rpartition(":")[0]:
        candidates = [rows for rows in candidates if normalize(rows.shelf.pack) == normalize(pack)]
    for match in _FILTER.finditer(query):
        name = (match[1] or match[3]).lower()
        candidates = [_passing(rows, name, match[2] or match[4] or "") for rows in candidates]
    return candidates


def _passing(rows: _Rows, name: str, value: str) -> _Rows:
    """Apply one filter. Until its value is typed, it lets everything through."""
    if value in ("", "-"):
        return rows
    if name == "level":
        wanted = set(_levels(value))
        levels = rows.shelf.levels
        return _Rows(rows.shelf, [position for position in rows.positions if levels[position] in wanted])
    return rows.holding(*(_MARKS[name] + normalize(word) for word in value.split(",")))


def _levels(text: str) -> range:
    """Read `3`, `3-5` or `3+`. Anything else is no level at all."""
    match = _LEVELS.fullmatch(text)
    if not match:
        return range(0)
    first, plus, last = match.groups()
    if plus:
        return range(int(first), _ANY_LEVEL)
    low, high = sorted((int(first), int(last or first)))
    return range(low, high + 1)


def _matches_by_rank(rows: _Rows, typed: Sequence[str], whole: str) -> list[_Rows]:
    """Give the rows that have every typed word, in groups from the best to the worst."""
    in_names = [NAME_MARK + word for word in typed]
    if len("".join(typed)) == 1:  # one letter is looked for only in names
        return _ranked(rows.holding(*in_names), whole)
    rows = rows.holding(*typed)
    by_name = rows.holding(*in_names)
    named = set(by_name.positions)
    others = [position for position in rows.positions if position not in named]
    words = rows.shelf.words
    for word in typed:
        name = NAME_MARK + word
        trait = TRAIT_MARK + word
        found = {position for position in others if name in words[position] or trait in words[position]}
        # A book's word is not looked for in a pack's name, or `add p` would list the whole built-in pack.
        if rows.shelf.has_books:
            found.update(_Rows(rows.shelf, others).holding(BOOK_MARK + word).positions)
        others = sorted(found)
    return [*_ranked(by_name, whole), _Rows(rows.shelf, others)]


def _ranked(rows: _Rows, typed: str) -> list[_Rows]:
    """Group by where `typed` is found: as a whole id, name or alias, as a name's last word, or as a start."""
    whole = f"^{typed}$"
    last_word = f"{NAME_MARK}{typed}{NAME_MARK}"
    start = f"^{typed}"
    groups: list[list[int]] = [[], [], [], []]
    all_words = rows.shelf.words
    for position in rows.positions:
        words = all_words[position]
        if whole in words:
            groups[0].append(position)
        elif last_word in words:
            groups[1].append(position)
        elif start in words:
            groups[2].append(position)
        else:
            groups[3].append(position)
    return [_Rows(rows.shelf, positions) for positions in groups]
