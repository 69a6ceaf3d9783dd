"""A pack once it has been read."""

from pathlib import Path

from msgspec import Struct

from dented.core.catalogue import Entry
from dented.core.text import clean, shorten

BUILT_IN = Path(__file__).parent.parent / "builtin"


class Problem(Struct, frozen=True):
    file: str
    message: str
    entry: str = ""  # items.cargo-hatch
    key: str = ""
    line: int = 0

    @classmethod
    def at(cls, file: str, message: object, entry: str = "", key: str = "") -> "Problem":
        """One that is safe to print, whatever its entry and key are called."""
        return cls(file, clean(str(message)), shorten(clean(entry), 90), shorten(clean(key)))

    def __str__(self) -> str:
        place = [
            self.file + f", line {self.line}" * bool(self.line),
            self.entry and f"[{self.entry}]",
            self.key,
        ]
        return f"{' '.join(filter(None, place))}: {self.message}"


class Pack(Struct, kw_only=True):
    path: str
    id: str = ""
    rules: str = ""
    name: str = ""
    version: str = ""
    license: str = ""
    source: str = ""
    author: str = ""
    description: str = ""
    entries: list[Entry] = []
    files: dict[str, str] = {}  # for a folder: the file of each entry, by `section.id`
    problems: list[Problem] = []  # a pack with any is not used

    @property
    def is_built_in(self) -> bool:
        return Path(self.path).parent == BUILT_IN

    @property
    def label(self) -> str:
        return self.id or clean(Path(self.path).name)
