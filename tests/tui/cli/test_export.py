"""`dented export` and `restore`, through the installed command."""

from tests.support.cli import start_session, state_of
from tests.support.playing import dented


def test_export_and_restore_lose_nothing(tmp_path):
    start_session(
        "hit door 2d6+10", "reroll 1,2", "note on door écrit", "scene new crypt", "add chair", "undo"
    )
    file = tmp_path / "out.toml"
    assert dented("export", "friday", file).returncode == 0
    assert dented("restore", file, "copy").returncode == 0
    assert dented("export", "copy").stdout == file.read_text(encoding="utf-8")
    for line in ("redo", "undo", "undo", "undo", "undo", "show"):
        assert dented("do", "copy", "--json", line).stdout == dented("do", "friday", "--json", line).stdout


def test_neither_export_nor_restore_overwrites_unasked(tmp_path, home):
    start_session()
    file = tmp_path / "friday.toml"
    file.write_text("mine")
    assert ("--force" in dented("export", "friday", file).stderr, file.read_text()) == (True, "mine")
    assert dented("export", "friday", file, "--force").returncode == 0
    assert "never overwritten" in dented("restore", file).stderr
    assert dented("export", "friday", home / "sessions" / "friday.dented", "--force").returncode == 1
    assert state_of()["things"]


def test_quotes_and_backslashes_in_the_log_survive_an_export(tmp_path):
    old, new, file = tmp_path / "old.dented", tmp_path / "new.dented", tmp_path / "old.toml"
    notes = ["note '''", "note a'''''b \\u0027 \\", 'note """ it\'s', "note ''"]
    assert dented("do", old, "--rules", "pf2e", *notes).returncode == 0
    assert dented("export", old, file).returncode == dented("restore", file, new).returncode == 0
    assert dented("log", new).stdout == dented("log", old).stdout
    assert "a'''''b \\u0027 \\" in dented("log", new).stdout
