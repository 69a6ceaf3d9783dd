"""Tests `dented import` as a whole: ids, skipped files, output and limits."""

import json
import resource
import sys

import pytest

from dented.core import limits
from dented.tui.cli.main import main
from tests.content.importers.shapes import hazard, item, pathbuilder, shield
from tests.support.playing import dented


@pytest.fixture
def run(folder, tmp_path, capsys):
    """Imports a folder with one hazard in it, and gives the exit status and the errors."""
    (folder / "bell.json").write_text(json.dumps(hazard()))

    def run(out, *more):
        return main(["import", str(folder), *more, "--out", str(tmp_path / out)]), capsys.readouterr().err

    return run


def test_ids_are_slugs_and_duplicates_merge(imported):
    table = imported(
        hazard(), hazard(), hazard(hp=8), hazard("Bell Trap 2"), hazard("Pórta (Öst)"), hazard("?")
    )
    assert set(table.items) == {"bell-trap", "bell-trap-2", "bell-trap-2-2", "porta-ost", "hazard-2"}
    assert "1 identical duplicate merged" in table.summary


def test_an_id_that_is_also_built_in_is_pointed_out(imported):
    assert "loot:steel-shield" in imported(shield("Steel Shield")).summary


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "It is empty"),
        (b'{\n"name": }', "not valid JSON (line 2"),
        (json.dumps(hazard()).encode("utf-16"), "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5_000, "number that is too long"),
        ([{"name": "Traps", "type": "Actor"}], "list of folders"),
        ({"name": "Shopping"}, "neither a Foundry VTT actor or item"),
        ({"success": False}, "failed export"),
        (item("spell", "Chime"), "Its type is 'spell'"),
        (item("npc", "Guard"), "It has no attributes"),
        (hazard() | {"_stats": {"systemId": "other"}}, "'other' system"),
        (hazard(hp=-3), "system.attributes.hp.max: '-3' is out of range"),
        (hazard("x" * 201), "at most 200 characters"),
        (pathbuilder(abilities={}), "build.abilities.con is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_skipped_with_its_reason(imported, folder, content, reason):
    (folder / "bad.json").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    table = imported(shield())
    assert list(table.items) == ["kettle-lid"]
    assert reason in table.summary.partition("bad.json: ")[2].splitlines()[0]
    assert "1 skipped" in table.summary


def test_folders_lists_and_files_as_windows_saves_them(imported, folder):
    (folder / "my traps").mkdir()
    text = json.dumps([hazard("Öre"), item("spell", "Chime"), shield()], indent=1, ensure_ascii=False)
    (folder / "my traps" / "ALL.JSON").write_text(text, encoding="utf-8-sig", newline="\r\n")
    (folder / "map.png").write_bytes(b"")
    (folder / "loop").symlink_to(folder)
    table = imported()
    assert set(table.items) == {"ore", "kettle-lid"}
    assert [text for text in ("entry 2", "map.png", "loop", "3 skipped") if text not in table.summary] == []


@pytest.mark.parametrize(("options", "lines"), [((), 10), (("--verbose",), 12)])
def test_a_long_run_of_skips_is_cut_short(imported, options, lines):
    table = imported(shield(), *[item("spell", "Chime")] * 12, options=options)
    assert table.summary.count("Its type is") == lines
    assert "12 skipped" in table.summary


def test_no_control_code_gets_through(imported, folder):
    (folder / "\x1b[2Jx.json").write_text('{"type": "\\u001b]0;x\\u0007", "system": {"a": 1}}')
    table = imported(hazard("Bell\x1b[31m\ud800", "ring\x07 &#27;[2J\u202e"), options=["--verbose"])
    assert all(line.isprintable() for line in (table.summary + table.notes).split("\n"))
    assert list(table.items) == ["bell"]


def test_it_overwrites_only_when_asked(run, tmp_path):
    (tmp_path / "My Traps.toml").write_text("mine")
    status, error = run("My Traps.toml")
    assert (status, (tmp_path / "My Traps.toml").read_text()) == (1, "mine")
    assert "--force" in error
    assert run("My Traps.toml", "--force") == (0, "")
    assert 'id = "my-traps"' in (tmp_path / "My Traps.toml").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["pf2e.toml"], "--id"),
        (["a.toml", "--id", "../up"], "cannot be a pack's id"),
        (["a.json"], "ends in .toml"),
        (["a.toml", "nowhere.json"], "no file or folder nowhere.json"),
    ],
)
def test_a_bad_command_writes_nothing(run, tmp_path, words, message):
    status, error = run(*words)
    assert (status, (tmp_path / words[0]).exists()) == (1, False)
    assert message in error


@pytest.mark.parametrize(("limit", "value"), [("PACK_ENTRIES", 1), ("PACK_BYTES", 200), ("PACK_BYTES", 10)])
def test_a_result_past_a_packs_limits_is_refused(run, folder, tmp_path, monkeypatch, limit, value):
    (folder / "lid.json").write_text(json.dumps(shield()))
    assert run("first.toml")[0] == 0
    monkeypatch.setattr(limits, limit, value)
    status, error = run("a.toml")
    assert (status, (tmp_path / "a.toml").exists()) == (1, False)
    assert "past the limit" in error


def test_progress_shows_on_a_terminal_only(run, monkeypatch):
    assert run("a.toml") == (0, "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Reading: 0%" in run("b.toml")[1]


def test_a_huge_file_is_refused_without_being_read(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(2_000_000_000)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (300_000_000, 300_000_000))

    result = dented("import", tmp_path / "huge.json", "--out", tmp_path / "a.toml", preexec_fn=cap)
    assert (result.returncode, (tmp_path / "a.toml").exists()) == (1, False)
    assert "larger than the limit of 50 MB" in result.stderr
