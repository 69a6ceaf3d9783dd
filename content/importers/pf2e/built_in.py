"""Looks up built-in entries for the importers, and checks that a draft can be added."""

from dented.content.catalogue.lookup import ReadOnlyLibrary
from dented.content.importers.pf2e.draft import LIST_KEYS, Draft
from dented.content.packs import discovery, format
from dented.core import limits
from dented.core.blueprints import blueprint
from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.errors import Ambiguous, Refusal
from dented.core.option_types import NAME, Keys
from dented.core.rules.games import load_game
from dented.core.rules.pf2e.game import GAME
from dented.core.rules.pf2e.model import Pf2eThing


class BuiltInPack:
    """Pathfinder's built-in pack. Only gear that a file names without its numbers is sought elsewhere."""

    def __init__(self) -> None:
        game = load_game(GAME.id)  # GAME, with the type that code for any game takes
        self._game = game
        self._pack = discovery.built_in(game.id)
        self._library = ReadOnlyLibrary(game, [self._pack])
        self._item_keys = format.item_keys(game)

    def get(self, section: str, word: str) -> Entry | None:
        """Find the built-in entry with this id, alias or name."""
        return self._library.get((section,), f"{GAME.id}:{word.replace(':', ' ')}")

    def installed_gear(self, kind: str, name: str) -> Entry | None:
        """Find an item of some kind in any pack, by id or name. Of several, take the first."""
        word = name.replace(":", " ")
        try:
            candidates = [self._library.get(("items",), word)]
        except Ambiguous as ambiguous:
            candidates = [self._library.get(("items",), choice) for choice in ambiguous.choices]
        return next((entry for entry in candidates if entry and (entry.kind or "object") == kind), None)

    def build_entry(self, entry: Entry) -> Pf2eThing:
        """Build the thing that `add` would make of any pack's entry, without its parts."""
        thing = blueprint(self._game, ScopedCatalogue(self._library, entry.pack), entry).thing
        assert isinstance(thing, Pf2eThing)
        return thing

    def entries(self, section: str) -> list[Entry]:
        """List the built-in entries in a section."""
        return [entry for entry in self._pack.entries if entry.section == section]

    def build(self, draft: Draft) -> Pf2eThing:
        """Build the thing that `add` would make of a draft, without its parts. Refuse as `add` would."""
        keys: Keys = {}
        for name, raw in draft.table_without_parts.items():
            if name in LIST_KEYS:
                continue
            try:
                keys[name] = self._item_keys[name].value.read(raw)
            except Refusal as refusal:
                raise refusal.within(name) from None
        keys.pop("note", None)
        keys.pop("caution", None)
        entry = Entry(GAME.id, "items", "", name=keys.pop("name"), kind=keys.pop("kind"), keys=keys)
        return self.build_entry(entry)

    def validate(self, draft: Draft) -> None:
        """Refuse a draft that cannot be added, and replace any such part of it with a note."""
        draft.name = NAME.read(draft.name)
        valid_parts: list[Draft] = []
        for part in draft.parts:
            if len(valid_parts) == limits.COPIES:
                draft.note(f"Only its first {limits.COPIES:,} parts and pieces of gear are kept")
                break
            try:
                self.validate(part)
            except Refusal as refusal:
                draft.note_left_out(part.name, refusal)
            else:
                valid_parts.append(part)
        draft.parts = valid_parts
        self.build(draft)
