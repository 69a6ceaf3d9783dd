"""Holds an imported entry while it is being put together."""

from msgspec import Struct

from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import Keys, shown
from dented.core.rules.pf2e.options import KEYS
from dented.core.text import shorten

# Keys that stay lists in a pack. Each element is checked as it is added.
LIST_KEYS = ("strikes", "abilities", "spells")
_MAX_NOTE_LINE = 600
_MAX_CAUTION = 200
_MORE_IN_NOTE = "more in its note"


def is_accepted(key: str, value: object) -> bool:
    """Tell whether a pack can have this value for a key."""
    try:
        KEYS[key].value.read(value)
    except Refusal:
        return False
    return True


class Draft(Struct):
    """An imported item or creature that has not yet been written to a pack."""

    name: str
    kind: str
    keys: Keys = {}
    notes: list[str] = []  # whatever was assumed, or could not be applied
    cautions: list[str] = []  # the notes that bear on a hit, most important first
    parts: list["Draft"] = []  # a creature's gear, or anything else's parts

    def set_nonempty(self, **keys: object) -> None:
        """Set keys, ignoring any whose value is 0, False, None or empty."""
        self.keys |= {name: value for name, value in keys.items() if value}

    def remove_keys(self, *names: str) -> None:
        """Remove whichever of these keys are set."""
        self.keys = {name: value for name, value in self.keys.items() if name not in names}

    def note(self, text: str) -> None:
        """Add a note, as one sentence on one line."""
        line = shorten(text.replace("\n", "; "), _MAX_NOTE_LINE)
        if not line.endswith((".", "…")):
            line += "."
        self.notes.append(line)

    def caution(self, text: str) -> None:
        """Add a note that the preview of every hit shows too."""
        self.cautions.append(text.replace("\n", "; "))
        self.note(text)

    def note_left_out(self, name: str, refusal: Refusal) -> None:
        """Note that a part or a piece of gear could not be imported, and why."""
        self.note(f"{shorten(name) or 'A nameless item'} is left out. {refusal}")

    def add_gear(self, gear: "Draft", quantity: int) -> None:
        """Add one piece of gear, with a note if the source has several."""
        if quantity > 1:
            gear.note(f"One of {quantity:,}")
        self.parts.append(gear)

    @property
    def table_without_parts(self) -> Keys:
        """The draft's own TOML table. Short lists and tables become text, as `add` takes them."""
        table: Keys = {"name": self.name, "kind": self.kind}
        for name, value in self.keys.items():
            is_short_list = isinstance(value, list | dict) and name not in LIST_KEYS
            table[name] = shown(value) if is_short_list else value
        if self.cautions:
            table["caution"] = self._caution_line()
        if self.notes:
            table["note"] = shorten("\n".join(dict.fromkeys(self.notes)), limits.NOTE)
        return table

    def _caution_line(self) -> str:
        """Join as many whole cautions as fit in a preview."""
        cautions = list(dict.fromkeys(self.cautions))
        line = "; ".join(cautions)
        if len(line) < _MAX_CAUTION:
            return f"{line}."
        room = _MAX_CAUTION - len(f"; {_MORE_IN_NOTE}.")
        line = shorten(cautions[0], room)
        for caution in cautions[1:]:
            if len(f"{line}; {caution}") <= room:
                line += f"; {caution}"
        return f"{line}; {_MORE_IN_NOTE}."

    @property
    def table(self) -> Keys:
        """The draft's whole TOML table, as it is written to the pack."""
        table = self.table_without_parts
        if self.parts:
            key = "gear" if self.kind == "creature" else "parts"
            table[key] = [part.table for part in self.parts]
        return table

    @property
    def all_notes(self) -> list[str]:
        """The notes on the draft and on its parts, without repeats."""
        notes = list(self.notes)
        for part in self.parts:
            notes += [f"{part.name}: {note}" for note in part.notes]
        return list(dict.fromkeys(notes))
