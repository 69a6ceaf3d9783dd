"""What the rules need of content packs. `dented.content` provides it."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.text import titled

ADDABLE = ("items", "materials")  # the sections whose entries `add` takes
DAMAGE_TYPES = "damage_types"  # the table in which a pack adds them


class Entry(Struct, frozen=True, omit_defaults=True, gc=False):
    """An item, a material, an encounter or a row of a table, with its values already read."""

    pack: str
    section: str  # items, materials, encounters, or a table's name
    id: str
    name: str = ""
    kind: str = ""
    keys: Keys = {}  # a table's row is under "value"
    aliases: tuple[str, ...] = ()
    note: str = ""
    caution: str = ""
    base: str = ""  # the entry that this one starts from
    parts: tuple["Entry | str", ...] = ()  # parts and gear alike; text is the rest of an `add` line
    add: tuple[str, ...] = ()  # an encounter's lines

    @classmethod
    def bare(cls, kind: str) -> "Entry":
        """Make the entry for a bare kind, such as `creature`."""
        return cls("", "items", kind, titled(kind), kind)

    @property
    def full_id(self) -> str:
        return f"{self.pack}:{self.id}"


class Saving(Struct, frozen=True):
    """Entries for the user's own pack, as plain TOML data by id."""

    pack: str
    items: dict[str, Keys]
    encounters: dict[str, Keys]


class Catalogue(Protocol):
    """Looks up the entries of the installed packs."""

    def get(self, sections: Sequence[str], word: str, within: str = "") -> Entry | None:
        """Find the entry that `word` names, searching the pack `within` first. Refuses if ambiguous."""

    def ids(self, section: str, pack: str = "") -> Sequence[str]:
        """List the ids in a section, of one pack or of all, for spelling."""

    def missing(self, what: str, sections: Sequence[str], word: str, also: Iterable[str] = ()) -> Refusal:
        """Make the refusal for a word that names nothing, with the nearest entry or word in `also`."""


class InstalledPacks(Catalogue, Protocol):
    """A catalogue that can also be listed, added to and read again."""

    def entries(self, sections: Sequence[str]) -> Iterable[Entry]:
        """List every entry in these sections."""

    def save(self, saving: Saving) -> str:
        """Write to the user's own pack, and say where."""

    def reload(self) -> str:
        """Read changed packs again, and say how they stand."""


class ScopedCatalogue:
    """A catalogue as seen from one pack, whose own entries come first, or from the command line."""

    def __init__(self, catalogue: Catalogue, pack: str = "") -> None:
        self.whole = catalogue
        self.pack = pack

    def seen_from(self, pack: str) -> "ScopedCatalogue":
        """Give the same catalogue as another pack sees it."""
        return ScopedCatalogue(self.whole, pack)

    def get(self, sections: Sequence[str], word: str) -> Entry | None:
        """Find the entry that a word names."""
        return self.whole.get(sections, word, self.pack)

    def need(self, section: str, word: object, what: str, *, key: str = "") -> Entry:
        """Find the entry that a word names, or refuse. `key` is the key that the word was given for."""
        try:
            if entry := self.get((section,), str(word)):
                return entry
            raise self.whole.missing(what, (section,), str(word))
        except Refusal as refusal:
            if key:
                refusal.about(key)
            raise
