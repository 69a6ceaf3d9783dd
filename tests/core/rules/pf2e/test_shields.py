import pytest

from dented.core.commands import engine
from dented.core.commands.registry import verbs
from dented.core.dice.roller import RollPolicy
from tests.support.playing import Table

PAIR = (
    *("add creature as Ilse hp=20 pc", "add steel-shield on ilse"),
    *("add creature as Moss hp=20 pc", "add steel-shield on moss"),
)


def bearers_offered(table):
    session = table.session
    environment = session.environment(RollPolicy(table.random))
    shields = engine.offers(environment, session.world, verbs(session.game)["block"])
    return [session.world.root(session.world[shield]).name for shield in shields]


@pytest.mark.parametrize(
    ("lines", "bearers"),
    [
        (["hit ilse 5"], ["Ilse", "Moss"]),
        (["hit ilse 25"], ["Ilse", "Moss"]),
        (["cond moss paralyzed", "hit ilse 5"], ["Ilse"]),
        (["cond moss unconscious", "hit ilse 5"], ["Ilse"]),
        (["cond ilse stunned 1", "hit ilse 5"], ["Moss"]),
    ],
)
def test_a_late_block_is_offered_to_those_who_could_act_before_the_hit(lines, bearers):
    assert bearers_offered(Table("pf2e", *PAIR, *lines)) == bearers
