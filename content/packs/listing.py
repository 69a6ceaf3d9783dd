"""The little of an entry that the catalogue needs to list it and to search for it."""

from collections.abc import Iterable

from msgspec import Struct

from dented.core.catalogue import Entry
from dented.core.text import normalize, word_starts

# Each marks the start of one sort of word in a listing's `words`. `normalize` removes them from names.
NAME_MARK = " "
TRAIT_MARK = "#"
BOOK_MARK = "%"


class Listing(Struct, frozen=True, array_like=True, gc=False):
    """A row of the catalogue."""

    pack: str  # empty for a bare kind
    section: str
    id: str
    name: str
    kind: str
    level: int | None
    words: str  # from `search_words`
    book: str = ""
    license: str = ""  # its book's
    numbers: str = ""  # its main numbers, if they were worked out when it was installed

    @classmethod
    def of(cls, entry: Entry, pack_name: str = "") -> "Listing":
        """Make the listing of an entry that is in memory."""
        words = search_words(entry, [entry.pack, pack_name])
        level = entry.keys.get("level")
        return cls(entry.pack, entry.section, entry.id, entry.name, entry.kind, level, words)

    @property
    def full_id(self) -> str:
        return f"{self.pack}:{self.id}"

    @property
    def normalized_name(self) -> str:
        """The name as it is compared, which `words` starts with."""
        return self.words[1 : self.words.find("$")]


def search_words(entry: Entry, books: Iterable[str]) -> str:
    """Join an entry's words into one string, so that every test of it is a fast substring search.

    The name, the id and each alias appear as `^text$`, and every word after its mark.
    """
    names = dict.fromkeys(normalize(name) for name in (entry.name, entry.id, *entry.aliases))
    words = [f"^{name}${NAME_MARK}{name}" for name in names]
    words += [NAME_MARK + word for word in (*word_starts(entry.name), entry.kind)]
    words += [TRAIT_MARK + normalize(trait) for trait in entry.keys.get("traits", ())]
    for book in books:
        words += [BOOK_MARK + start for start in (normalize(book), *word_starts(book))]
    return "".join(dict.fromkeys(words))
