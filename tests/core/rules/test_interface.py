"""A new game is one folder of rules and one pack. Nothing else has to change."""

import os
import shutil
import sys
from pathlib import Path

from tests.support.pty import Pty

ROOT = Path(__file__).parents[3]
TOY = Path(__file__).parent / "toy"


def test_a_third_game_plays_in_the_dashboard(tmp_path):
    copy = tmp_path / "dented"
    for folder in ("core", "content", "tui"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copytree(TOY, copy / "core" / "rules" / "toy")
    (copy / "content" / "builtin" / "toy.toml").write_text(
        '[pack]\nid = "toy"\nrules = "toy"\n[items.urn]\ngrit = 7\n'
    )
    command = (sys.executable, "-c", "from dented.tui.cli.main import main; main()")
    with Pty(
        "play", "new", "--rules", "toy", command=command, env={"PYTHONPATH": os.fspath(tmp_path)}
    ) as game:
        game.shows("Nothing here yet").type("aurn\r2\r").shows("5/7")
        game.type(":init 3\rn9\r").shows("Round 1", "SPENT")
        game.type("u").shows("5/7", "Sound")
        game.type(":rewind 1\r").shows("7/7")
