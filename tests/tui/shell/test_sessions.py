"""`do`, `sessions`, `log`, `export` and `restore`, through the installed command."""

import json
import subprocess

from tests.support.playing import DENTED, dented


def start(*lines, name="friday"):
    done = dented("do", name, "--rules", "pf2e", "add wood-door as Door", *lines)
    assert done.returncode == 0, done.stderr
    return done


def state(name="friday"):
    return json.loads(dented("do", name, "--json", "show").stdout)["state"]


def test_undo_and_redo_reach_across_runs():
    start("hit door 15")
    assert dented("do", "friday", "undo").stdout.startswith("Undid: Door: 15")
    assert state()["things"][0]["hp"] == 40
    dented("do", "FRIDAY", "redo")
    assert state()["things"][0]["hp"] == 35


def test_a_refusal_stops_the_run_unless_told_to_keep_going():
    start()
    stopped = dented("do", "friday", "hit nobody 3", "hit door 11")
    assert (stopped.returncode, stopped.stdout, "nobody" in stopped.stderr) == (1, "", True)
    kept = dented("do", "friday", "--json", "--keep-going", stdin="hit nobody 3\nhit door 11\n")
    assert (kept.returncode, [json.loads(line)["ok"] for line in kept.stdout.splitlines()]) == (
        1,
        [False, True],
    )


def test_a_script_may_have_a_bom_crlf_blanks_and_comments():
    start()
    script = (
        "\ufeff# the door\r\nhit door 11\r\n\r\n  HIT Door 12  \r\n".encode()
        + b"note caf\xe9\r\n"
        + b"x" * 99_999
    )
    done = subprocess.run([DENTED, "do", "friday", "--keep-going"], input=script, capture_output=True)
    assert state()["things"][0]["hp"] == 37
    assert [("UTF-8" in line, "4,000" in line) for line in done.stderr.decode().splitlines()] == [
        (True, False),
        (False, True),
    ]


def test_a_long_script_runs_whole_whatever_its_line_ends():
    start("set door max_hp=9000 hp=9000")
    for done, ending in enumerate((b"\r", b"\r\n", b"\n"), 1):
        script = (b"hit door 12" + b" " * 400 + ending) * 50
        assert subprocess.run([DENTED, "do", "friday"], input=script, capture_output=True).returncode == 0
        assert state()["things"][0]["hp"] == 9000 - 100 * done


def test_a_seed_repeats_the_dice():
    first, second = (
        dented("do", name, "--rules", "tls", "--seed", "7", "roll 20d20").stdout for name in "ab"
    )
    assert first == second != ""


def test_a_new_session_needs_rules_and_keeps_them(home):
    assert "--rules pf2e" in dented("do", "new", "show").stderr
    assert not (home / "sessions").exists()
    start()
    assert "plays pf2e" in dented("do", "friday", "--rules", "tls", "show").stderr


def test_a_session_can_be_a_path(tmp_path):
    start(name=tmp_path / "my game?.dented")
    assert state(tmp_path / "my game?.dented")["things"][0]["name"] == "Door"


def test_sessions_lists_each_with_its_game():
    start("hit door 3")
    assert dented("sessions").stdout.split()[::3] == ["friday", "pf2e"]


def test_the_log_marks_what_was_undone_and_keeps_names_as_text():
    start('add wood as "<b>*Star*</b> [x](y)"', "hit door 15", "undo")
    assert "(undone) Door: 15 - 10 Hardness" in dented("log", "friday").stdout
    markdown = dented("log", "friday", "--markdown").stdout
    assert r"\<b\>\*Star\*\</b\> \[x\](y)" in markdown
    assert "~~Door: 15 - 10 Hardness = 5. 40 → 35 HP.~~ (undone)" in markdown


def test_export_and_restore_lose_nothing(tmp_path):
    start("hit door 2d6+10", "reroll 1,2", "note on door écrit", "scene new crypt", "add chair", "undo")
    file = tmp_path / "out.toml"
    assert dented("export", "friday", file).returncode == 0
    assert dented("restore", file, "copy").returncode == 0
    assert dented("export", "copy").stdout == file.read_text(encoding="utf-8")
    for line in ("redo", "undo", "undo", "undo", "undo", "show"):
        assert dented("do", "copy", "--json", line).stdout == dented("do", "friday", "--json", line).stdout


def test_neither_export_nor_restore_overwrites_unasked(tmp_path, home):
    start()
    file = tmp_path / "friday.toml"
    file.write_text("mine")
    assert ("--force" in dented("export", "friday", file).stderr, file.read_text()) == (True, "mine")
    assert dented("export", "friday", file, "--force").returncode == 0
    assert "never overwritten" in dented("restore", file).stderr
    assert dented("export", "friday", home / "sessions" / "friday.dented", "--force").returncode == 1
    assert state()["things"]


def test_mistakes_at_the_shell_get_a_message_and_no_traceback(tmp_path):
    (tmp_path / "bad.toml").write_text("format = = 1")
    for words in (
        ["log", "none"],
        ["restore", tmp_path / "bad.toml"],
        ["restore", tmp_path],
        ["play", "x"],
        ["frob"],
        ["do", "", "show"],
    ):
        done = dented(*words)
        assert done.returncode and done.stderr and "Traceback" not in done.stderr, words
