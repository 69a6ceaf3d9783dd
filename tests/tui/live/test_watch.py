"""The players' view in a terminal."""

from contextlib import closing

import pytest

from dented.core.rules.games import load_game
from dented.tui.watch import banner
from tests.support.disks import Saved, saved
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
                screen.shows(f"is now Ilse {'ABCD'[stage]}.")
            live[0].until(lambda: look_alike(*live))
        late = [start("watch", name, size=size).shows("Ilse D.") for name in ("plain", "secret")]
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
    player.shows("Round 1", "▶ Captain", "Guard 2", "Also here", "DAMAGED", "10/11", "d6", "Engineer: dazed.")
    assert all(row.rstrip() in player.text for row in banner.large("Captain", size[0])) == (size[1] == 50)


def test_a_long_order_follows_the_turn_and_can_be_scrolled(start):
    saved("horde", "add creature x40 as Rat hp=3", "init rat* 5", *["next"] * 30)
    player = start("watch", "horde").shows("▶ Rat 30 ").lacks("Rat 40")
    player.type(DOWN * 60).shows("Rat 40").type(UP).lacks("Rat 40").type(UP * 60).shows("Rat 1 ")
    saved("horde", "next")
    player.shows("▶ Rat 31 ")


def test_a_large_party_keeps_every_member_and_its_damaged_gear_in_view(start):
    gear = [f"add {item} on hero{n}" for n in range(1, 7) for item in ("steel-shield", "full-plate")]
    saved("party", "add creature x6 as Hero hp=30 pc", *gear, "hit hero6.shield 8", "cond hero5 prone")
    start("watch", "party").shows(*(f"Hero {n} " for n in range(1, 7)), "17/20", "   prone")
