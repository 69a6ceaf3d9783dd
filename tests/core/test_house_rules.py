"""House rules, with corrections, exports, and packs that change."""

import tomllib

import pytest
import tomli_w

from dented.core.errors import Incomplete, Refusal
from dented.core.state.records import replace
from dented.core.store import export
from tests.support.playing import Table

GRIM = '[tables]\nsizes.door = 6\nadvantage.minor = 1\n[conditions.gloom]\nmod = "-1 max-def"'


def install(home, text, rules="tls"):
    path = home / "packs" / "grim.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'[pack]\nid = "grim"\nrules = "{rules}"\n{text}')
    return path


@pytest.mark.parametrize("is_removed", [False, True])
def test_amend_keeps_the_rules_that_were_adopted(home, is_removed):
    install(home, GRIM)
    table = Table("tls", "note one", "house grim", "add object as Hatch def=5")
    adopted = table.session.world.session_state.house_rules
    path = install(home, "[tables]\nadvantage.major = 9")
    if is_removed:
        path.unlink()
    table.run("reload", "amend 3 note two", "amend 3 note three")
    assert table.session.world.session_state.house_rules == adopted
    assert table["Hatch"]["target"] == 6


def test_an_empty_id_names_no_pack():
    assert isinstance(Table("tls").refusal('house ""'), Incomplete)


def test_rules_that_make_a_built_in_condition_imply_itself_are_refused(home):
    install(home, '[conditions.off-guard]\nimplies = "prone"', "pf2e")
    table = Table("pf2e", "add creature as Ilse hp=5 pc", "hit ilse 5")
    assert "implies itself" in table.refused("house grim")


@pytest.mark.parametrize(
    "spoilt",
    [
        {"keys": {"value": "x"}},
        {"keys": {}},
        {"keys": {"value": 6, "hp": 1}},
        {"section": "items"},
        {"section": "conditions"},
    ],
)
def test_an_export_with_a_spoiled_house_rule_is_refused(home, spoilt):
    install(home, GRIM)
    data = export.dump(Table("tls", "house grim").session.store)
    data["table"]["house_rules"][0].update(spoilt)
    with pytest.raises(Refusal, match=r"not valid: the house rule \w+\.door"):
        export.load(data)


def test_a_spoiled_house_rule_that_redo_would_bring_back_is_refused(home):
    install(home, GRIM)
    data = export.dump(Table("tls", "house grim", "undo").session.store)
    data["log"]["steps"] = data["log"]["steps"].replace('"value":6', '"value":"x"', 1)
    with pytest.raises(Refusal, match=r"log entry 1 .* sizes\.door"):
        export.load(data)


@pytest.mark.parametrize("rules", ["pf2e", "tls"])
def test_every_built_in_rule_survives_an_export_as_a_house_rule(rules):
    session = Table(rules).session
    every_rule = tuple(session.packs.entries((*session.game.tables, "conditions")))
    session.world.session_state = replace(session.world.session_state, house_rules=every_rule)
    restored = export.load(tomllib.loads(tomli_w.dumps(export.dump(session.store))))
    assert restored.world.session_state.house_rules == every_rule
