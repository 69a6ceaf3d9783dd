from tests.support.dashboard import HeadlessDashboard

FIGHT = (
    "add creature as Brak hp=40 ac=15 pc deals=slashing,silver",
    "add creature as Ada hp=40 pc weak=silver:5",
    "add creature as Wolfman hp=60 ac=15 weak=silver:5",
    *("init brak 20", "next"),
)


def test_a_bare_number_is_the_usual_blow_of_whoever_has_the_turn():
    dashboard = HeadlessDashboard("pf2e", *FIGHT, size=(120, 30))
    assert "10 slashing (silver, by Brak) + 5 silver weakness" in dashboard.type("/wolf<enter>10").text
    dashboard.type("<enter>10 fire<enter>/ada<enter>10<enter>")
    assert (dashboard["Wolfman"]["hp"], dashboard["Ada"]["hp"]) == (35, 30)


def test_a_called_critical_hit_shows_both_readings():
    text = HeadlessDashboard("pf2e", *FIGHT).type(":attack wolfman 28 13 s").text
    assert "Already doubled: Wolfman 60 → 47" in text
    assert "With 'double': Wolfman 60 → 34" in text


def test_an_attack_names_its_flat_check():
    dashboard = HeadlessDashboard("pf2e", *FIGHT, "cond brak dazzled")
    assert "Flat check DC 5 first: Brak is dazzled" in dashboard.type(":attack wolfman 18 3").text
    dashboard.type("<escape>:cond wolfman invisible<enter>")
    assert "Flat check DC 11 first: Wolfman is invisible" in dashboard.type(":attack wolfman 18 3").text


def test_a_second_block_in_a_round_gets_a_caution():
    dashboard = HeadlessDashboard("pf2e", *FIGHT, "add steel-shield on brak", "block brak 6")
    assert "Brak has already used a reaction" in dashboard.type(":block brak 6").text
    assert "already used" not in dashboard.type("<escape>n:block brak 6").text


def test_a_long_table_is_right_to_its_last_row():
    lines = ("add creature x70 as Rat hp=30", "set rat70 weak=area:5", "hit rat69 30")
    dashboard = HeadlessDashboard("pf2e", *lines).type(":hit rat* 10 fire<up>")
    rows = [" ".join(row.split()) for row in dashboard.text.splitlines()]
    assert any("Rat 70 30 → 15" in row for row in rows)
    assert any("Rat 69 no change" in row for row in rows)
    dashboard.type("<enter>")
    assert (dashboard["Rat 1"]["hp"], dashboard["Rat 70"]["hp"]) == (20, 15)
