from dented.core.events.base import plain
from dented.core.projections.thing_history import lines_about
from tests.support.playing import Table


def test_a_history_follows_its_thing_and_not_its_name():
    table = Table(
        "pf2e",
        "add creature as Orc hp=30",
        "add creature as Elf hp=20",
        "hit elf,orc 4",
        "rename orc Troll",
        "rename elf Orc",
    )
    entries = table.session.store.log.about(1, 9)
    assert [plain(line) for entry in entries for line in lines_about(entry, 1)] == [
        "Orc is now Troll.",
        "4. 30 → 26 HP.",
        "Added Orc: HP 30.",
    ]
