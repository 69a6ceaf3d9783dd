"""What a refusal says."""

import pytest

from dented.core.commands.registry import verbs
from dented.core.projections.preview import preview
from dented.core.rules.games import game_ids, load_game
from tests.support.playing import Table
from tests.support.scripts import CAST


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


@pytest.mark.parametrize("rules", game_ids())
def test_every_example_in_the_help_is_understood(rules):
    table = Table(
        rules, *CAST[rules], "rename orc1 Orc", "add wood x2 as Crate", "add wood as Sword", "add wood as Pit"
    )
    if rules == "tls":
        table.run(
            "add creature as Guard def=5 vit=2 atk=2", "add ranged-weapon as Pistol on guard,ilse supply=d6"
        )
        table.run("add handheld-tech as Kit on ilse supply=d8", "rename crate1 Crate", "set crate cover=full")
    errors = {
        name: preview(table.session, verb.example).refusal for name, verb in verbs(load_game(rules)).items()
    }
    need_a_past = {"redo", "reroll", "amend", "delay", "uncond", "load", "house"} | (
        {"lower", "stabilize", "strike", "use", "check"} if rules == "pf2e" else {"stabilize", "dress"}
    )
    assert {name for name, error in errors.items() if error} <= need_a_past
