import pytest

from tests.support.playing import Table
from tests.support.scripts import CAST


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("hit door 30 slashing", "Door: 30 slashing - 10 Hardness = 20. 40 → 20 HP. BROKEN"),
        ("hit orc1:s 2d6 fire roll=3,5", "Orc 1: 8 fire (2d6 [3,5]) - 4 for success + 3 fire weakness = 7. 15 → 8 HP."),
        ("hit pillar 30 p 8 precision crit", "Pillar: 30 piercing + 8 precision (crit) - 8 precision (immune) - 15 crit (immune) - 12 Hardness = 3. 48 → 45 HP."),
        ("roll 2d6 + 1 roll=1,2", "2d6 [1,2]+1 = 4"),
        ("set ilse.shield rune=lesser", "Ilse's Steel Shield: rune minor → lesser, hp 64 → 72, max_hp 64 → 72, bt 32 → 36, level 4 → 7."),
    ],
)  # fmt: skip
def test_the_log_explains_the_sum(line, text):
    assert Table("pf2e", *CAST["pf2e"]).run(line) == text


def test_a_creature_without_hp_is_told_what_to_take():
    table = Table("pf2e", "add creature as Pia", "add steel-shield on pia")
    assert "Take 7" in table.run("block pia 12")
    assert "Take 8, 4 → 0 temp HP" in table.run("set pia temp_hp=4", "hit pia 12")
