"""The keys of a pack's tables. The loader reads by these, and the JSON Schema is made from them."""

import re
from functools import cache
from typing import Any

from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import NAME, TEXT, Option, Value, choice, several
from dented.core.rules import game_ids
from dented.core.rules.interface import COMMON_KEYS, Game
from dented.core.text import cited, clean

ENTRY_SECTIONS = ("materials", "items", "encounters")
SECTIONS = ("pack", *ENTRY_SECTIONS, "tables")
_PACK_ID = re.compile(r"[^\W_][\w-]{0,63}")


def pack_id(raw: object) -> str:
    """Safe as a file name, and as the start of `pack:entry`."""
    text = TEXT.read(raw).lower()
    if not _PACK_ID.fullmatch(text):
        raise Refusal(
            f"{cited(raw)} cannot be a pack's id. Use up to 64 letters, digits and hyphens, as in my-pack."
        )
    return str(text)


def entry_id(raw: str) -> str:
    text = "-".join(NAME.read(raw).lower().split())
    if re.search(r'[:="“”]', text):
        raise Refusal(f"{cited(raw)} cannot be an id. Use letters, digits and hyphens, as in cargo-hatch.")
    return text


def _limited(raw: object) -> str:
    text: str = TEXT.read(raw)
    if len(text) > limits.NOTE:
        raise Refusal(f"It has {len(text):,} characters, and the limit is {limits.NOTE:,}.")
    return text


def _lines(raw: object) -> list[str]:
    lines = [clean(TEXT.read(line)) for line in (raw if isinstance(raw, list) else [raw])]
    if not lines or any(not line or len(line) > limits.COMMAND for line in lines):
        raise Refusal(f'Give lines of 1 to {limits.COMMAND:,} characters, as in ["wood x2 as Crate"].')
    return [re.sub(r"^add\s+", "", line, flags=re.IGNORECASE) for line in lines]


_NOTE = Value(_limited, TEXT.schema)
_LINE = Value(lambda raw: clean(_limited(raw)), TEXT.schema)
_NAMED = {
    "name": Option(NAME, "What the screen calls it; made from the id unless given"),
    "aliases": Option(several(NAME), "Other words that 'add' takes for it"),
    "note": Option(_NOTE, "Shown to the GM in the detail panel"),
}
_CAUTION = {"caution": Option(_LINE, "Shown in the preview of a hit")}

HEADER = {
    "id": Option(
        Value(pack_id, {"type": "string", "pattern": "^[^\\s:/.]{1,64}$"}), "Names the pack, as in id:entry"
    ),
    "rules": Option(choice("rules", game_ids()), "The game that it is for"),
    "name": Option(NAME, "The pack's title"),
    "version": Option(_LINE, "Any text, such as 1.0"),
    "license": Option(_LINE, "The terms on which it is shared"),
    "source": Option(_LINE, "Where its numbers come from"),
    "author": Option(_LINE, "Who made it"),
    "description": Option(_LINE, "What is in it"),
}
ENCOUNTER = {
    **_NAMED,
    "add": Option(Value(_lines, {"type": "array", "items": {"type": "string"}}), "Lines for 'add', in order"),
}
# An item's gear and parts are lists of items, which the loader reads itself.
OWNED = {
    "parts": "Its parts: tables like an item's, or lines for 'add'",
    "gear": "What it carries: tables like an item's, or lines for 'add'",
}


def material_fields(game: Game[Any]) -> dict[str, Option]:
    return {**_NAMED, **_CAUTION, **game.material_keys}


def item_fields(game: Game[Any]) -> dict[str, Option]:
    own = {name: key for name, key in {**game.keys, **COMMON_KEYS}.items() if name != "state"}
    return {**_NAMED, **_CAUTION, "kind": Option(choice("kind", game.kinds), "Object unless given"), **own}


def section_fields(game: Game[Any], section: str) -> dict[str, Option]:
    return {"materials": material_fields(game), "items": item_fields(game)}.get(section, ENCOUNTER)


@cache
def part_fields(game: Game[Any]) -> dict[str, Option]:
    return {**item_fields(game), "item": Option(NAME, "An entry to start from")}
