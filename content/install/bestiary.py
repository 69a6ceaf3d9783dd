"""Converts the zip of a Foundry release into the files of the pack `bestiary`."""

from typing import NamedTuple

import tomli_w
from msgspec.structs import replace

from dented.content.catalogue.lookup import ReadOnlyLibrary
from dented.content.catalogue.sample import sample
from dented.content.importers import foundry_zip
from dented.content.importers.books import EntryIds, Publication, publication_of
from dented.content.importers.dispatch import convert
from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.install.bundle import Bundle
from dented.content.packs import entry_database
from dented.content.packs.listing import Listing, search_words
from dented.content.packs.loader import read_item
from dented.content.packs.model import BESTIARY, BESTIARY_RULES, Pack
from dented.content.packs.toml_files import MAIN_FILE
from dented.content.text_files import megabytes
from dented.core import limits
from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.progress import Progress
from dented.core.rules.games import load_game
from dented.core.text import clean, listed, shorten

# Most other items have no Hardness or HP, so leaving one out is not worth a word.
_TYPES_WORTH_REPORTING = ("npc", "hazard", "vehicle", "shield", "armor")
_MAX_PACKED_BYTES = limits.ZIP_BYTES * 2 // 3  # leaves room in the database for its listings


class _Converted(NamedTuple):
    """An entry that is waiting for its id."""

    publication: Publication
    outline: Entry  # with only the keys that the catalogue filters on
    numbers: str
    body: bytes


def bestiary_bundle(data: bytes, version: str, progress: Progress) -> Bundle:
    """Convert a zip's creatures, hazards, vehicles and gear, or refuse if it has none."""
    converter = _Converter()
    for file, document in foundry_zip.documents(data, progress):
        converter.add(file, document)
    if not converter.converted:
        reasons = list(converter.left_out)[:1]
        raise Refusal(" ".join(["It holds no creature, hazard, vehicle or gear that can be read.", *reasons]))

    header = {
        "id": BESTIARY,
        "name": "Pathfinder Bestiary",
        "rules": BESTIARY_RULES,
        "source": "The pf2e system for Foundry VTT",
    }
    if version:
        header["version"] = version
    licenses = sorted({each.publication.license for each in converter.converted} - {""})
    if licenses:
        header["license"] = f"As its books: {listed(licenses, 'and')}"
    files = {
        MAIN_FILE: tomli_w.dumps({"pack": header}).encode(),
        entry_database.DATABASE_FILE: entry_database.database_bytes(converter.named()),
    }
    return Bundle(files, converter.left_out)


class _Converter:
    """Converts documents one at a time, keeping each compressed."""

    def __init__(self) -> None:
        self.converted: list[_Converted] = []
        self.left_out: dict[str, list[str]] = {}  # names, by reason
        self._game = load_game(BESTIARY_RULES)
        self._built_in = BuiltInPack()
        # An empty pack stands in for the installed bestiary, which must not affect its replacement.
        self._library = ReadOnlyLibrary(self._game, [Pack(path="", id=BESTIARY)])
        self._packed_bytes = 0

    def add(self, file: str, document: Node) -> None:
        """Convert a document, or record why it is left out."""
        try:
            entry = read_item(self._game, BESTIARY, convert(document, self._built_in).table)
            _, thing = sample(self._game, self._library, entry)
        except Refusal as refusal:
            if document.kind in _TYPES_WORTH_REPORTING:
                self.left_out.setdefault(clean(str(refusal)), []).append(shorten(document["name"].line))
            return
        keys = {"level": entry.keys.get("level", 0), "traits": entry.keys.get("traits", ())}
        outline = Entry(entry.pack, entry.section, "", entry.name, entry.kind, keys)
        body = entry_database.packed(entry)
        numbers = self._game.display.listing(thing)
        self.converted.append(_Converted(publication_of(document, file), outline, numbers, body))
        self._packed_bytes += len(body)
        if len(self.converted) > limits.PACK_ENTRIES:
            raise Refusal(f"It holds more than the limit of {limits.PACK_ENTRIES:,} entries.")
        if self._packed_bytes > _MAX_PACKED_BYTES:
            raise Refusal(f"Its entries come to more than the limit of {megabytes(_MAX_PACKED_BYTES)}.")

    def named(self) -> list[tuple[Listing, bytes]]:
        """List the entries by name, without exact copies. The best ranked of each name has it as its id."""
        ids = EntryIds(self._game.kinds)
        seen = set()
        listings = []
        for publication, outline, numbers, body in sorted(
            self.converted, key=lambda each: each.publication.rank
        ):
            if body in seen:
                continue
            seen.add(body)
            entry = replace(outline, id=ids.new(outline.name, outline.kind, publication.title))
            listing = replace(
                Listing.of(entry),
                words=search_words(entry, [publication.title, publication.collection]),
                book=publication.title,
                license=publication.license,
                numbers=numbers,
            )
            listings.append((listing, body))
        return sorted(listings, key=lambda pair: pair[0].name.casefold())
