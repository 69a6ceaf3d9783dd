"""Worked examples from `cases/`. A line's first character says what it is:

# starts a case    > must be accepted    ! must be refused, with the words that follow its =>
= checks a thing    - checks that a thing is gone    @ checks the scene    ? checks the last odds
"""

import json
import shlex
from functools import reduce
from pathlib import Path

import pytest

from tests.support.playing import Table


def cases():
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt")):
        for block in f"\n{path.read_text(encoding='utf-8')}".split("\n# ")[1:]:
            title, *lines = filter(None, block.splitlines())
            yield pytest.param(title.partition(":")[0], lines, id=title)


def check(found, pairs, where):
    for path, _, text in (pair.partition("=") for pair in pairs):
        expected = json.loads(text) if text[0].isdigit() or text == "null" else text
        actual = reduce(lambda data, key: data.get(key, "absent"), path.split("."), found)
        assert actual == pytest.approx(expected, abs=1e-6), f"{where}: {path}"


@pytest.mark.parametrize(("rules", "lines"), list(cases()))
def test_case(rules, lines):
    table, reply = Table(rules), {}
    for line in lines:
        mark, text = line[0], line[2:]
        if mark == ">":
            reply = table.reply(text)
        elif mark == "!":
            command, reason = text.split("  => ")
            assert reason in table.refused(command)
        elif mark == "-":
            assert not table.find(*shlex.split(text))
        elif mark == "?":
            tries = {f"by{n}": chance for n, chance in enumerate(reply["odds"].break_by, 1)}
            check(tries | {"mean_to_break": reply["odds"].mean_to_break}, text.split(), line)
        elif mark == "@":
            check(table.state, shlex.split(text), line)
        else:
            name, *pairs = shlex.split(text)
            check(table[name], pairs, line)
