"""House rules, with corrections, exports, and packs that change."""

import pytest

from dented.core.errors import Incomplete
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
