"""`format-1.dented` was written by the first release, which also gave the logs and states beside it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.playing import dented

SAMPLE = Path(__file__).parent / "format-1.dented"
EXPECTED = json.loads(SAMPLE.with_suffix(".json").read_text(encoding="utf-8"))
PACK = """
[pack]
id = "keep"
rules = "pf2e"

[items.gate]
kind = "object"
hardness = {hardness}
hp = 40
"""


@pytest.fixture(params=["session", "export"])
def path(request, tmp_path):
    path = tmp_path / "old.dented"
    if request.param == "session":
        shutil.copy(SAMPLE, path)
    else:
        assert dented("restore", SAMPLE.with_suffix(".toml"), path).returncode == 0
    return path


def play(path, *lines):
    done = dented("do", path, "--json", "--keep-going", stdin="\n".join(lines))
    return [json.loads(line) for line in done.stdout.splitlines()]


def hit_points(reply):
    return {thing["name"]: thing["hp"] for thing in reply["state"]["things"]}


def install_gate(tmp_path, hardness):
    pack = tmp_path / "keep.toml"
    pack.write_text(PACK.format(hardness=hardness), encoding="utf-8")
    done = dented("pack", "add", pack)
    assert done.returncode == 0, done.stderr


def test_the_log_reads_as_it_did(path):
    play(path, "undo", "redo")
    assert dented("log", path).stdout == EXPECTED["log"]


def test_rewind_reaches_every_action_even_those_passed_by(path):
    for number, expected in EXPECTED["hit_points_after"].items():
        rewound, shown = play(path, f"rewind {number}", "show")
        assert rewound["ok"], rewound
        assert hit_points(shown) == expected


def test_amend_reaches_back_over_old_actions(path, tmp_path):
    install_gate(tmp_path, hardness=5)
    amended, shown = play(path, "amend 3 hit door 30", "show")
    assert amended["ok"], amended
    assert hit_points(shown) == {"Door": 4, "Orc": 13, "Gate": 33}


def test_amend_is_refused_if_a_pack_has_changed_under_an_old_action(path, tmp_path):
    install_gate(tmp_path, hardness=9)
    before, refused, after = play(path, "show", "amend 3 hit door 30", "show")
    assert "'add gate' was logged by an earlier Dented" in refused["error"]
    assert after["state"] == before["state"]


def test_a_migrated_file_has_the_tables_of_a_new_one(tmp_path):
    def layout(path):
        with closing(sqlite3.connect(path)) as db:
            names = db.execute("SELECT type, name FROM sqlite_master").fetchall()
            return {name: db.execute(f"PRAGMA {kind}_xinfo({name})").fetchall() for kind, name in names}

    old, new = tmp_path / "old.dented", tmp_path / "new.dented"
    shutil.copy(SAMPLE, old)
    play(old, "hit door 1")
    dented("do", new, "--rules", "pf2e", "add wood-door")
    assert layout(old) == layout(new)
