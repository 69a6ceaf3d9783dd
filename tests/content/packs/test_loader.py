"""Tests loading files in the many ways that people save them."""

import unicodedata

import pytest

from dented.content.packs.validator import check_pack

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
        (CLEAN.replace("1.5", '"1,5"').encode(), 14, "such as 2, 1.5"),
        (CLEAN.replace("def = 8", "def = 8\nDEF = 9").encode(), 21, "given twice"),
        (f"```toml\n{CLEAN}```".encode(), 1, "backticks"),
        (CLEAN.replace("def = 8", "def = 8\ndef = 9").encode(), 21, "Keep one"),
        (b"", 0, "[pack]"),
        (b"a = " + b"[" * 5_000, 0, "nested too deeply"),
        (b"a." * 5_000 + b"a = 1", 1, "too many dots"),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else None,
)
def test_anything_else_names_its_cause(tmp_path, data, line, words):
    problem, *others = checked(tmp_path, data).problems
    assert len(others) == data.startswith((b"```", b"a.a"))  # the closing fence; no [pack]
    assert words in problem.message
    assert line in (None, problem.line)
