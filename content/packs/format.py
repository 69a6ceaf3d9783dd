"""Declares the sections and keys of a pack. Both the loader and the JSON Schema use these."""

import re
from functools import cache

from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import LINE, NAME, NOTE, TEXT, Option, Value, choice, several
from dented.core.rules.games import game_ids
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.core.text import cited, clean

ENTRY_SECTIONS = ("materials", "items", "encounters", "conditions")
SECTIONS = ("pack", *ENTRY_SECTIONS, "tables")
_PACK_ID = re.compile(r"[^\W_][\w-]{0,63}")


def read_pack_id(raw: object) -> str:
    """Read a pack's id, refusing one that is unsafe as a file name or as the start of `pack:entry`."""
    text: str = TEXT.read(raw).lower()
    if not _PACK_ID.fullmatch(text):
        raise Refusal(
            f"{cited(raw)} cannot be a pack's id. Use up to 64 letters, digits and hyphens, as in my-pack."
        )
    return text


def read_entry_id(raw: str) -> str:
    """Read an entry's id in lower case with hyphens, refusing one that a command could not name."""
    text = "-".join(NAME.read(raw).lower().split())
    if re.search(r'[:="“”]', text):
        raise Refusal(f"{cited(raw)} cannot be an id. Use letters, digits and hyphens, as in cargo-hatch.")
    return text


def read_add_lines(raw: object) -> list[str]:
    """Read one `add` line or a list of them, dropping the word `add` from any that starts with it."""
    raw_lines = raw if isinstance(raw, list) else [raw]
    lines = [clean(TEXT.read(line)) for line in raw_lines]
    if not lines or any(not line or len(line) > limits.COMMAND for line in lines):
        raise Refusal(f'Give lines of 1 to {limits.COMMAND:,} characters, as in ["wood x2 as Crate"].')
    return [re.sub(r"^add\s+", "", line, flags=re.IGNORECASE) for line in lines]


_ENTRY_KEYS = {
    "name": Option(NAME, "What the screen calls it; made from the id unless given"),
    "aliases": Option(several(NAME, is_limited=False), "Other words that 'add' takes for it"),
    "note": Option(NOTE, "Shown to the GM in the detail panel"),
}
_CAUTION = {"caution": Option(LINE, "Shown in the preview of a hit")}

HEADER_KEYS = {
    "id": Option(
        Value(read_pack_id, {"type": "string", "pattern": "^[^\\s:/.]{1,64}$"}),
        "Names the pack, as in id:entry",
    ),
    "rules": Option(choice("rules", game_ids()), "The game that it is for"),
    "name": Option(NAME, "The pack's title"),
    "version": Option(LINE, "Any text, such as 1.0"),
    "license": Option(LINE, "The terms on which it is shared"),
    "source": Option(LINE, "Where its numbers come from"),
    "author": Option(LINE, "Who made it"),
    "description": Option(LINE, "What is in it"),
}
ENCOUNTER_KEYS = {
    **_ENTRY_KEYS,
    "add": Option(
        Value(read_add_lines, {"type": "array", "items": {"type": "string"}}), "Lines for 'add', in order"
    ),
    "load": Option(several(NAME), "Other encounters, whose things come first"),
}
# An item's gear and parts are lists of items, which the loader reads itself.
PART_LISTS = {
    "parts": "Its parts: tables like an item's, or lines for 'add'",
    "gear": "What it carries: tables like an item's, or lines for 'add'",
}


def material_keys(game: Game[Thing]) -> dict[str, Option]:
    """Return the keys of `[materials.ID]`."""
    return {**_ENTRY_KEYS, **_CAUTION, **game.material_keys}


@cache
def item_keys(game: Game[Thing]) -> dict[str, Option]:
    """Return the keys of an item, a part or a piece of gear, apart from `PART_LISTS`."""
    kind = Option(choice("kind", game.kinds), "Object unless given")
    base = Option(NAME, "An entry to start from")
    return {**_ENTRY_KEYS, **_CAUTION, "kind": kind, "item": base, **game.thing_keys(new=True)}


def section_keys(game: Game[Thing], section: str) -> dict[str, Option]:
    """Return the keys of an entry in one of `ENTRY_SECTIONS`."""
    if section == "materials":
        return material_keys(game)
    if section == "items":
        return item_keys(game)
    if section == "conditions":
        return {
            "aliases": Option(several(NAME), "Other words that 'cond' takes for it"),
            **game.condition_keys,
        }
    return ENCOUNTER_KEYS
