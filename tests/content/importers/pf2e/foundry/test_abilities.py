import pytest

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.foundry.abilities import read_description


@pytest.mark.parametrize(
    ("markup", "damage"),
    [
        ("The moss drinks, and regains @Damage[20[healing,vitality]].", None),
        ("A fallen foe takes @Damage[1d4[bludgeoning]] damage for every 10 feet.", None),
        ("Its prey takes 4d6 cold damage with a @Check[fortitude|dc:22|basic] save.", "4d6 cold"),
    ],
)
def test_only_a_fixed_amount_of_harm_is_an_abilitys_damage(markup, damage):
    assert read_description("Trick", Node({"value": markup}), 3, []).get("damage") == damage
