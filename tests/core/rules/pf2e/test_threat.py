"""Tests a scene's XP as its foes change."""

from dented.core.rules.pf2e import display
from dented.core.state.records import replace
from tests.support.playing import Table

PARTY = "add creature x4 as Hero hp=30 level=3 pc"


def xp(world):
    return display.scene_as_json(world)["xp"]


def test_the_xp_follows_each_change_to_the_foes():
    table = Table("pf2e", PARTY)
    for line, expected in (
        ("add creature x2 as Orc hp=20 level=3", 80),
        ("hit orc1 20", 80),
        ("set orc2 level=5", 120),
        ("add hazard as Pit hp=9 level=3", 128),
        ("set pit complex=yes", 160),
        ("remove orc1", 120),
        ("undo", 160),
        ("scene new cellar", 0),
        ("add creature as Rat hp=4 level=1", 20),
        ("scene main", 160),
    ):
        table.run(line)
        assert xp(table.session.world) == expected, line


def test_a_draft_counts_its_own_foes_and_leaves_the_worlds():
    world = Table("pf2e", PARTY, "add creature x3 as Orc hp=20 level=3").session.world
    first, second = (*world.named("orc1"), *world.named("orc2"))
    draft = world.draft()
    draft.remove(first)
    draft.put(replace(second, level=5))
    assert (xp(draft), xp(world)) == (120, 120)
    draft.put(replace(second, level=1))
    assert (xp(draft), xp(world)) == (60, 120)
