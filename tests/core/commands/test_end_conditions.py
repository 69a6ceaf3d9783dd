"""Which condition a word after `uncond` means."""

from tests.support.playing import Table


def test_an_accent_tells_two_conditions_apart():
    table = Table("pf2e", "add creature as Orc hp=9", "cond orc blessé,blesse anyway", "uncond orc blessé")
    assert list(table["Orc"]["conditions"]) == ["blesse"]


def test_part_of_a_name_must_fit_only_one_condition():
    table = Table("pf2e", "add creature as Orc hp=9", 'cond orc "fire ward","on fire"')
    assert table.refusal("uncond orc fire").choices == ("fire ward", "on fire")
    table.run("uncond orc ward")
    assert list(table["Orc"]["conditions"]) == ["on fire"]
