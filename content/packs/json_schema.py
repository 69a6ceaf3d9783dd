"""Builds a JSON Schema of the pack format, for completion in editors."""

from collections.abc import Mapping

from dented.content.packs import format
from dented.core.option_types import Keys, Option
from dented.core.rules.games import game_ids, load_game
from dented.core.rules.interface import Game
from dented.core.state.records import Thing


def schema(rules: str = "") -> Keys:
    """Build the schema for one game, or for every game if `rules` is empty."""
    ids = [rules] if rules else game_ids()
    games = [load_game(game_id) for game_id in ids]

    header = _closed_table(_properties(format.HEADER_KEYS))
    header["required"] = ["id", "rules"]
    header["properties"]["rules"]["enum"] = [game.id for game in games]
    sections: Keys = {name: {"type": "object"} for name in format.SECTIONS}
    sections["pack"] = header

    definitions: Keys = {}
    for game in games:
        definitions |= _definitions(game)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Dented pack",
        **_closed_table(sections),
        "definitions": definitions,
        # Only one file in a folder has [pack], so the others may fit any game.
        "anyOf": [_reference(game.id) for game in games],
    }


def _definitions(game: Game[Thing]) -> Keys:
    """Define a file of one game's pack, and a part or piece of gear in that game."""
    material = _closed_table(_properties(format.material_keys(game)))
    item = _closed_table(_properties(format.item_keys(game)) | _part_lists(game))
    encounter = _closed_table(_properties(format.ENCOUNTER_KEYS)) | {
        "anyOf": [{"required": ["add"]}, {"required": ["load"]}]
    }
    tables = {
        name: {"description": row.help, **_table_by_id(row.value.schema)} for name, row in game.tables.items()
    }
    sections = {
        "pack": {"properties": {"rules": {"const": game.id}}},
        "materials": _table_by_id(material),
        "items": _table_by_id(item),
        "encounters": _table_by_id(encounter),
        "conditions": _table_by_id(_closed_table(_properties(format.section_keys(game, "conditions")))),
        "tables": _closed_table(tables),
    }
    return {
        game.id: {"title": game.title, "properties": sections},
        f"{game.id}-part": _closed_table(_properties(format.item_keys(game))),
    }


def _part_lists(game: Game[Thing]) -> Keys:
    """Describe `parts` and `gear`: a list, a table by name, or a single part."""
    part = _reference(f"{game.id}-part")
    single = [part, {"type": "string"}]
    shapes = [{"type": "array", "items": {"anyOf": single}}, _table_by_id(part), *single]
    return {name: {"description": text, "anyOf": shapes} for name, text in format.PART_LISTS.items()}


def _reference(name: str) -> Keys:
    return {"$ref": f"#/definitions/{name}"}


def _properties(options: Mapping[str, Option]) -> Keys:
    return {
        name: {"description": option.description, **option.value.schema} for name, option in options.items()
    }


def _closed_table(properties: Keys) -> Keys:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _table_by_id(entry: Keys) -> Keys:
    return {"type": "object", "additionalProperties": entry}
