"""Any terminal: its size, its colours, its character set, and what is sent down the wire."""

import re
import shutil
import subprocess
import tempfile

import pytest

from dented.core.rules.games import load_game
from dented.core.store.store import Store
from dented.tui.watch.page import Watch
from tests.support.dashboard import HeadlessDashboard, drawn
from tests.support.disks import saved
from tests.support.keys import hurried
from tests.support.playing import DENTED
from tests.support.pty import CTRL_C, DOWN, ENTER, ESCAPE

TINY = [(1, 1), (2, 40), (200, 2), (12, 5), (30, 9)]


def fight(rules="pf2e", *more):
    return saved("fight", *load_game(rules).demo, *more, rules=rules)


def colours(terminal):
    """The parameters of every change of style that was sent."""
    return set(
        re.findall(r"[34]8;[25];\d+|\d+", ";".join(re.findall(r"\x1b\[([\d;]*)m", terminal.raw.decode())))
    )


def has_whole_frame(terminal):
    """Every row of the panels ends on a border, in the window's last column."""
    screen = terminal.screen
    edge = "".join(screen.buffer[y][screen.columns - 1].data for y in range(screen.lines))
    return re.fullmatch(r" +(╮│*╯)+ *", edge)


@pytest.mark.parametrize("rules", ["pf2e", "tls"])
@pytest.mark.parametrize("size", [(80, 24), (50, 30)])
def test_a_hit_can_be_played_and_read_in_a_small_window(start, rules, size):
    fight(rules, "add wood-door as Gate" if rules == "pf2e" else "add basic-door as Gate")
    gm = start("play", "fight", size=size).shows("Objects", "Log", "? help")
    gm.type(f"/gate{ENTER}999").shows("› hit 999").type(ENTER).lacks("› hit")
    gm.until(lambda: re.search("(?i)▌.*Gate.*(destroyed|broken)", gm.text) and has_whole_frame(gm))


@pytest.mark.parametrize("command", ["play", "watch"])
def test_resizing_even_to_nothing_redraws_and_keeps_the_line(start, command):
    fight()
    screen = start(command, "fight", env={"COLUMNS": "80", "LINES": "24"}).shows("Champion").type("12")
    for size in [(160, 50), *TINY, (50, 30), (101, 33)]:
        screen.resize(*size).pump(0.05)
        if size not in TINY:
            screen.until(lambda: has_whole_frame(screen) and "Champion" in screen.text)
    screen.shows("› hit 12" if command == "play" else "Turn order")


@pytest.mark.parametrize("size", [*TINY, (50, 12), (76, 34)])
def test_every_screen_can_be_drawn_at_any_size(size):
    dashboard = HeadlessDashboard("pf2e", *load_game("pf2e").demo, size=size)
    with Store.open(fight("tls"), writable=False) as store:
        watch = Watch(store)
        watch.window.size = size
        for key in hurried(size[0], 300):
            dashboard.press(key)
            watch.press(key.replace("ctrl+c", "down"))
            assert drawn(dashboard) and drawn(watch)


@pytest.mark.parametrize("command", ["play", "watch"])
def test_wide_characters_keep_the_columns_straight(start, command):
    names = ["鉄の扉", "Crate", "🚪 Door", "Zoë", "とても長い名前の古い木の扉と壊れた錠前と門"]
    saved("wide", *(f'add object as "{name}" hardness=0 hp=40' for name in names), "break *")
    screen = start(command, "wide").shows("Crate")
    screen.type(f"{DOWN * 4}3{ENTER}:note 鉄鉄{ENTER}")

    def columns():
        rows = ["".join(screen.screen.buffer[y][x].data[:1] or "_" for x in range(80)) for y in range(1, 14)]
        word = "/40" if command == "play" else "BROKEN"
        return [row.index(word) for row in rows if word in row[: 48 if command == "play" else 80]]

    screen.shows("Note: 鉄鉄" if command == "play" else "Zoë")
    screen.until(lambda: has_whole_frame(screen) and len(columns()) == 5 and len(set(columns())) == 1)


def test_sixteen_colours_use_only_the_terminals_own_and_say_states_in_words(start):
    fight("tls", "break airlock")
    gm = start("play", "fight", env={"TERM": "xterm"}, size=(100, 40)).shows("DAMAGED", "BROKEN", "? help")
    used = colours(gm)
    assert {"32", "35"} <= used and not any(";" in code for code in used)
    assert not used & {"30", "33", "34", "37", "40", "47"}  # each is unreadable on some background


@pytest.mark.parametrize("command", ["play", "watch"])
def test_no_color_sends_no_colour_and_still_marks_the_row(start, command):
    fight("pf2e", "break door")
    screen = start(command, "fight", env={"NO_COLOR": "1"}).shows("BROKEN", "Log", "▶")
    assert colours(screen) <= {"0", "1", "2", "7", "9", "22", "27", "29", "39", "49"}
    assert any(screen.screen.buffer[y][8].reverse for y in range(2, 6))


def test_a_light_background_gets_dark_text(play):
    gm = play(env={"COLORFGBG": "0;15"})
    cells = [cell for row in gm.screen.buffer.values() for cell in row.values() if cell.data.isalnum()]

    def brightness(colour):
        return sum(
            weight * value for weight, value in zip((0.3, 0.6, 0.1), bytes.fromhex(colour), strict=True)
        )

    assert min(brightness(cell.bg) - brightness(cell.fg) for cell in cells) > 80


def test_a_latin1_locale_still_gets_real_borders(play):
    gm = play(env={"LC_ALL": "en_US.ISO-8859-1", "PYTHONIOENCODING": "latin-1"}).shows("╭─ Objects")
    assert b"\\u" not in gm.raw


@pytest.mark.parametrize("rules", ["pf2e", "tls"])
def test_the_ascii_look_sends_only_ascii(start, rules):
    fight(rules)
    gm, player = (start(c, "fight", "--ascii", size=(120, 140)).shows("Log") for c in ("play", "watch"))
    pages = {"?": "Help", "m": "Actions", "a": "fill in", "l": "latest", "f": "Correct", "g": "Scenes"}
    pages |= {"o2d6": "try  1", " j 2d6": "Preview", f":zzz{ENTER}": "Unknown", "i": "initiative ("}
    for keys, text in pages.items():
        gm.type(keys).shows(text).type(CTRL_C * 2).lacks(text)
    player.pump()
    assert {char for char in (gm.raw + player.raw).decode() if not char.isascii()} == set()


def test_an_idle_screen_is_silent_and_a_cursor_move_is_small(start):
    saved("crates", "add object x30 as Crate hardness=5 hp=20")
    gm, player = (start(c, "crates", size=(120, 40)).shows("Crate 9", "Log") for c in ("play", "watch"))
    gm.type(DOWN).shows("─ Crate 2 ─")
    before = gm.settled()
    gm.type(DOWN).shows("─ Crate 3 ─")
    assert gm.settled() - before < 1_500
    gm.type(":hit").shows("› hit")
    sent = gm.settled(), player.settled()
    gm.pump(1.5)
    assert (gm.settled(), player.settled()) == sent


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_in_tmux_a_game_survives_losing_its_client(start, friday):
    folder = tempfile.TemporaryDirectory()  # a socket's path has to be short
    tmux = ("tmux", "-u", "-f", "/dev/null", "-S", f"{folder.name}/socket")
    try:
        gm = start("new", DENTED, "play", "friday", command=tmux).shows("Door", "? help")
        gm.type(f"12{ENTER}77").shows("9000 → 8988", "› hit 77").type(ESCAPE).lacks("› hit 77")
        gm.type("3").shows("› hit 3").process.kill()
        again = start("attach", "-d", command=tmux, size=(100, 30)).shows("› hit 3")
        again.type(ENTER).shows("8988 → 8985")
    finally:
        subprocess.run([*tmux, "kill-server"], capture_output=True)
        folder.cleanup()
