"""Tests the JSON Schema against the shipped packs and against mistakes."""

import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from dented.content.authoring.scaffold import TEMPLATES
from dented.content.packs.json_schema import schema
from dented.content.packs.model import BUILT_IN
from dented.core.rules.games import game_ids

FILES = [*BUILT_IN.iterdir(), *TEMPLATES.iterdir(), *(Path(__file__).parents[3] / "examples").rglob("*.toml")]


@pytest.mark.parametrize("rules", ["", *game_ids()])
def test_it_is_a_valid_schema(rules):
    Draft7Validator.check_schema(schema(rules))


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_every_shipped_file_fits(file):
    data = tomllib.loads(file.read_text(encoding="utf-8"))
    assert Draft7Validator(schema()).is_valid(data)
    if "pack" in data:
        for rules in game_ids():
            assert Draft7Validator(schema(rules)).is_valid(data) == (rules == data["pack"]["rules"])


@pytest.mark.parametrize(
    "more",
    [
        {"items": {"a": {"hardnes": 5}}},
        {"items": {"a": {"def": 5}}},
        {"items": {"a": {"hp": -1}}},
        {"items": {"a": {"parts": [{"name": "b", "kind": "barrier"}]}}},
        {"encounters": {"a": {}}},
        {"item": {}},
        {"pack": {"rules": "pf2e"}},
    ],
)
def test_mistakes_do_not_fit(more):
    assert not Draft7Validator(schema()).is_valid({"pack": {"id": "a", "rules": "pf2e"}} | more)
