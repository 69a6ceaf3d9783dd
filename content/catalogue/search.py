"""Searches a catalogue as its user types."""

from collections.abc import Sequence

from dented.core.catalogue import Entry
from dented.core.text import normalize, word_starts


class Search:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._names = [normalize(entry.name) for entry in entries]
        # `^` marks the start of an id, name or alias, and `$` its end. A space comes before every word.
        self._texts = [
            "".join(
                f"^{text}$ {text}" for text in {name, normalize(entry.id), *map(normalize, entry.aliases)}
            )
            + " ".join(("", *word_starts(entry.name), f"@{normalize(entry.pack)}@", entry.kind))
            for entry, name in zip(entries, self._names, strict=True)
        ]

    def find(self, query: str) -> list[Entry]:
        """Entries with a word that starts like each word of the query: whole matches first, then starts."""
        pack, _, rest = query.rpartition(":")
        typed, texts = normalize(rest), self._texts
        found: Sequence[int] = range(len(texts))
        for word in [f" {normalize(word)}" for word in rest.split()] + [f"@{normalize(pack)}@"] * bool(pack):
            found = [n for n in found if word in texts[n]]
        whole, start = f"^{typed}$", f"^{typed}"
        if typed:
            found = sorted(found, key=lambda n: -(whole in texts[n]) - (start in texts[n]))
        return [self.entries[n] for n in found]

    def nearest(self, query: str) -> list[Entry]:
        """For a query that finds nothing: names that hold it, or are spelt much like it."""
        from rapidfuzz import fuzz, process

        typed = normalize(query)[:40]
        found = [
            index
            for _, _, index in process.extract(
                typed, self._names, scorer=fuzz.ratio, limit=20, score_cutoff=60
            )
        ]
        found += [index for index, name in enumerate(self._names) if typed in name][:100]
        return [self.entries[index] for index in dict.fromkeys(found)]
