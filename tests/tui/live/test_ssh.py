"""Against OpenSSH itself, with the lines that docs/ssh.md tells a GM to use."""

import re
import shlex
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.support.disks import hp_of, log_of, saved
from tests.support.playing import DENTED
from tests.support.pty import CTRL_C, ENTER
from tests.support.ssh import LOOPBACK, Server

GUIDE = (Path(__file__).parents[3] / "docs/ssh.md").read_text()


@pytest.fixture
def serve(tmp_path, home, friday):
    with ExitStack() as stack:
        yield lambda settings="": stack.enter_context(closing(Server(tmp_path / "sshd", home, settings)))


def connect(start, ssh):
    """A dashboard, and a check of whether its process on the server is still alive."""
    gm = start("-t", LOOPBACK, f"echo pid $$.; exec {shlex.quote(DENTED)} play friday", command=ssh)
    status = Path("/proc", re.search(rb"pid (\d+)\.", gm.shows("Door", "? help").raw)[1].decode(), "stat")

    def is_alive():
        try:
            return status.read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False

    return gm, is_alive


def test_play_resize_lose_the_link_and_carry_on(serve, start):
    server = serve()
    ssh = server.admit("gm")
    old, old_is_alive = connect(start, ssh)
    old.type(f"12{ENTER}30{ENTER}").shows("8988 → 8958")
    old.resize(120, 40).until(
        lambda: "? help" in old.screen.display[39] and old.screen.display[1][119] == "╮"
    )
    old.type("44").shows("› hit 44")
    server.links[0].frozen = True

    new, _ = connect(start, ssh)
    new.shows("8958/9000").type("u").shows("8988/9000").type("U").shows("8958/9000")
    new.type(f"8{ENTER}").shows("8958 → 8950")
    assert old_is_alive() and "8950" not in old.text

    server.links[0].close()
    new.until(lambda: not old_is_alive(), "the old dashboard exit").type("uuuq")
    assert (new.exit_status(), hp_of("friday")) == (0, 9000)


def test_keys_typed_into_a_stalled_link_arrive_as_typed(serve, start):
    server = serve()
    gm, _ = connect(start, server.admit("gm"))
    server.links[0].frozen = True
    gm.type(f"15\x7f2{ENTER}9{ENTER}u:note done{ENTER}").pump(0.1)
    server.links[0].frozen = False
    gm.shows("Note: done")
    assert hp_of("friday") == 8988


def test_the_guides_keepalive_ends_a_dashboard_on_a_dead_link(serve, start):
    settings = "\n".join(re.findall(r"^ClientAlive.*", GUIDE, re.MULTILINE))
    server = serve(re.sub(r"Interval \d+", "Interval 1", settings))
    gm, is_alive = connect(start, server.admit("gm"))
    server.links[0].frozen = True
    gm.until(lambda: not is_alive(), "the dashboard exit")


@pytest.fixture
def player(serve):
    saved("friday", "add creature as Ghost hp=77 hidden", "note on door trapped")
    options = re.search(r'^(\S*command=".*") ssh-ed25519 ', GUIDE, re.MULTILINE)[1]
    return serve().admit("player", re.sub(r'(?<=")\S+/dented', shlex.quote(DENTED), options))


@pytest.mark.parametrize("asked", [[], ["echo shell$((6*7))"]], ids=["a login", "a command"])
def test_the_players_key_gives_the_view_and_no_more(player, start, asked):
    screen = start("-t", LOOPBACK, *asked, command=player).shows("Door", "q leaves")
    saved("friday", "destroy door")
    before = log_of("friday")
    screen.shows("DESTROYED")
    screen.type(f"12{ENTER}u:undo{ENTER}\x1a\x1c\x10!sh{ENTER}{CTRL_C}echo shell$((6*7)){ENTER}")
    assert (screen.exit_status(), log_of("friday")) == (0, before)
    assert not re.search(rb"Ghost|9000|trapped|shell42", screen.raw)


def test_the_players_key_gives_no_files_and_no_tunnel(player, friday):
    def ask(*words):
        return subprocess.run([*player, *words], input="", capture_output=True, text=True, timeout=60)

    copying = ask(LOOPBACK, f"cat {friday}")
    sftp = ask("-s", LOOPBACK, "sftp")
    assert (copying.returncode, copying.stdout) == (sftp.returncode, sftp.stdout) == (1, "")
    assert "needs a terminal" in copying.stderr
    own_port = player[-1].removeprefix("-oPort=")
    assert "administratively prohibited" in ask("-W", f"{LOOPBACK}:{own_port}", LOOPBACK).stderr
