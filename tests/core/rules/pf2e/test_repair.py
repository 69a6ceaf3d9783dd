from tests.support.playing import Table


def test_the_odds_of_a_repair_use_the_rank_that_repair_remembers():
    table = Table("pf2e", "add wood-door as Door", "set door hp=5")
    assert "(trained, DC 14)" in table.run("odds door repair=+5")
    table.run("repair door failure rank=master")
    assert "(master, DC 14)" in table.run("odds door repair=+5")
    assert "(expert, DC 14)" in table.run("odds door repair=+5 rank=expert")
    table.run("repair door success")
    assert table["Door"]["hp"] == 5 + 20
