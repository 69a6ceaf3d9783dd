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
