"""Files as people save them, and the limits on their size."""

import resource
import sys
import unicodedata

import pytest

from dented.content.packs import prescan, toml_files
from dented.content.packs.validator import check_pack
from dented.core import limits
from tests.support.playing import Table, dented

CLEAN = """[pack]
id = "harbor"
rules = "tls"
license = "CC0-1.0"

[materials.hull]
def = 30
per = "inch"

[items.hatch]
name = "Écoutille 門"
kind = "hazard"
material = "hull"
inches = 1.5
durable = true
note = '''one
two'''

[items."дверь"]
def = 8
"""
SAME = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "combining accents": unicodedata.normalize("NFD", CLEAN),
    "quoted numbers": CLEAN.replace("30", '" 30"').replace("1.5", '"1.5"').replace("true", '"Yes"'),
    "whole decimals": CLEAN.replace("30", "30.0"),
    "case of keys": CLEAN.replace("def", "DEF").replace("pack", "Pack").replace("items.hatch", "Items.Hatch"),
    "case of values": CLEAN.replace("tls", "TLS").replace("hazard", "Hazard").replace('"inch"', '"INCH"'),
    "licence": CLEAN.replace("license", "licence"),
}


def checked(tmp_path, data):
    file = tmp_path / "My Packs" / "Hafen ü.TOML"
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(data)
    return check_pack(file)


@pytest.mark.parametrize("variant", SAME)
def test_loads_the_same_as_a_clean_file(tmp_path, variant):
    clean = checked(tmp_path, CLEAN.encode())
    assert (len(clean.entries), clean.problems) == (3, [])
    assert checked(tmp_path, SAME[variant].encode()) == clean


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (CLEAN.encode("utf-16"), 1, "UTF-8"),
        (CLEAN.encode("utf-16-le"), None, "UTF-8"),
        (CLEAN.encode("cp1252", "replace"), 11, "UTF-8"),
        (CLEAN.replace('"hull"', "“hull”").encode(), 13, "straight quotes"),
        (CLEAN.replace('"hull"', "hull").encode(), 13, "Text goes in quotes"),
        (CLEAN.replace("true", "True").encode(), 15, "lower case"),
        (CLEAN.replace("per =", "per\xa0=").encode(), 8, "non-breaking space"),
        (CLEAN.replace('"дверь"', "дверь").encode(), 19, "in quotes"),
        (CLEAN.replace("1.5", '"1,5"').encode(), 0, "such as 2, 1.5"),
        (CLEAN.replace("def = 8", "def = 8\nDEF = 9").encode(), 0, "given twice"),
        (f"```toml\n{CLEAN}```".encode(), 1, "backticks"),
        (CLEAN.replace("def = 8", "def = 8\ndef = 9").encode(), 21, "Keep one"),
        (b"", 0, "[pack]"),
        (b"a = " + b"[" * 5_000, 0, "nested too deeply"),
        (b"a." * 5_000 + b"a = 1", 1, "too many dots"),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else None,
)
def test_anything_else_names_its_cause(tmp_path, data, line, words):
    (problem,) = checked(tmp_path, data).problems
    assert words in problem.message
    assert line in (None, problem.line)


def test_a_broken_pack_stops_no_other(write):
    write("[items", name="home/packs/broken.toml")
    write("[items.cart]\nhp = 9", name="home/packs/sound.toml")
    table = Table("pf2e", "add cart")
    assert table["Cart"]["hp"] == 9
    assert "broken.toml" in table.refused("add wagon")


def test_packs_whose_ids_differ_by_a_hyphen_stay_apart(write):
    write("[items.cart]\nhp = 9", name="home/packs/a.toml", pack="my-pack")
    write("[items.cart]\nhp = 7", name="home/packs/b.toml", pack="mypack")
    assert Table("pf2e", "add mypack:cart")["Cart"]["hp"] == 7


LAYOUTS = {
    "tables": lambda n: "".join(f"[items.a{i}]\nhp = 1\n[items.a{i}.weak]\nfire = 1\n" for i in range(n)),
    "rows": lambda n: "[items]\n" + "".join(f"a{i}.hp = 1\n'a{i}'.bt = 1\n" for i in range(n)),
    "table rows": lambda n: "[tables.dcs]\n" + "".join(f"{i} = 1\n" for i in range(n)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_entries_past_the_limit_are_refused_unparsed(write, monkeypatch, layout):
    monkeypatch.setattr(limits, "PACK_ENTRIES", 20)
    assert len(check_pack(write(LAYOUTS[layout](20))).entries) == 20
    monkeypatch.setattr(toml_files, "parse_toml", None)
    (problem,) = check_pack(write(LAYOUTS[layout](21))).problems
    assert "entries" in problem.message


def test_entries_on_one_line_are_counted_and_those_in_a_note_are_not(write, monkeypatch):
    monkeypatch.setattr(limits, "PACK_ENTRIES", 20)
    monkeypatch.setattr(prescan, "MAX_BRACKETS", 30)
    rows = ", ".join(f"a{i}.hp = 1" for i in range(21))
    assert check_pack(write(f'items = {{{rows}}}\n[pack]\nid = "a"\nrules = "pf2e"')).problems
    assert not check_pack(write(f'[items.a]\nhp = 1\nnote = """\n{LAYOUTS["tables"](30)}"""')).problems


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on address space")
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: "#" * 20_000_001, "20 MB"),
        (lambda: "".join(f'[items.a{n}]\nnote = "{"x" * 350}"\n' for n in range(50_001)), "50,000 entries"),
        (lambda: "a = [" + "[]," * 6_000_000 + "]", "tables and lists"),
    ],
    ids=["bytes", "entries", "lists"],
)
def test_the_limits_hold_under_a_memory_cap(write, make, words):
    file = write(make())
    done = dented(
        "pack", "check", file, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**28,) * 2)
    )
    file.unlink()
    assert (done.returncode, done.stderr) == (1, "")
    assert words in done.stdout
