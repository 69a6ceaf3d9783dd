"""Searches a catalogue as its user types."""

from collections.abc import Sequence

from dented.core.catalogue import Entry
from dented.core.text import normalize, word_starts


def _search_text(entry: Entry) -> str:
    """Join an entry's words into one string, so that every test of it is a fast substring search.

    An id, name or alias appears as `^text$`, the pack as `@pack@`, and each word after a space.
    """
    names = {normalize(name) for name in (entry.name, entry.id, *entry.aliases)}
    marked_names = "".join(f"^{name}$ {name}" for name in names)
    return " ".join((marked_names, *word_starts(entry.name), f"@{normalize(entry.pack)}@", entry.kind))


class Search:
    """A search index over a fixed list of entries."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._names = [normalize(entry.name) for entry in entries]
        self._texts = [_search_text(entry) for entry in entries]

    def find(self, query: str) -> list[Entry]:
        """List the entries with a word that starts like each word of the query, best first.

        A query that starts with `pack:` searches only that pack.
        """
        pack, _, words = query.rpartition(":")
        required = [f" {normalize(word)}" for word in words.split()]
        if pack:
            required.append(f"@{normalize(pack)}@")
        texts = self._texts
        matches: Sequence[int] = range(len(texts))
        for substring in required:
            matches = [index for index in matches if substring in texts[index]]
        typed = normalize(words)
        if typed:
            matches = self._ranked(matches, typed)
        return [self.entries[index] for index in matches]

    def _ranked(self, matches: Sequence[int], typed: str) -> list[int]:
        """Put first those with `typed` as a whole id, name or alias, then those with it as the start."""
        whole = f"^{typed}$"
        start = f"^{typed}"

        def rank(index: int) -> int:
            text = self._texts[index]
            if start not in text:
                return 2
            return 0 if whole in text else 1

        return sorted(matches, key=rank)

    def nearest(self, query: str) -> list[Entry]:
        """List the entries whose names are spelt much like the query or contain it, for when `find` fails."""
        from rapidfuzz import fuzz, process

        typed = normalize(query)[:40]
        scored = process.extract(typed, self._names, scorer=fuzz.ratio, limit=20, score_cutoff=60)
        similar = [index for _name, _score, index in scored]
        containing = [index for index, name in enumerate(self._names) if typed in name]
        return [self.entries[index] for index in dict.fromkeys(similar + containing[:100])]
