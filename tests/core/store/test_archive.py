import pytest

from dented.core.errors import Refusal
from dented.core.store import export
from tests.support.playing import Table
from tests.support.scripts import CAST


def exported(rules="pf2e"):
    return export.dump(Table(rules, *CAST[rules], "hit door 15", "hit door 12", "undo").session.store)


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
        (lambda data: data["things"][1].update(owner=77), "no owner"),
        (lambda data: data["things"][1].update(id=1), "same id"),
        (lambda data: data["log"][3]["changes"][-1].update(key="thing x"), "log entry 4"),
        (lambda data: data["log"][-1]["changes"][0]["after"].update(hp="many"), "log entry 11"),
        (lambda data: data["log"][0].update(id=7), "count up"),
    ],
)
def test_a_spoiled_export_is_refused_with_its_cause(spoil, words):
    data = exported()
    spoil(data)
    with pytest.raises(Refusal, match=words):
        export.load(data)


def test_control_codes_are_removed_on_the_way_in():
    data = exported()
    data["things"][0]["name"] = "Il\x1b[2Jse\u202e"
    data["log"][0]["text"] = "a\x07\nb"
    _, world, log = export.load(data)
    assert (world[1].name, log[0].text) == ("Ilse", "a\nb")
