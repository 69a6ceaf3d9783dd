import pytest

from tests.support.playing import Table
from tests.support.scripts import CAST


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("set door state=full", "Door: state stays full."),
        ("hit door 30", "Door: 30 damage. VIT 3 → 1, DEF 14 → 12. DAMAGED"),
        ("hit ilse 21 burn roll=3", "Ilse: 21 burn, halved by resistance = 10. VIT 4 → 3, DEF 10 → 10.\nIlse's Shield: supply roll d8 [3], drops to d6."),
        ("attack door 14 1", "Attack 14 against Door, target 4: hit by 10 or more, which earns one more damage die.\nDoor: 1 damage. DEF 14 → 13."),
    ],
)  # fmt: skip
def test_the_log_explains_the_sum(line, text):
    assert Table("tls", *CAST["tls"]).run(line) == text


@pytest.mark.parametrize(("face", "result"), [(20, "FAILS"), (21, "works")])
def test_damaged_equipment_fails_one_time_in_five(face, result):
    assert result in Table("tls", *CAST["tls"], "set idol state=damaged").run(f"use idol roll={face}")
