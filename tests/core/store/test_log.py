import pytest

from dented.core.history.steps import standing_commands
from tests.support.playing import Table

ORC = "add creature as Orc hp=900000"


def marks(table):
    return [(entry.action, entry.mark) for entry in table.session.store.log.transcript()]


def stored_bytes(table):
    rows = table.session.store.log.whole().rows
    return sum(len(row.text) + len(row.events) + len(row.effects) + len(row.public) for row in rows)


def test_marks_follow_the_head():
    table = Table("pf2e", ORC, "hit orc 1", "undo", "hit orc 2", "hit orc 3", "amend 2 hit orc 4")
    assert marks(table) == [(1, ""), (2, "undone"), (3, "replaced"), (4, "replaced"), (5, ""), (5, "")]
    table.run("undo")
    assert marks(table)[2:] == [(3, ""), (4, ""), (5, "undone"), (5, "undone")]
    table.run("rewind 2")
    assert [action for action, mark in marks(table) if not mark] == [1, 2, 6]


def test_redo_with_nothing_to_redo_points_to_what_was_set_aside():
    table = Table("pf2e", ORC, "hit orc 9", "undo", "note later")
    assert "'rewind 2'" in table.refused("redo")


def test_amend_and_reroll_work_on_what_a_rewind_brought_back():
    table = Table("pf2e", ORC, "hit orc 1d6 roll=2", "undo", "note later", "rewind 2", "reroll 5")
    assert table["Orc"]["hp"] == 899995
    table.run("amend 1 hit orc 9")
    assert [command.line for command, _ in standing_commands(table.session.store.log)] == ["hit orc 9", ORC]


@pytest.mark.parametrize(
    "lines",
    [
        ["note on orc the clue numbered {n}"],
        ["cond orc mark{n} rounds=3"],
        ["hit orc {n}", "amend 2 hit orc 1"],
        ["hit orc 1d6", "reroll"],
    ],
    ids=["notes", "conditions", "overlapping amends", "rerolls"],
)
def test_the_log_grows_in_proportion(lines):
    table = Table("pf2e", ORC, "hit orc 1", "hit orc 1")
    sizes = [stored_bytes(table)]
    for hundred in (100, 200):
        table.run(*(line.format(n=hundred + n) for n in range(100) for line in lines))
        sizes.append(stored_bytes(table))
    assert sizes[2] - sizes[1] < 1.05 * (sizes[1] - sizes[0])
