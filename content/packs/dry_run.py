"""Builds a pack's entries as `add` and `load` would, outside any session, to see what is refused."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from dented.content.catalogue.lookup import ReadOnlyLibrary
from dented.content.packs.loader import LoadResult
from dented.core import limits
from dented.core.blueprints import blueprint, gear_from
from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.conditions import definitions
from dented.core.errors import Refusal, TooManyThings
from dented.core.option_types import Keys
from dented.core.placing import Stage
from dented.core.rules.interface import Game
from dented.core.spelling import unknown
from dented.core.state.records import Thing
from dented.core.text import cited, normalize

_MAX_SUGGESTIONS = 200  # each "Did you mean" searches every entry


class BadReference(Refusal):
    """A word names an entry that does not exist or cannot be used."""


class AlreadyReported(BadReference):
    """A word names an entry whose own problem is reported, so this refusal need not be."""

    def __init__(self) -> None:
        super().__init__("It names an entry that has a problem.")


class _DryRunLibrary(ReadOnlyLibrary):
    """The catalogue as it would be with the pack installed."""

    def __init__(self, game: Game[Thing], loaded: LoadResult) -> None:
        super().__init__(game, [replace(loaded.pack, id=loaded.effective_id, rules=game.id)])
        self.broken_entries: set[int] = set()  # by `id()`, since an entry is not hashable
        self._loaded = loaded
        self._unknown_messages: dict[tuple[str, str], str] = {}

    def get(self, sections: Sequence[str], word: str, within: str = "") -> Entry | None:
        """Look up an entry, raising `AlreadyReported` if it is broken."""
        entry = super().get(sections, word, within)
        if id(entry) in self.broken_entries:
            raise AlreadyReported
        return entry

    def missing(self, what: str, sections: Sequence[str], word: str, also: Iterable[str] = ()) -> Refusal:
        """Return the `BadReference` for a word that names nothing."""
        pack_id, _, name = word.rpartition(":")
        if self._loaded.has_unreadable_file or normalize(name) in self._loaded.unreadable_ids:
            return AlreadyReported()
        if pack_id and all(normalize(pack_id) != normalize(pack.id) for pack in self.packs):
            return BadReference(
                f"It needs the pack {cited(pack_id)}. Install that first, or correct the name."
            )
        if (what, word) not in self._unknown_messages:
            candidates = []
            if len(self._unknown_messages) < _MAX_SUGGESTIONS:
                candidates = [
                    *also,
                    *(entry.full_id if pack_id else entry.id for entry in self.entries(sections)),
                ]
            self._unknown_messages[what, word] = str(unknown(what, word, candidates))
        return BadReference(self._unknown_messages[what, word])


class DryRun:
    """Tries out the entries of one loaded pack, returning refusals instead of raising them."""

    def __init__(self, game: Game[Thing], loaded: LoadResult) -> None:
        self._game = game
        self._library = _DryRunLibrary(game, loaded)
        self._catalogue = ScopedCatalogue(self._library, loaded.effective_id)

    def mark_broken(self, entries: Iterable[Entry]) -> None:
        """Make whatever refers to these entries fail with `AlreadyReported` from now on."""
        self._library.broken_entries.update(id(entry) for entry in entries)

    def try_item(self, entry: Entry, keys: Keys, *, is_part: bool) -> Refusal | None:
        """Build an entry without its parts, and with `keys` in place of its own."""
        try:
            blueprint(self._game, self._catalogue, replace(entry, keys=keys, parts=()), owned=is_part)
        except Refusal as refusal:
            return refusal
        return None

    def try_material(self, entry: Entry) -> Refusal | None:
        """Build a material that has defenses. Any other has nothing more to go wrong."""
        if entry.keys.keys().isdisjoint(("resist", "weak")):
            return None
        return self.try_item(entry, entry.keys, is_part=False)

    def try_condition(self, entry: Entry) -> Refusal | None:
        """Read a condition, with all that it implies."""
        try:
            definitions.rule_of(entry, self._catalogue)
        except Refusal as refusal:
            return refusal
        return None

    def try_part_line(self, line: str) -> Refusal | None:
        """Build a part or a piece of gear that is written as an `add` line."""
        try:
            gear_from(self._game, self._catalogue, line)
        except Refusal as refusal:
            return refusal
        return None

    def try_encounter(self, encounter: Entry) -> tuple[int, list[tuple[str, Refusal]]]:
        """Run its lines in an empty scene. Return how many things they add, and each refused line."""
        stage = Stage(self._game, self._catalogue, [encounter.full_id])
        refused: list[tuple[str, Refusal]] = []
        for line in encounter.add:
            try:
                # After a refusal, its owner may be what that line failed to add.
                stage.add(line, with_owner=not refused)
            except Refusal as refusal:
                # Without the traceback, a long list of refusals keeps no frames alive.
                refused.append((line, refusal.with_traceback(None)))
                if isinstance(refusal, TooManyThings):
                    return limits.THINGS, refused
        return stage.world.count, refused
