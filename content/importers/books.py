"""Says which book a Foundry document is from, and gives ids to entries that share a name."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from dented.content.importers.json_node import Node
from dented.content.packs import format
from dented.core.errors import Refusal
from dented.core.text import cited, clean, normalize, shorten, slug, titled

_MAX_ID_LENGTH = 80
_MAX_TITLE_LENGTH = 60
_SERIES = re.compile(r"^Pathfinder:? (?:Adventure(?: Path)?:? |Lost Omens:? )?(?:#\d+: )?", re.IGNORECASE)
_RULEBOOK = re.compile(r"(?:Monster|NPC|GM|Player) Core|Core Rulebook|Bestiary|Gamemastery Guide")


class Publication(NamedTuple):
    """Where a document was published."""

    title: str  # without the series, as in Monster Core
    license: str
    collection: str  # the name of its file, which for an adventure path covers all the volumes
    rank: tuple[bool, ...]  # of documents with one name, the lowest has that name as its id


def publication_of(document: Node, file: str) -> Publication:
    """Read a document's publication. One that names no book is taken to be from the book `file`."""
    system = document.system
    stated = system["publication"] or system["details.publication"]
    collection = shorten(clean(file), _MAX_TITLE_LENGTH).removeprefix("pathfinder-").removesuffix("-bestiary")
    title = stated["title"].line or system["details.source"].line or system["source"].line
    title = shorten(_SERIES.sub("", title), _MAX_TITLE_LENGTH) or titled(collection)
    rank = (
        document.kind == "character",
        stated["remaster"].raw is not True,
        not _RULEBOOK.match(title),
        normalize(collection) != normalize(title),  # an adventure's file may hold a changed copy
    )
    return Publication(title, shorten(stated["license"].line), collection, rank)


class EntryIds:
    """Hands out ids that no earlier entry has."""

    def __init__(self, kinds: Iterable[str]) -> None:
        self._taken = set(kinds)  # `add shield` is the bare kind, so no entry can have that id
        self._clashes = Counter[str]()

    def claim(self, entry_id: str) -> str:
        """Take an id that a user chose, or refuse it."""
        if normalize(entry_id) in self._taken:
            raise Refusal(f"{cited(entry_id)} is a kind, or the id of an earlier entry. Choose another.")
        self._taken.add(normalize(entry_id))
        return entry_id

    def new(self, name: str, kind: str, book: str = "") -> str:
        """Make an id from a name: `wolf`, then `wolf-BOOK` if there is a book, and then with a number."""
        stem = format.read_entry_id(slug(name)[:_MAX_ID_LENGTH].strip("-") or kind)
        if normalize(stem) in self._taken and slug(book):
            stem = f"{stem}-{slug(book)}"
        entry_id = stem
        while normalize(entry_id) in self._taken:
            self._clashes[normalize(stem)] += 1
            entry_id = f"{stem}-{self._clashes[normalize(stem)] + 1}"
        self._taken.add(normalize(entry_id))
        return entry_id
