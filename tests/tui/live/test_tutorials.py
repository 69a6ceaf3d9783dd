"""The tutorials, played from their own tables in a real pty at 80x24."""

import json
import re
from pathlib import Path

import pytest

from tests.support.playing import dented
from tests.support.pty import BACKSPACE, DOWN, ENTER, UP, Pty

DOCS = Path(__file__).parents[3] / "docs"
NAMED = {"Enter": ENTER, "Space": " ", "Backspace": BACKSPACE, "↓": DOWN, "↑": UP, "Esc": "\x03"}
ENDINGS = {
    "pf2e": {"Ilse": {"hp": 69}, "Shield": {"hp": 59}, "Nix": {"hp": 41}},
    "tls": {
        "Vesna": {"def": 8, "vit": 4},
        "Moss": {"state": "up", "vit": 2, "conditions": {}, "wounds": {"minor": 0, "major": 1, "pending": 0}},
        "Pistol": {"supply": 6},
        "Suit": {"state": "damaged"},
        "Crate": {"state": "broken", "cover": "none"},
    },
}


@pytest.mark.parametrize("rules", ENDINGS)
def test_an_evening(rules):
    page = (DOCS / f"tutorial-{rules}.md").read_text(encoding="utf-8")
    command = re.search(r"`dented (play .*?)`", page)[1].split()
    steps = [
        row.split("|")[2:4] for row in page.splitlines() if row.startswith("| ") and "You see" not in row
    ]
    assert len(steps) > 20
    with Pty(*command) as game:
        game.shows("Nothing here yet")
        for keys, seen in steps:
            game.type("".join(text or NAMED[name] for text, name in re.findall(r"`(.+?)`|(\S+)", keys)))
            game.shows(*re.findall(r"`(.+?)`", seen))
        assert game.type("q").exit_status() == 0
    things = {
        t["name"]: t for t in json.loads(dented("do", command[1], "--json", "show").stdout)["state"]["things"]
    }
    assert {
        name: {key: things[name][key] for key in facts} for name, facts in ENDINGS[rules].items()
    } == ENDINGS[rules]
    with Pty() as again:
        again.shows(command[1], next(iter(ENDINGS[rules])))
