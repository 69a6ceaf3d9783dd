"""The players' view in a terminal."""

from contextlib import closing

import pytest

from dented.core.rules.games import load_game
from dented.tui.watch import banner
from tests.support.disks import Saved, delete_all, saved
from tests.support.pty import DOWN, UP
from tests.support.twins import Twins


def cells(terminal):
    """Every character with its colours. Of a blank, only the background shows."""
    screen = terminal.screen
    found = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [(cell.bg, cell.reverse) if cell.data == " " else cell for cell in found]


def look_alike(terminal, other):
    other.pump()
    return cells(terminal) == cells(other)


@pytest.mark.parametrize(("rules", "size"), [("pf2e", (80, 24)), ("tls", (160, 50))])
def test_two_sessions_that_differ_only_in_secrets_send_the_same_screen(start, rules, size):
    with closing(Saved("plain", rules=rules)) as plain, closing(Saved("secret", rules=rules)) as secret:
        twins = Twins(rules, 99, plain, secret)
        live = [start("watch", name, size=size).shows("Log") for name in ("plain", "secret")]
        for stage in range(4):
            for _ in range(10):
                twins.keep_a_secret()
                twins.act_in_sight()
            for table, screen in zip((plain, secret), live, strict=True):
                table.run(f'rename ilse "Ilse {"ABCD"[stage]}"')
                screen.shows(f"Ilse {'ABCD'[stage]}")
            live[0].until(lambda: look_alike(*live))
        late = [start("watch", name, size=size).shows("Ilse D", "Log") for name in ("plain", "secret")]
        for screen in late:
            screen.type("q").exit_status()
        assert late[0].raw == late[1].raw

        before = live[1].settled()
        for _ in range(30):
            twins.keep_a_secret(slips=False)
        assert live[1].settled() == before


@pytest.mark.parametrize("size", [(80, 24), (50, 30), (160, 50)])
def test_the_view_has_the_order_the_partys_numbers_and_the_rest_in_words(start, size):
    saved("fight", *load_game("tls").demo, "cond engineer dazed", rules="tls")
    player = start("watch", "fight", size=size)
    player.shows("Round 1", "▶ Guard 1", "Guard 2", "Also here", "DAMAGED", "10/11", "d6", "Engineer: dazed.")
    assert all(row.rstrip() in player.text for row in banner.large("Guard 1", size[0])) == (size[1] == 50)


@pytest.mark.parametrize("foes", [6, 14, 40])
def test_the_whole_turn_order_fits(start, foes):
    gear = ["add steel-shield on rat*,hero*", "add longsword on rat*,hero*", "add wood x9 as Crate"]
    saved("horde", "add creature x4 as Hero hp=9 pc", f"add creature x{foes} as Rat hp=3", *gear)
    saved("horde", "init hero* 9", "init rat* 5", "next")
    start("watch", "horde").shows("Hero 4 ", *(f"Rat {n} " for n in range(1, foes + 1)))


def test_an_order_that_no_screen_holds_follows_the_turn_and_can_be_scrolled(start):
    saved("horde", "add creature x400 as Rat hp=3", "init rat* 5", *["next"] * 40)
    player = start("watch", "horde").shows("▶Rat 40 ").lacks("Rat 58 ")
    player.type(DOWN * 60).shows("Rat 58 ").type(UP * 60).shows("Rat 1 ")
    saved("horde", "next")
    player.shows("▶Rat 41 ")


def test_the_view_says_when_its_file_is_gone_and_follows_another_in_its_place(start, friday):
    player = start("watch", "friday").shows("Door")
    saved("other", "add object as Gate hp=9").rename(friday)
    player.shows("Gate")
    saved("friday", "add object as Well hp=9")
    player.shows("Well")
    delete_all(friday)
    player.shows("file is gone").lacks("Gate")
    saved("friday", "add object as Cart hp=9")
    player.shows("Cart")


def test_a_large_party_keeps_every_member_and_its_damaged_gear_in_view(start):
    gear = [f"add {item} on hero{n}" for n in range(1, 7) for item in ("steel-shield", "full-plate")]
    saved("party", "add creature x6 as Hero hp=30 pc", *gear, "hit hero6.shield 8", "cond hero5 prone")
    start("watch", "party").shows(*(f"Hero {n} " for n in range(1, 7)), "17/20", "   prone")
