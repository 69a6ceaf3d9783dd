"""`dented do`, through the installed command."""

import json
import subprocess

from tests.support.cli import start_session, state_of
from tests.support.playing import DENTED, dented


def test_undo_and_redo_reach_across_runs():
    start_session("hit door 15")
    assert dented("do", "friday", "undo").stdout.startswith("Undid: Door: 15")
    assert state_of()["things"][0]["hp"] == 40
    dented("do", "FRIDAY", "redo")
    assert state_of()["things"][0]["hp"] == 35


def test_a_refusal_stops_the_run_unless_told_to_keep_going():
    start_session()
    stopped = dented("do", "friday", "hit nobody 3", "hit door 11")
    assert (stopped.returncode, stopped.stdout, "nobody" in stopped.stderr) == (1, "", True)
    kept = dented("do", "friday", "--json", "--keep-going", stdin="hit nobody 3\nhit door 11\n")
    assert (kept.returncode, [json.loads(line)["ok"] for line in kept.stdout.splitlines()]) == (
        1,
        [False, True],
    )


def test_a_script_may_have_a_bom_crlf_blanks_and_comments():
    start_session()
    script = (
        "\ufeff# the door\r\nhit door 11\r\n\r\n  HIT Door 12  \r\n".encode()
        + b"note caf\xe9\r\n"
        + b"x" * 99_999
    )
    done = subprocess.run([DENTED, "do", "friday", "--keep-going"], input=script, capture_output=True)
    assert state_of()["things"][0]["hp"] == 37
    assert [("UTF-8" in line, "4,000" in line) for line in done.stderr.decode().splitlines()] == [
        (True, False),
        (False, True),
    ]


def test_a_long_script_runs_whole_whatever_its_line_ends():
    start_session("set door max_hp=9000 hp=9000")
    for done, ending in enumerate((b"\r", b"\r\n", b"\n"), 1):
        script = (b"hit door 12" + b" " * 400 + ending) * 50
        assert subprocess.run([DENTED, "do", "friday"], input=script, capture_output=True).returncode == 0
        assert state_of()["things"][0]["hp"] == 9000 - 100 * done


def test_a_seed_repeats_the_dice():
    first, second = (
        dented("do", name, "--rules", "tls", "--seed", "7", "roll 20d20").stdout for name in "ab"
    )
    assert first == second != ""


def test_a_new_session_needs_rules_and_keeps_them(home):
    assert "--rules pf2e" in dented("do", "new", "show").stderr
    assert not (home / "sessions").exists()
    start_session()
    assert "plays pf2e" in dented("do", "friday", "--rules", "tls", "show").stderr


def test_a_session_can_be_a_path(tmp_path):
    start_session(name=tmp_path / "my game?.dented")
    assert state_of(tmp_path / "my game?.dented")["things"][0]["name"] == "Door"
