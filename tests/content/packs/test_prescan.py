"""Tests that an oversized pack is refused before it is parsed."""

import resource
import sys

import pytest

from dented.content.packs import prescan, toml_files
from dented.content.packs.validator import check_pack
from dented.core import limits
from tests.support.playing import dented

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
        (lambda: "#" * 50_000_001, "50 MB"),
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


def test_triple_quotes_in_a_comment_hide_nothing():
    comment = '# Long notes go in """\n'
    assert prescan.has_too_many_brackets([comment + "a = [" + "[]," * prescan.MAX_BRACKETS + "]"])
    headings = "".join(f"[items.a{number}]\n" for number in range(limits.PACK_ENTRIES + 1))
    assert prescan.has_too_many_entries([comment + headings])
