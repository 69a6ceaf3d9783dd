"""Searches a catalogue as its user types."""

from collections.abc import Sequence

from dented.core.catalogue import Entry
from dented.core.text import fold, word_starts


class Search:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._names = [fold(entry.name) for entry in entries]
        # `^` marks the start of an id, name or alias, `$` its end, and a space the start of a later word.
        self._texts = [
            "".join(f"^{text}$" for text in {name, fold(entry.id), *map(fold, entry.aliases)})
            + " ".join(("", *word_starts(entry.name), f"@{fold(entry.pack)}@", entry.kind))
            for entry, name in zip(entries, self._names, strict=True)
        ]

    def find(self, query: str) -> list[Entry]:
        """Whole matches first, then starts, then words, then anywhere."""
        pack, _, rest = query.rpartition(":")
        typed, texts = fold(rest), self._texts
        needed = [fold(word) for word in rest.split()] + [f"@{fold(pack)}@"] * bool(pack)
        found: Sequence[int] = range(len(texts))
        for word in needed:
            found = [n for n in found if word in texts[n]]
        whole, start, later = f"^{typed}$", f"^{typed}", f" {typed}"
        if typed:
            found = sorted(
                found, key=lambda n: -((whole in (t := texts[n])) + (start in t) or 0.5 * (later in t))
            )
        return [self.entries[n] for n in found]

    def nearest(self, query: str) -> list[Entry]:
        from rapidfuzz import fuzz, process

        found = process.extract(fold(query)[:40], self._names, scorer=fuzz.ratio, limit=20, score_cutoff=60)
        return [self.entries[index] for _, _, index in found]
