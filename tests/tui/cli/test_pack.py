"""Tests `dented pack`."""

import json
import shlex
from pathlib import Path

import pytest

from dented.content.packs import discovery
from dented.core.rules.games import game_ids
from dented.tui.cli.main import main
from tests.support.playing import Table, dented

HEADER = '[pack]\nid = "harbor"\nrules = "tls"\n'


@pytest.fixture
def pack(capsys, tmp_path, monkeypatch):
    """Runs `dented pack` in an empty folder, and gives all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        ended = main(["pack", *shlex.split(line)])
        printed = "".join(capsys.readouterr())
        assert ended == status, printed
        return printed

    return run


def drop(home, name, text):
    (home / "packs").mkdir(parents=True, exist_ok=True)
    (home / "packs" / name).write_text(text)


@pytest.mark.parametrize("rules", game_ids())
def test_a_starter_works_as_it_is(pack, rules):
    assert "Wrote harbor.toml" in pack(f"new harbor --rules {rules.upper()}")
    assert "harbor is OK" in pack("check harbor.toml")
    assert "Added harbor 1.0" in pack("add harbor")
    (encounter,) = (entry for entry in discovery.installed()[0].entries if entry.section == "encounters")
    assert len(Table(rules, f"load {encounter.id}").state["things"]) > 5


@pytest.mark.parametrize(
    ("words", "file", "pack_id"),
    [
        ("'my packs/Old Café.toml'", "my packs/Old Café.toml", "old-cafe"),
        ("docks/", "docks/pack.toml", "docks"),
        ("a.b --id Mine", "a.b.toml", "mine"),
    ],
)
def test_new_takes_a_path_and_never_overwrites(pack, words, file, pack_id):
    pack(f"new {words} --rules tls")
    assert f'id = "{pack_id}"' in Path(file).read_text()
    Path(file).write_text("mine")
    assert "already exists" in pack(f"new {words} --rules tls", 1)
    assert Path(file).read_text() == "mine"


def test_new_asks_for_the_game_on_a_terminal(pack, monkeypatch):
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: "TLS")
    pack("new harbor")
    assert 'rules = "tls"' in Path("harbor.toml").read_text()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("new harbor", "--rules pf2e or --rules tls"),
        ("new tls --rules tls", "built-in"),
        ("check absent.toml", "no file or folder"),
        ("check", "No packs are installed"),
        ("check .", "no pack.toml"),
        ("add absent.toml", "no file or folder"),
        ("add ''", "Say what to add"),
        ("show pf2", "Did you mean 'pf2e'?"),
        ("remove pf2e", "built in"),
        ("remove ..", "Unknown pack"),
        ("update tls", "built in"),
    ],
)
def test_a_refusal_names_its_cause(pack, line, words):
    assert words in pack(line, 1)


def test_list_and_show_give_origin_source_and_licence(pack, tmp_path):
    Path("h.toml").write_text(HEADER + 'license = "CC0-1.0"\nsource = "My game"\n[items.hatch]\ndef = 8')
    for printed in (
        pack("show h.toml"),
        pack("add h.toml"),
        pack("list"),
        pack("show harbor"),
        pack("update"),
    ):
        assert all(fact in printed for fact in ("CC0-1.0", "My game", str(tmp_path / "h.toml")))
    assert "hatch  Hatch: def=8" in pack("show harbor")
    assert "ORC License" in pack("")
    assert "ORC License" not in pack("list --rules tls")
    assert "hardness=10 hp=40" in pack("show pf2e")


def test_broken_packs_are_listed_and_can_be_removed(pack, home):
    drop(home, "torn.toml", "[pack")
    drop(home, "one.toml", HEADER + '[items.hatch]\nmaterial = "wod"')
    drop(home, "two.toml", HEADER)
    for printed in (pack("list"), pack("check", 1)):
        assert all(words in printed for words in ("torn.toml, line 1", "'wood'", "also the id of one.toml"))
    assert "NOT LOADED" in pack("show torn", 1)
    assert "a copy is kept" in pack("remove torn two.toml")
    assert [Path(found.path).name for found in discovery.installed()] == ["one.toml"]


def test_update_carries_on_after_a_failure_and_passes_over_your_own(pack, home):
    assert "nothing to update" in pack("update")
    drop(home, "mine.toml", HEADER)
    for name in "ab":
        pack(f"new {name} --rules tls")
    pack("add a.toml b.toml")
    Path("a.toml").write_text("[pack")
    Path("b.toml").write_text(Path("b.toml").read_text().replace('version = "1.0"', 'version = "1.1"'))
    printed = pack("update", 1)
    assert "a was not updated" in printed
    assert "Updated b from 1.0 to 1.1" in printed
    assert "harbor" not in printed


def test_no_control_code_is_printed(pack, home):
    code = r"\u001b]0;x\u0007\u009b2J\u202e\r"
    sound = f'{HEADER}name = "a{code}"\nlicense = "b{code}"\n[items."c{code}"]\ndef = 1\nname = "d{code}"\n'
    Path("\x1b[2J.toml").write_text(sound)
    drop(home, "\x1b[31m.toml", f'{sound}"e{code}" = 1\nkind = "f{code}"\n["g{code}"]')
    printed = pack("list") + pack("check", 1) + pack("remove harbor") + pack("add '\x1b[2J.toml'")
    assert (printed + pack("show harbor")).replace("\n", "").isprintable()


def test_the_real_command_prints_a_schema():
    done = dented("pack", "schema", "--rules", "tls")
    assert "def" in json.loads(done.stdout)["definitions"]["tls-part"]["properties"]


def test_show_writes_modifiers_as_an_author_types_them():
    assert "mod=-1 all, -2 max-def" in dented("pack", "show", "tls").stdout


def test_an_empty_word_is_not_the_current_folder(pack):
    Path("pack.toml").write_text(HEADER)
    assert "Unknown pack" in pack("show ''", 1)
