"""The types for a loaded pack and for the problems found in it."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from dented.core.catalogue import Entry
from dented.core.text import clean, shorten

BUILT_IN = Path(__file__).parent.parent / "builtin"
BESTIARY = "bestiary"  # the id of the pack that is made from Foundry's release
BESTIARY_RULES = "pf2e"


class Example(Struct, frozen=True):
    """An example pack that ships with Dented."""

    id: str
    rules: str
    file: str

    @property
    def path(self) -> Path:
        return BUILT_IN.parent.parent / "examples" / self.file


EXAMPLES = (Example("tidewater", "pf2e", "tidewater"), Example("relay-nine", "tls", "relay-nine.toml"))


def printable_heading(heading: str) -> str:
    """Clean and shorten a heading such as `items.cargo-hatch` for use in a message."""
    return shorten(clean(heading), 90)


class Problem(Struct, frozen=True):
    """One mistake in a pack, and where it is."""

    file: str
    message: str
    entry: str = ""  # the entry's heading, as in items.cargo-hatch
    key: str = ""
    line: int = 0
    quoted: str = ""  # the item of its key's list that is at fault
    is_in_sheet: bool = False  # its line is then a row, and its key a column

    @classmethod
    def printable(cls, file: str, message: object, entry: str = "", key: str = "") -> "Problem":
        """Make a problem from untrusted text, removing control codes and shortening long names."""
        return cls(file, clean(str(message)), printable_heading(entry), shorten(clean(key)))

    def in_row(self, row: int) -> "Problem":
        """Give the same problem in a row of a spreadsheet."""
        return replace(self, line=row, is_in_sheet=True)

    def __str__(self) -> str:
        if self.is_in_sheet:
            column = f", column {self.key}" if self.key else ""
            return f"{self.file}, row {self.line}{column}: {self.message}"
        location = []
        if self.line:
            location.append(f"{self.file}, line {self.line}")
        elif self.file:
            location.append(self.file)
        if self.entry:
            location.append(f"[{self.entry}]")
        if self.key:
            location.append(self.key)
        return f"{' '.join(location)}: {self.message}"


class Book(Struct, frozen=True):
    """The entries in a pack's database that come from one book under one licence."""

    title: str
    license: str
    counts: dict[str, int] = {}  # by kind


class Pack(Struct, kw_only=True):
    """A loaded pack: the values in its `[pack]` table, its entries and its problems."""

    path: str
    id: str = ""
    rules: str = ""
    name: str = ""
    version: str = ""
    license: str = ""
    source: str = ""
    author: str = ""
    description: str = ""
    entries: Sequence[Entry] = []
    books: list[Book] = []  # what its database holds, if it has one; none of that is in `entries`
    problems: list[Problem] = []  # a pack with any is not used

    @property
    def is_built_in(self) -> bool:
        """Whether the pack ships with Dented."""
        return Path(self.path).parent == BUILT_IN

    @property
    def label(self) -> str:
        """The pack's id, or its file's name if the id could not be read."""
        return self.id or clean(Path(self.path).name)
