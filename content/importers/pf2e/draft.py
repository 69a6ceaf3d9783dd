"""An entry on its way into a pack, and the trial that shows that it can be added."""

from msgspec import Struct

from dented.content.catalogue.lookup import ReadOnlyLibrary
from dented.content.packs import discovery, format
from dented.core import limits
from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.commands.verbs.add import blueprint
from dented.core.errors import Refusal
from dented.core.option_types import NAME, Keys, shown
from dented.core.rules import load_game
from dented.core.rules.pf2e import GAME
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.text import shorten

_FIELDS = format.item_keys(load_game(GAME.id))
_NOTE_LINE = 600


class Draft(Struct):
    name: str
    kind: str
    keys: Keys = {}
    notes: list[str] = []  # whatever was assumed, or could not be applied
    parts: list["Draft"] = []

    def note(self, text: str) -> None:
        line = shorten("; ".join(text.split("\n")), _NOTE_LINE)
        self.notes.append(line if line.endswith((".", "…")) else f"{line}.")

    def leave_out(self, name: str, refusal: Refusal) -> None:
        self.note(f"{shorten(name) or 'A nameless item'} is left out. {refusal}")

    def carry(self, gear: "Draft", count: int) -> None:
        if count > 1:
            gear.note(f"One of {count:,}")
        self.parts.append(gear)

    def give(self, **keys: object) -> None:
        """Set the keys that say something."""
        self.keys |= {name: value for name, value in keys.items() if value}

    @property
    def own_table(self) -> Keys:
        """Its keys as the pack has them, with lists as `add` takes them: one line each."""
        table = {"name": self.name, "kind": self.kind}
        table |= {k: shown(v) if isinstance(v, list | dict) else v for k, v in self.keys.items()}
        if self.notes:
            table["note"] = shorten("\n".join(dict.fromkeys(self.notes)), limits.NOTE)
        return table

    @property
    def table(self) -> Keys:
        owned = {"gear" if self.kind == "creature" else "parts": [part.table for part in self.parts]}
        return self.own_table | (owned if self.parts else {})

    @property
    def all_notes(self) -> list[str]:
        of_parts = (f"{part.name}: {note}" for part in self.parts for note in part.notes)
        return list(dict.fromkeys([*self.notes, *of_parts]))


class BuiltIn:
    """The built-in pack alone, so that a result never depends on what else is installed."""

    def __init__(self) -> None:
        self._pack = discovery.built_in(GAME.id)
        self._shelf = ScopedCatalogue(ReadOnlyLibrary(load_game(GAME.id), [self._pack]), GAME.id)

    def get(self, section: str, word: str) -> Entry | None:
        return self._shelf.catalogue.get((section,), f"{GAME.id}:{word.replace(':', ' ')}")

    def all(self, section: str) -> list[Entry]:
        return [entry for entry in self._pack.entries if entry.section == section]

    def made(self, draft: Draft) -> Pf2eThing:
        """The thing that `add` makes of a draft, without its parts. Refuses as the loader or `add` would."""
        keys: Keys = {}
        for name, raw in draft.own_table.items():
            try:
                keys[name] = _FIELDS[name].value.read(raw)
            except Refusal as refusal:
                raise Refusal(f"{name}: {refusal}") from None
        keys.pop("note", None)
        entry = Entry(GAME.id, "items", "", keys.pop("name"), keys.pop("kind"), keys)
        return blueprint(GAME, self._shelf, entry).thing

    def proven(self, draft: Draft) -> Draft:
        """The draft, with any part that cannot be added turned into a note."""
        draft.name = NAME.read(draft.name)
        parts, draft.parts = draft.parts, []
        for part in parts:
            try:
                if len(draft.parts) == limits.COPIES:
                    draft.note(f"Only its first {limits.COPIES:,} parts and pieces of gear are kept")
                    break
                draft.parts.append(self.proven(part))
            except Refusal as refusal:
                draft.leave_out(part.name, refusal)
        self.made(draft)
        return draft
