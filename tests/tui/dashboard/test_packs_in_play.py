"""Community packs as the dashboard meets them."""

import time

from tests.support.dashboard import HeadlessDashboard

PACK = '[pack]\nid = "inn"\nrules = "pf2e"\n[items.keg]\nhardness = 2\nhp = {}\n[encounters.cellar]\nadd = ["keg x2"]\n'


def install(home, name, text):
    (home / "packs").mkdir(parents=True, exist_ok=True)
    (home / "packs" / name).write_text(text)


def test_an_edited_pack_is_read_again_and_changes_nothing_already_added(home):
    install(home, "inn.toml", PACK.format(8))
    dashboard = HeadlessDashboard("pf2e").type("akeg<enter>")
    install(home, "inn.toml", PACK.format(30))
    assert "Read 2 packs" in dashboard.type(":reload<enter>").text
    dashboard.type("akeg<enter>")
    assert (dashboard["Keg"]["max_hp"], dashboard["Keg 2"]["max_hp"]) == (8, 30)


def test_a_broken_pack_is_named_and_stops_no_other(home):
    install(home, "inn.toml", PACK.format(8))
    install(home, "bad.toml", '[pack]\nid = "bad"\nrules = "pf2e"\n[items.x]\nhardnes = 1\n')
    dashboard = HeadlessDashboard("pf2e", size=(160, 40))
    deadline = time.monotonic() + 60
    while not dashboard.tick():
        assert time.monotonic() < deadline
    assert all(text in dashboard.text for text in ("Pack bad is not loaded", "hardnes"))
    assert dashboard.type("akeg<enter>")["Keg"]["hp"] == 8


def test_a_scene_is_saved_and_loaded_hidden_from_a_list():
    dashboard = HeadlessDashboard("pf2e", "add creature x2 as Guard hp=9", "add buckler on guard1")
    dashboard.type(":save scene as watch<enter>:load wa<enter>")
    assert [(dashboard[f"Guard {n}"]["hp"], dashboard[f"Guard {n}"]["hidden"]) for n in (2, 3, 4)] == [
        (9, False),
        (9, True),
        (9, True),
    ]


def detail_of(dashboard):
    return "\n".join("".join(text for text, _ in line) for line in dashboard.frame()["right"].lines)


def test_an_entrys_detail_follows_the_keys_typed_after_it(home):
    wolf = '[items.wolf]\nkind = "creature"\nlevel = 1\nhp = 24\nac = 15\n'
    install(home, "inn.toml", PACK.format(8) + wolf)
    dashboard = HeadlessDashboard("pf2e", size=(160, 40))
    dashboard.type("awolf")
    assert all(text in detail_of(dashboard) for text in ("24/24", "AC 15"))
    dashboard.type(" elite")
    assert all(text in detail_of(dashboard) for text in ("34/34", "AC 17"))
    assert "AC 15" in detail_of(dashboard.type(" hp=x"))  # a refused line shows the pack's own
    assert not dashboard.state.world.count


def test_a_long_encounters_detail_counts_the_lines_that_do_not_fit(home):
    lines = ", ".join(['"keg"'] * 3000)
    install(home, "inn.toml", PACK.format(8) + f"[encounters.flood]\nadd = [{lines}]\n")
    detail = detail_of(HeadlessDashboard("pf2e").type(":load flood"))
    assert f"and {3000 - detail.count('keg'):,} more" in detail
    assert "From" in detail


def test_an_entrys_detail_follows_the_house_rules(home):
    pack = '[pack]\nid = "grim"\nrules = "tls"\n[tables]\nsizes.door = 6\n[items.hatchway]\ndef = 5\n'
    install(home, "grim.toml", pack)
    assert "To hit 4 or more" in detail_of(HeadlessDashboard("tls").type("ahatchway"))
    assert "To hit 6 or more" in detail_of(HeadlessDashboard("tls", "house grim").type("ahatchway"))


def test_an_entrys_row_follows_the_house_rules(home):
    pack = '[pack]\nid = "grim"\nrules = "pf2e"\n[tables.runes]\n'
    pack += "minor = { level = 4, adds = { hardness = 1, hp = 100, bt = 50 }, "
    pack += "cap = { hardness = 99, hp = 999, bt = 999 } }\n"
    install(home, "grim.toml", pack)
    install(
        home,
        "inn.toml",
        PACK.format(8) + '[items.pavise]\nkind = "shield"\nhardness = 5\nhp = 20\nrune = "minor"\n',
    )

    def row(dashboard):
        return next(line for line in dashboard.type("apavise").text.splitlines()[2:] if "Pavise" in line[:20])

    assert "8/64/32" in row(HeadlessDashboard("pf2e"))
    assert "6/120/60" in row(HeadlessDashboard("pf2e", "house grim"))
