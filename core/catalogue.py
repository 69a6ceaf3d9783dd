"""What the rules need of content packs. `dented.content` provides it."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from dented.core.option_types import Keys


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
    base: str = ""  # for gear and parts: the entry that this one starts from
    parts: tuple["Entry | str", ...] = ()  # parts and gear alike; text is the rest of an `add` line
    add: tuple[str, ...] = ()

    @property
    def full_id(self) -> str:
        return f"{self.pack}:{self.id}"


class Saving(Struct, frozen=True):
    """Entries for the user's own pack, as plain TOML data by id."""

    pack: str
    items: dict[str, Keys]
    encounters: dict[str, Keys]


class Catalogue(Protocol):
    def get(self, sections: Sequence[str], word: str, within: str = "") -> Entry | None:
        """The entry that `word` names, with the pack `within` searched first. Refuses if ambiguous."""

    def entries(self, sections: Sequence[str]) -> Iterable[Entry]: ...

    def missing(self, what: str, sections: Sequence[str], word: str, also: Iterable[str] = ()) -> Exception:
        """The refusal for a word that names nothing: the nearest one, and any pack that failed to load."""

    def save(self, saving: Saving) -> str:
        """Write to the user's pack, and say where."""

    def reload(self) -> str:
        """Read changed packs again, and say how they stand."""


class ScopedCatalogue:
    """A catalogue as seen from one pack, or from the command line."""

    def __init__(self, catalogue: Catalogue, within: str = "") -> None:
        self.catalogue = catalogue
        self.within = within

    def need(self, section: str, word: object, what: str) -> Entry:
        entry = self.catalogue.get((section,), str(word), self.within)
        if entry is None:
            raise self.catalogue.missing(what, (section,), str(word))
        return entry
