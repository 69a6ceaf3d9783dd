"""The box of the object list."""

from tests.support.dashboard import ILSE, HeadlessDashboard


def test_unfolding_redraws_the_owner_though_its_gear_had_a_row_already():
    dashboard = HeadlessDashboard("pf2e", *ILSE).type("/ilse.s<enter>")
    assert "Ilse▸" in dashboard.text
    assert "Ilse▸" not in dashboard.type("<right>").text


def test_the_list_follows_each_scenes_turn_order_as_it_changes():
    dashboard = HeadlessDashboard("pf2e", "add creature as Ash hp=9 pc", "add creature x2 as Orc hp=9")

    def listed_after(line):
        dashboard.type(f":{line}<enter>")
        state = dashboard.state
        return [state.world[thing_id].name for thing_id in state.objects.ids]

    assert listed_after("init orc2 15") == ["Orc 2", "Ash", "Orc 1"]
    assert listed_after("init ash 20") == ["Ash", "Orc 2", "Orc 1"]
    assert listed_after("init orc1 25") == ["Orc 1", "Ash", "Orc 2"]
    assert listed_after("scene new cellar") == ["Ash"]
    assert listed_after("scene main") == ["Orc 1", "Ash", "Orc 2"]
    assert listed_after("move orc2 before orc1") == ["Orc 2", "Orc 1", "Ash"]
    assert listed_after("remove orc1") == ["Orc 2", "Ash"]
    assert listed_after("undo") == ["Orc 2", "Orc 1", "Ash"]
