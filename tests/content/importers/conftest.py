"""Fixtures that import documents and add the resulting entries to a table."""

import json
import tomllib

import pytest

from dented.content.packs.validator import check_pack
from dented.tui.cli.main import main
from tests.support.playing import Table


class Imported(Table):
    """A table with every entry of a pack added to it."""

    def __init__(self, path, summary):
        assert check_pack(path).problems == []
        self.summary = summary
        self.items = tomllib.loads(path.read_text(encoding="utf-8"))["items"]
        super().__init__("pf2e", *(f"add loot:{entry_id}" for entry_id in self.items))

    @property
    def entry(self):
        (entry,) = self.items.values()
        return entry

    def damage(self, hit, target="Toll Keeper"):
        """The HP that a hit takes. The hit is undone."""
        before = self[target]["hp"]
        self.run(f'hit "{target}" {hit}')
        after = self[target]["hp"]
        self.run("undo")
        return before - after

    def triple(self, path):
        return tuple(self[path][key] for key in ("hardness", "max_hp", "bt"))

    @property
    def notes(self):
        things = [thing for item in self.items.values() for thing in (item, *item.get("gear", ()))]
        return "\n".join(thing["note"] for thing in things if "note" in thing)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


@pytest.fixture
def imported(folder, home, capsys):
    """Imports some documents, and whatever else is in the folder, as an installed pack."""

    def run(*documents, options=()):
        for number, document in enumerate(documents):
            (folder / f"{number}.json").write_text(json.dumps(document))
        out = home / "packs" / "loot.toml"
        assert main(["import", str(folder), "--out", str(out), *options]) == 0
        return Imported(out, capsys.readouterr().out)

    return run
