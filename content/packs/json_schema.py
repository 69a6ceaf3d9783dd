"""A JSON Schema for editors, made from the keys that the loader reads by."""

from collections.abc import Mapping
from typing import Any

from dented.content.packs import format
from dented.core.option_types import Keys, Option
from dented.core.rules import game_ids, load_game
from dented.core.rules.interface import Game


def schema(rules: str = "") -> Keys:
    """For one game, or else for whichever game a file's `[pack]` names."""
    games = [load_game(name) for name in ([rules] if rules else game_ids())]
    header: Keys = _table(_properties(format.HEADER)) | {"required": ["id", "rules"]}
    header["properties"]["rules"]["enum"] = [game.id for game in games]
    found = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Dented pack",
        **_table({name: {"type": "object"} for name in format.SECTIONS} | {"pack": header}),
        "definitions": {name: part for game in games for name, part in _definitions(game).items()},
    }
    # A folder's other files have no [pack], so theirs may be any game's.
    return found | {"anyOf": [_reference(game.id) for game in games]}


def _reference(name: str) -> Keys:
    return {"$ref": f"#/definitions/{name}"}


def _properties(keys: Mapping[str, Option]) -> Keys:
    return {name: {"description": key.help, **key.value.schema} for name, key in keys.items()}


def _table(properties: Keys) -> Keys:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _by_id(entry: Keys) -> Keys:
    return {"type": "object", "additionalProperties": entry}


def _definitions(game: Game[Any]) -> Keys:
    part = _reference(f"{game.id}-part")
    one = [part, {"type": "string"}]
    shapes = [{"type": "array", "items": {"anyOf": one}}, _by_id(part), *one]
    owned = {name: {"description": text, "anyOf": shapes} for name, text in format.OWNED.items()}
    tables = {
        name: {"description": key.help, **_by_id(key.value.schema)} for name, key in game.tables.items()
    }
    sections = {
        "pack": {"properties": {"rules": {"const": game.id}}},
        "materials": _by_id(_table(_properties(format.material_fields(game)))),
        "items": _by_id(_table(_properties(format.item_fields(game)) | owned)),
        "encounters": _by_id(_table(_properties(format.ENCOUNTER)) | {"required": ["add"]}),
        "tables": _table(tables),
    }
    return {
        game.id: {"title": game.title, "properties": sections},
        f"{game.id}-part": _table(_properties(format.part_fields(game))),
    }
