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
