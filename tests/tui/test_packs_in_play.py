"""Community packs as the dashboard meets them."""

import time

from tests.support.board import Board

PACK = '[pack]\nid = "inn"\nrules = "pf2e"\n[items.keg]\nhardness = 2\nhp = {}\n[encounters.cellar]\nadd = ["keg x2"]\n'


def install(home, name, text):
    (home / "packs").mkdir(parents=True, exist_ok=True)
    (home / "packs" / name).write_text(text)


def test_an_edited_pack_is_read_again_and_changes_nothing_already_added(home):
    install(home, "inn.toml", PACK.format(8))
    board = Board("pf2e").type("akeg<enter>")
    install(home, "inn.toml", PACK.format(30))
    assert "Read 2 packs" in board.type(":reload<enter>").text
    board.type("akeg<enter>")
    assert (board["Keg"]["max_hp"], board["Keg 2"]["max_hp"]) == (8, 30)


def test_a_broken_pack_is_named_and_stops_no_other(home):
    install(home, "inn.toml", PACK.format(8))
    install(home, "bad.toml", '[pack]\nid = "bad"\nrules = "pf2e"\n[items.x]\nhardnes = 1\n')
    board, deadline = Board("pf2e", size=(160, 40)), time.monotonic() + 60
    while not board.tick():
        assert time.monotonic() < deadline
    assert all(text in board.text for text in ("Pack bad is not loaded", "hardnes"))
    assert board.type("akeg<enter>")["Keg"]["hp"] == 8


def test_a_scene_is_saved_and_loaded_hidden_from_a_list():
    board = Board("pf2e", "add creature x2 as Guard hp=9", "add buckler on guard1")
    board.type(":save scene as watch<enter>:load wa<enter>")
    assert [(board[f"Guard {n}"]["hp"], board[f"Guard {n}"]["hidden"]) for n in (2, 3, 4)] == [
        (9, False),
        (9, True),
        (9, True),
    ]
