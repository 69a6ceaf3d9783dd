import json

import pytest

from dented.core.errors import Refusal
from dented.core.store import export
from tests.support.playing import Table
from tests.support.scripts import CAST


def exported(rules="pf2e"):
    return export.dump(Table(rules, *CAST[rules], "hit door 15", "hit door 12", "undo").session.store)


def edit_step(data, number, edit):
    steps = [json.loads(line) for line in data["log"]["steps"].splitlines()]
    edit(steps[number - 1])
    data["log"]["steps"] = "\n".join(map(json.dumps, steps))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data.update(format=99), "newer Dented"),
        (lambda data: data.pop("rules"), "not a session export"),
        (lambda data: data.update(rules="chess"), "Unknown rules"),
        (lambda data: data.update(thinsg=[]), "thinsg"),
        (lambda data: data.update(scenes=[{"id": 2, "name": "b"}]), "scene is missing"),
        (lambda data: data["things"][0].update(hp=-1), "hp"),
        (lambda data: data["things"][0].update(hp=99), "numbers"),
        (lambda data: data["things"][0].update(kind="sheild"), "kind"),
        (lambda data: data["things"][1].update(owner=77), "no owner"),
        (lambda data: data["things"][1].update(id=1), "same id"),
        (lambda data: data["log"].update(head=99), "not there"),
        (lambda data: data["log"].update(steps=data["log"]["steps"][:-9]), "log entry 11"),
    ],
)
def test_a_spoiled_export_is_refused_with_its_cause(spoil, words):
    data = exported()
    spoil(data)
    with pytest.raises(Refusal, match=words):
        export.load(data)


@pytest.mark.parametrize(
    ("number", "spoil", "words"),
    [
        (4, lambda step: step["effects"][0][-1].__setitem__(0, "thing x"), "log entry 4"),
        (11, lambda step: step["effects"][0][0][2].update(hp="many"), "log entry 11"),
        (1, lambda step: step.update(id=7), "count up"),
        (3, lambda step: step.update(parent=5), "follows a later one"),
        (3, lambda step: step.update(mark="undone"), "leads to the head"),
        (3, lambda step: step.update(events=[["exploded"]]), "log entry 3"),
        (7, lambda step: step["effects"][1][0][7][0][3]["keys"].update(hp=[]), "log entry 7"),
    ],
)
def test_a_spoiled_step_is_refused_with_its_cause(number, spoil, words):
    data = exported()
    edit_step(data, number, spoil)
    with pytest.raises(Refusal, match=words):
        export.load(data)


def test_control_codes_are_removed_on_the_way_in():
    data = exported()
    data["things"][0]["name"] = "Il\x1b[2Jse\u202e"
    edit_step(data, 1, lambda step: step.update(text="a\x07\nb", events=[["noted", "c\x1b[31m"]]))
    _, world, log = export.load(data)
    assert (world[1].name, log.rows[0].text, bytes(log.rows[0].events)) == (
        "Ilse",
        "a\nb",
        b'[["noted","c"]]',
    )
