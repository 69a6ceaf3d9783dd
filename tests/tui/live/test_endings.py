"""However a dashboard ends, what it showed is saved."""

import os
import shutil
import signal
import sys
import termios

import pytest

from benchmarks.crashes import DENTED, crash, shown_hp
from benchmarks.terminal import Terminal
from dented.core.store import sqlite_files
from tests.support.disks import hp_of, saved
from tests.support.pty import ENTER


def is_restored(terminal):
    """Whether each mode that was switched on was switched off again, and typing echoes."""
    raw = terminal.raw
    modes = [b"\x1b[?%d" % mode for mode in (1049, 1000, 1006, 2004)]
    return (
        all(raw.rfind(mode + b"l") > raw.rfind(mode + b"h") >= 0 for mode in modes)
        and raw.rfind(b"\x1b[?25h") > raw.rfind(b"\x1b[?25l")
        and termios.tcgetattr(terminal.master)[3] & termios.ECHO
    )


def test_sighup_loses_nothing(play):
    gm = play().type(f"12{ENTER}").shows("9000 → 8988")
    gm.process.send_signal(signal.SIGHUP)
    assert (gm.exit_status(), hp_of("friday")) == (-signal.SIGHUP, 8988)


@pytest.mark.parametrize("command", ["play", "watch"])
def test_it_exits_when_the_terminal_goes_with_no_sighup(start, friday, command):
    screen = start(command, "friday").shows("Door")
    screen.hang_up()
    assert screen.process.wait(60) == 129


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_to_stop_restores_the_terminal(play, number):
    gm = play()
    gm.process.send_signal(number)
    assert gm.exit_status() == 128 + number
    assert is_restored(gm)


def test_quitting_restores_the_terminal_and_leaves_one_file(play, friday):
    gm = play().type(f"12{ENTER}q")
    assert gm.exit_status() == 0
    assert is_restored(gm)
    assert list(friday.parent.iterdir()) == [friday]


def test_a_crash_fails_restores_the_terminal_and_prints_no_state(start, friday):
    faulty = (
        "import sys; from dented.tui.watch import page as watch; from dented.tui.cli.main import main\n"
        "def press(self, key): secret = self._store.world[1].hp; 1 / 0\n"
        "watch.Watch.press = press; sys.exit(main())"
    )
    player = start("watch", "friday", command=(sys.executable, "-c", faulty)).shows("Door").type("x")
    assert player.exit_status() == 1
    assert is_restored(player)
    assert b"ZeroDivisionError" in player.raw and b"9000" not in player.raw


@pytest.mark.parametrize("seed", range(3))
def test_kill_9_at_a_random_moment_loses_nothing_that_was_shown(home, seed):
    rounds = [crash(home, 2 * seed + n) for n in range(2)]
    assert [result.fault for result in rounds] == ["", ""]


def test_the_crash_test_reads_each_saved_hit_from_the_screen_and_no_preview(home):
    saved("crash", "add object as Door hardness=0 hp=1000000")
    with Terminal([DENTED, "play", "crash"], {"DENTED_HOME": str(home)}, (100, 24)) as terminal:
        terminal.wait_for("Door", 60)
        os.write(terminal.master, b"1\r")
        terminal.wait_for("2 actions", 60)
        os.write(terminal.master, b"7")
        terminal.wait_for("999992", 60)
        assert min(shown_hp(terminal)) == 999_999


def test_after_a_lull_the_file_alone_holds_everything(play, friday, tmp_path):
    gm = play().type(f"12{ENTER}").shows("9000 → 8988").until(lambda: not sqlite_files.wal_size(friday))
    gm.process.kill()
    gm.process.wait()
    assert hp_of(shutil.copy(friday, tmp_path / "alone.dented")) == 8988
