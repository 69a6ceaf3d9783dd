from contextlib import closing

import pytest

from dented.core.events.base import StateWord, plain
from dented.core.history.steps import Target
from dented.core.projections.preview import preview
from tests.support.disks import DOOR, Saved
from tests.support.playing import Table
from tests.support.scripts import CAST


def test_a_block_shows_both_ways():
    shown = preview(Table("pf2e", *CAST["pf2e"]).session, "block ilse 42 slashing")
    assert [plain(line) for line in shown.alternatives] == [
        "Block: Ilse 30 → 0 DYING, shield 64 → 32 BROKEN",
        "No block: Ilse 30 → 0 DYING",
    ]


def test_a_name_that_reads_like_a_sum_or_a_state_changes_no_column():
    table = Table("pf2e", 'add creature x2 as "DEAD. End  │  x" hp=9 resist=all:1')
    shown = preview(table.session, "hit dead* 4")
    assert [(fate.change, fate.state, fate.working) for fate in shown.fates] == [
        ("9 → 6", "", "4 - 1 all resistance = 3")
    ] * 2
    assert not any(isinstance(part, StateWord) for line in shown.lines for part in line)


@pytest.mark.parametrize("line", ["undo", "redo", "reroll 2", "amend 3 hit door 2", "block", "rewind 2"])
@pytest.mark.parametrize(
    "others", [["undo"], ["undo"] * 4, ["rewind 1"], ["amend 4 add chair as Ilse"], ["remove ilse"]]
)
def test_a_preview_fits_the_screen_even_if_another_writer_has_gone_back(line, others):
    start = (DOOR, "add creature as Ilse hp=30", "note on ilse a", "note on ilse b", "hit ilse 1d4")
    with closing(Saved("friday", *start)) as other, closing(Saved("friday")) as own:
        expected = preview(own.session, line, [Target(2)])
        other.run(*others)
        shown = preview(own.session, line, [Target(2)])
        if line != "redo":
            assert (shown.lines, str(shown.refusal)) == (expected.lines, str(expected.refusal))
