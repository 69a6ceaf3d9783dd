import pytest

from dented.core.rules.pf2e.defenses import IMMUNITY_LIST, REGENERATION, VALUED
from dented.core.spelling import nearest
from tests.support.playing import Table

GHOST = "all 5 (except force or ghost-touch; double vs. nonmagical)"


@pytest.mark.parametrize(
    ("value", "raw", "standard"),
    [
        (VALUED, "All Damage 5 (except force, or ghost touch; double resistance vs. non-magical)", GHOST),
        (VALUED, {"all": "5 (except force, ghost-touch; double vs nonmagical)"}, GHOST),
        (VALUED, ["cold iron 5", "area damage 3."], "cold-iron:5,area:3"),
        (VALUED, "physical (except vorpal adamantine) 20", "physical 20 (except vorpal adamantine)"),
        (VALUED, {"Fire": 5}, "fire:5"),
        (VALUED, "none", "none"),
        (IMMUNITY_LIST, "death effects; critical hits, swarm mind", ["death", "crit", "swarm-mind"]),
        (REGENERATION, "20 (deactivated by acid or fire)", "20 (acid, fire)"),
        (REGENERATION, 5, "5"),
    ],
)
def test_printed_text_is_read_into_one_form(value, raw, standard):
    assert value.read(raw) == standard == value.read(standard)


def test_save_keeps_every_defense():
    keys = (
        f'hp=30 resist="{GHOST}" immune="crit (except sonic)" regeneration="5 (fire)" traits=undead fort=-1'
    )
    table = Table("pf2e", f"add creature as Shade {keys} deals=void,unholy level=2", "save shade as shade")
    table.run(
        "cond shade drained 2", "save shade as drained", "undo", "add shade as Copy", "add drained as Other"
    )
    first, *copies = (table.session.game.stats.template(thing) for thing in table.things)
    assert copies == [first, first]
    assert first["resist"] == GHOST


def test_a_far_fetched_word_is_not_suggested():
    assert nearest("holy", ["cold", "fire"]) is None
