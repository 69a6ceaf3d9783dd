"""Keeps the bestiary's items in an SQLite file, so that they can be listed and read one at a time.

As TOML, thousands of stat blocks would take too long to parse, and too much memory to hold.
"""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec.structs import replace

from dented.content.packs.listing import Listing
from dented.content.packs.model import Book
from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.text import normalize

DATABASE_FILE = "entries.sqlite"  # in the pack's folder
SECTION = "items"  # of every entry in it

# Raise this when the tables, `search_words` or the stored form of a key's value changes.
_FORMAT = 1
_SCHEMA = f"""
PRAGMA user_version = {_FORMAT};
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE listings (
    number INTEGER PRIMARY KEY, id_key TEXT UNIQUE, name_key TEXT,
    id TEXT, name TEXT, kind TEXT, level INTEGER, words TEXT, book TEXT, license TEXT, numbers TEXT
);
CREATE INDEX by_name ON listings (name_key);
CREATE TABLE bodies (number INTEGER PRIMARY KEY, body BLOB);
"""
_REMEDY = "To install it again: dented pack update"


def packed(entry: Entry) -> bytes:
    """Compress an entry as it is stored. Its id is taken from its listing."""
    return zlib.compress(msgspec.msgpack.encode(entry), level=1)


def database_bytes(entries: Iterable[tuple[Listing, bytes]]) -> bytes:
    """Make the file for some listings, each with its `packed` entry."""
    import tempfile  # only installing needs it

    with tempfile.TemporaryDirectory(prefix="dented-") as scratch:
        file = Path(scratch, DATABASE_FILE)
        try:
            with closing(sqlite3.connect(file)) as connection, connection:
                connection.executescript(_SCHEMA)
                for number, (listing, body) in enumerate(entries):
                    keys = (number, normalize(listing.id), normalize(listing.name))
                    row = (*keys, *msgspec.structs.astuple(listing)[2:])
                    connection.execute("INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
                    connection.execute("INSERT INTO bodies VALUES (?, ?)", (number, body))
        except sqlite3.Error as error:
            raise Refusal(f"It cannot be written in {scratch}: {error}. Check the free space.") from None
        return file.read_bytes()


class EntryDatabase:
    """Reads the file in a pack's folder. Every method refuses if it is damaged or gone."""

    def __init__(self, folder: Path, pack_id: str) -> None:
        self._file = folder.absolute() / DATABASE_FILE
        self._pack_id = pack_id

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """Connect for one query, which leaves no pages in memory and no hold on a replaced file."""
        try:
            with closing(sqlite3.connect(f"{self._file.as_uri()}?mode=ro&immutable=1", uri=True)) as opened:
                opened.execute("PRAGMA cache_size = 16")
                yield opened
        except (sqlite3.Error, zlib.error, msgspec.MsgspecError, TypeError) as error:
            raise self._refusal(f"cannot be read ({error})") from None

    def _refusal(self, reason: str) -> Refusal:
        return Refusal(f"The entries of {self._pack_id} {reason}. {_REMEDY} {self._pack_id}")

    def books(self) -> list[Book]:
        """Check the file's format and structure, and count its entries by book and licence."""
        with self._opened() as connection:
            if connection.execute("PRAGMA user_version").fetchone() != (_FORMAT,):
                raise self._refusal("were not written by this version of Dented")
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._refusal("are damaged")
            books: dict[tuple[str, str], Book] = {}
            for title, terms, kind, count in connection.execute(
                "SELECT book, license, kind, count(*) FROM listings GROUP BY 1, 2, 3"
            ):
                books.setdefault((title, terms), Book(title, terms)).counts[kind] = count
            return list(books.values())

    def check_bodies(self) -> None:
        """Unpack every entry, which tests its checksum."""
        with self._opened() as connection:
            for (body,) in connection.execute("SELECT body FROM bodies"):
                zlib.decompress(body)

    def checksums(self) -> dict[str, int]:
        """Give a number for each id, which changes when its entry does."""
        with self._opened() as connection:
            rows = connection.execute("SELECT id, body FROM listings JOIN bodies USING (number)")
            return {entry_id: zlib.crc32(body) for entry_id, body in rows}

    def listings(self) -> list[Listing]:
        """List every entry, without reading any."""
        query = "SELECT id, name, kind, level, words, book, license, numbers FROM listings"
        with self._opened() as connection:
            return [Listing(self._pack_id, SECTION, *row) for row in connection.execute(query)]

    def with_id(self, key: str) -> list[Entry]:
        """Read the entry with this normalized id, if there is one."""
        return self._read("id_key", key)

    def with_name(self, key: str) -> list[Entry]:
        """Read the entries with this normalized name."""
        return self._read("name_key", key)

    def _read(self, column: str, key: str) -> list[Entry]:
        query = f"SELECT id, body FROM listings JOIN bodies USING (number) WHERE {column} = ?"
        entries = []
        with self._opened() as connection:
            for entry_id, body in connection.execute(query, (key.encode(errors="replace").decode(),)):
                entry = msgspec.msgpack.decode(zlib.decompress(body), type=Entry)
                entries.append(replace(entry, pack=self._pack_id, id=entry_id))
        return entries
