"""What the log explains, and what a refusal says."""

import pytest

from dented.core.commands.completion import complete
from dented.core.commands.engine import verbs
from dented.core.projections.preview import preview
from dented.core.rules import game_ids, load_game
from tests.support.playing import Table
from tests.support.scripts import CAST


@pytest.mark.parametrize(
    ("rules", "line", "text"),
    [
        ("pf2e", "hit door 30 slashing", "Door: 30 slashing - 10 Hardness = 20. 40 → 20 HP. BROKEN"),
        ("pf2e", "hit orc1:s 2d6 fire roll=3,5", "Orc 1: 8 fire (2d6 [3,5]) - 4 for success + 3 fire weakness = 7. 15 → 8 HP."),
        ("pf2e", "hit pillar 30 p 8 precision crit", "Pillar: 30 piercing + 8 precision (crit) - 8 precision (immune) - 15 crit (immune) - 12 Hardness = 3. 48 → 45 HP."),
        ("pf2e", "roll 2d6 + 1 roll=1,2", "2d6 [1,2]+1 = 4"),
        ("pf2e", "set ilse.shield rune=lesser", "Ilse's Steel Shield: rune minor → lesser, hp 64 → 72, max_hp 64 → 72, bt 32 → 36, level 4 → 7."),
        ("tls", "set door state=full", "Door: state stays full."),
        ("tls", "hit door 30", "Door: 30 damage. VIT 3 → 1, DEF 14 → 12. DAMAGED"),
        ("tls", "hit ilse 21 burn roll=3", "Ilse: 21 burn, halved by resistance = 10. VIT 4 → 3, DEF 10 → 10.\nIlse's Shield: supply roll d8 [3], drops to d6."),
        ("tls", "attack door 14 1", "Attack 14 against Door, target 4: hit by 10 or more, which earns one more damage die.\nDoor: 1 damage. DEF 14 → 13."),
    ],
)  # fmt: skip
def test_the_log_explains_the_sum(rules, line, text):
    assert Table(rules, *CAST[rules]).run(line) == text


def test_a_creature_without_hp_is_told_what_to_take():
    table = Table("pf2e", "add creature as Pia", "add steel-shield on pia")
    assert "Take 7" in table.run("block pia 12")
    assert "Take 8, 4 → 0 temp HP" in table.run("set pia temp_hp=4", "hit pia 12")


@pytest.mark.parametrize(("face", "result"), [(20, "FAILS"), (21, "works")])
def test_damaged_equipment_fails_one_time_in_five(face, result):
    assert result in Table("tls", *CAST["tls"], "set idol state=damaged").run(f"use idol roll={face}")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hti door 3", "Did you mean 'hit'?"),
        ("hit dor 3", "Did you mean Door?"),
        ("hit orc 3", "Orc 1 or Orc 2"),
        ("hit door 3 slishing", "Did you mean 'slashing'?"),
        ("hit door 3 v", "vitality or void"),
        ("add wood hardnes=3", "Did you mean 'hardness'?"),
        ("add goblin", "add creature as"),
        ("add creature Valeros", "put 'as' before"),
        ("hit door 3 radiant", "The types are"),
        ("hit door 3 razing", "razing= needs a value"),
        ("add wod", "Did you mean 'wood'?"),
        ("add wood as Oak Table", "in quotes"),
        ("add wood weak=fire", "fire:5"),
        ("add wood immune=fier", "Did you mean 'fire'?"),
        ("block ilse 3 fire", "'anyway'"),
        ("hit door 1d6 roll=7", "d6 cannot roll 7"),
        ("hit door 1d6 roll=1,2", "2 is left over"),
        ("hit door 1001d6", "1,000"),
        ("hit door 1000001", "1,000,000"),
        (f"add wood as {'n' * 201}", "200 characters"),
        (f"note {'n' * 4000}", "4,000 characters"),
        ("shatter door 3", "These Lucky Stars"),
        ("redo", "nothing to redo"),
    ],
)
def test_a_refusal_names_its_cause(line, words):
    assert words in Table("pf2e", *CAST["pf2e"]).refused(line)


def test_control_codes_never_enter_a_name():
    table = Table("pf2e", 'add wood as "A\x1b[31m\x07\x9b\u202e b"')
    assert table.state["things"][0]["name"] == "A b"


def test_a_session_holds_at_most_twenty_thousand_things():
    table = Table("pf2e", *["add object x1000 hp=1"] * 20)
    with pytest.raises(Exception, match="20,000"):
        table.run("add object hp=1")


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("at", "attack"),
        ("hit il", "ilse"),
        ("hit ilse.s", "ilse.steelshield"),
        ("hit door,pi", "pillar"),
        ("hit door 3 sl", "slashing"),
        ("hit door 3 raz", "razing="),
        ("add wood-d", "wood-door"),
        ("add buckler material=sil", "silver"),
        ("set door immune=fire,cr", "crit"),
        ("block ilse 3 for o", "orc1"),
    ],
)
def test_completion(line, first):
    assert complete(Table("pf2e", *CAST["pf2e"]).session, line)[1][0] == first


def test_the_block_preview_shows_both_ways():
    shown = preview(Table("pf2e", *CAST["pf2e"]).session, "block ilse 42 slashing")
    assert shown.lines[0] == "Block: Ilse 30 → 0 DYING, shield 64 → 32 BROKEN  │  No block: Ilse 30 → 0 DYING"


@pytest.mark.parametrize("rules", game_ids())
def test_every_example_in_the_help_is_understood(rules):
    table = Table(
        rules, *CAST[rules], "rename orc1 Orc", "add wood x2 as Crate", "add wood as Sword", "add wood as Pit"
    )
    errors = {
        name: preview(table.session, verb.example).error for name, verb in verbs(load_game(rules)).items()
    }
    need_a_past = {"redo", "reroll", "amend", "delay", "uncond", "load"} | (
        {"lower"} if rules == "pf2e" else set()
    )
    assert {name for name, error in errors.items() if error} <= need_a_past
