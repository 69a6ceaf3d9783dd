"""Every sample in `formats/` must open whole. Never write a released format's samples again."""

import json
import shutil
from pathlib import Path

import pytest

from dented.core.store.schema import FORMAT
from tests.support.playing import dented
from tests.support.stored_shapes import stored_shapes

FOLDER = Path(__file__).parent / "formats"
FILES = sorted([*FOLDER.glob("*.dented"), *FOLDER.glob("*.toml")])


def play(path, *lines):
    done = dented("do", path, "--json", "--keep-going", stdin="\n".join(lines))
    return [json.loads(line) for line in done.stdout.splitlines()]


def holds(state, expected):
    """Later versions may say more about a thing, but nothing less or different."""
    things = [
        {key: thing[key] for key in old}
        for thing, old in zip(state["things"], expected["things"], strict=True)
    ]
    return {key: state[key] for key in expected} | {"things": things} == expected


def test_there_are_files_of_every_format():
    assert {int(file.name.partition("-")[0]) for file in FILES} == set(range(1, FORMAT + 1))


def test_what_is_stored_changes_only_with_the_format():
    """If this fails, see "Changing what is stored" in docs/architecture.md."""
    assert stored_shapes() == (FOLDER / f"{FORMAT}-shapes.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_it_opens_with_its_state_and_history(file, tmp_path):
    path, expected = (
        tmp_path / "old.dented",
        json.loads(file.with_suffix(".json").read_text(encoding="utf-8")),
    )
    if file.suffix == ".toml":
        assert dented("restore", file, path).returncode == 0
    else:
        shutil.copy(file, path)
    assert holds(play(path, "show")[0]["state"], expected)
    *undone, empty = play(path, *["undo"] * 60, "show")
    steps = sum(reply["ok"] for reply in undone)
    assert steps > 20 and empty["state"]["things"] == []
    *_, back, redone = play(path, *["redo"] * steps, "show", "redo")
    assert holds(back["state"], expected) and redone["ok"]


def test_conditions_of_format_1_keep_their_effects_and_their_ends(tmp_path):
    path = tmp_path / "old.dented"
    shutil.copy(FOLDER / "1-pf2e.dented", path)
    # Action 11 gave Orc 1 frightened 2 for 3 rounds, on Ilse's turn.
    replies = play(path, "rewind 11", "show", "next", "next", "show")
    orcs = [next(t for t in replies[n]["state"]["things"] if t["name"] == "Orc 1") for n in (1, 4)]
    assert [(orc["ac"], orc["conditions"]) for orc in orcs] == [
        (12, {"frightened": 2}),
        (13, {"frightened": 1}),
    ]
    assert "frightened 1 (3 rd)" in replies[3]["text"]
    assert "frightened 1 (2 rd)" in replies[4]["text"]
