"""Works out which of a pack's entries an update adds, changes and removes."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from dented.content.packs.entry_database import SECTION, EntryDatabase
from dented.content.packs.model import Pack
from dented.core.errors import Refusal

Contents = dict[tuple[str, str], object]  # by section and id, each something to compare


class Changes(Struct, frozen=True):
    """Entries, each as its section and its id."""

    added: list[tuple[str, str]] = []
    changed: list[tuple[str, str]] = []
    removed: list[tuple[str, str]] = []

    @classmethod
    def between(cls, before: Contents, after: Contents) -> "Changes":
        """Compare two versions of a pack."""
        return cls(
            added=[key for key in after if key not in before],
            changed=[key for key in after if key in before and before[key] != after[key]],
            removed=[key for key in before if key not in after],
        )


def contents_of(pack: Pack) -> Contents:
    """List an installed pack's entries."""
    found: Contents = {(entry.section, entry.id): entry for entry in pack.entries}
    if pack.books:
        with suppress(Refusal):  # a damaged database has no entries to speak of
            for entry_id, checksum in EntryDatabase(Path(pack.path), pack.id).checksums().items():
                found[SECTION, entry_id] = checksum
    return found
