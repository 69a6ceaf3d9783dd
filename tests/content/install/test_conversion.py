"""Zips, folders and Foundry's shapes, as sources of packs."""

import io
import json
import stat
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dented.content.install import installer
from dented.content.install.conversion import from_file
from dented.content.install.source import Address, read_address
from dented.content.packs import discovery
from dented.core.errors import Refusal
from dented.core.progress import no_progress
from tests.content.importers.shapes import npc
from tests.support.playing import Table, dented

PACK = '[pack]\nid = "far"\nrules = "pf2e"\n[items.cart]\nhp = 9\n'
MORE = "[items.sled]\nhp = 4\n"
MUDLING = npc("Mudling", ["ooze"], hp=11) | {"_id": "a"}
REEDLING = npc("Reedling", ["plant"], hp=22) | {"_id": "b"}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def lines(*documents):
    return "".join(json.dumps(document) + "\n" for document in documents)


@pytest.fixture
def add(tmp_path):
    def add(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return installer.add(read_address(str(tmp_path / name)))

    return add


@pytest.mark.parametrize(
    "files",
    [
        {"pack.toml": PACK, "more/sled.toml": MORE},
        {"far-main/pack.toml": PACK, "far-main/sled.toml": MORE, "__MACOSX/far-main/._pack.toml": "\0"},
        {"far\\pack.toml": PACK, "far\\sled.toml": MORE},
        {"far.toml": PACK, "sled.toml": MORE, "pyproject.toml": '[project]\nname = "x"\n[tool.ruff]\n'},
        {"Cargo.toml": "[package]\n", "dented/pack.toml": PACK + MORE, "package.json": "{}"},
        {"pack.toml": PACK, "sled.toml": '"items".sled.hp = 4'},
        {"pack.toml": PACK, "sled.toml": "\ufeffitems\t=\t{ sled = { hp = 4 } }"},
        {"pack.toml": PACK, "sled.toml": "# Sleds\r[items.sled]\rhp = 4\r"},
        {"pack.toml": PACK, "sled.toml": "\n" * 300_000 + MORE},
        {"far.toml": PACK, "sled.toml": "# pack.toml once had these.\n" + MORE},
        {"pack.toml": PACK + MORE, "Cargo.toml": '[dependencies]\ntabled = { version = "1" }'},
        {"far.toml": PACK + MORE, "packs/monsters.json": "[]"},
    ],
)
def test_a_zip_of_a_pack(add, files):
    assert [entry.id for entry in add("far.zip", zipped(files)).pack.entries] == ["cart", "sled"]
    assert installer.update(discovery.installed()[0]).is_unchanged


FOUNDRY = {
    "list.json": json.dumps([MUDLING, REEDLING], indent=1),
    "lines.db": lines(
        MUDLING | {"name": "Old"},
        REEDLING | {"_id": "c", "name": "Gone"},
        MUDLING,
        REEDLING,
        {"_id": "c", "$$deleted": True},
    ),
    "adventure.json": json.dumps({"name": "Fen", "actors": [MUDLING, REEDLING], "items": [], "scenes": []}),
    "adventures.db": lines({"_id": "1", "actors": [MUDLING]}, {"_id": "2", "actors": [REEDLING]}),
    "module.zip": zipped(
        {"m/module.json": "{}", "m/packs/a.db": lines(MUDLING), "m/packs/b.json": json.dumps([REEDLING])}
    ),
}


@pytest.mark.parametrize("name", FOUNDRY)
def test_foundrys_shapes(add, name, tmp_path):
    pack = add(name, FOUNDRY[name]).pack
    assert (pack.id, [entry.id for entry in pack.entries]) == (
        name.partition(".")[0],
        ["mudling", "reedling"],
    )
    assert Table("pf2e", "add reedling")["Reedling"]["hp"] == 22
    assert "Imported 2 entries" in dented("import", tmp_path / name, "--out", tmp_path / "out.toml").stdout


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


BAD = {
    "LevelDB": ("m.zip", zipped({"module.json": "{}", "packs/a/CURRENT": "", "packs/a/000005.ldb": "x"})),
    "a PDF": ("book.pdf", b"%PDF-1.4"),
    ".tar.gz": ("far.tgz", b"\x1f\x8b\x08"),
    "outside its folder": ("a.zip", zipped({"pack.toml": PACK, "../x.toml": MORE})),
    "would lie outside": ("a.zip", zipped({"pack.toml": PACK, "C:\\x.toml": MORE})),
    "It is a link": ("a.zip", zipped({"pack.toml": PACK, link("x.toml"): "/etc/passwd"})),
    "several packs": ("a.zip", zipped({"a/pack.toml": PACK, "b/pack.toml": PACK})),
    "clashes with": ("a.zip", zipped({"pack.toml": PACK, "a.toml": MORE, "a.toml/b.toml": MORE})),
    "Did you mean 'items'": ("a.zip", zipped({"pack.toml": PACK, "x.toml": "[itmes.a]\nhp = 1"})),
    "holds 'map.png', but": ("a.zip", zipped({"map.png": ""})),
    "cut short": ("a.zip", zipped({"pack.toml": PACK})[:-9]),
    "line 2": ("a.db", lines(MUDLING) + '{"name": '),
    "line 5: It has a number that is too long": ("a.toml", PACK.replace("9", "0x" + "f" * 5_000)),
}


@pytest.mark.parametrize("words", BAD)
def test_what_cannot_be_used_is_named(add, words):
    with pytest.raises(Refusal) as caught:
        add(*BAD[words])
    assert words in str(caught.value) and not discovery.installed()


def test_show_previews_an_example_and_a_path_wins_over_its_name(tmp_path):
    assert "not installed" in dented("pack", "show", "tidewater").stdout and not discovery.installed()
    (tmp_path / "tidewater").mkdir()
    (tmp_path / "tidewater" / "pack.toml").write_text(PACK)
    assert "Added far" in dented("pack", "add", "tidewater", cwd=tmp_path).stdout


NAMES = st.lists(
    st.sampled_from(["a", "A", "..", ".", "", "pack.toml", "x.toml", "x.json", "x.csv", "c:", "con"]),
    min_size=1,
    max_size=3,
)
CONTENTS = st.sampled_from([PACK, MORE, lines(MUDLING), "name,hp\na,1", ""]) | st.binary(max_size=9)


@settings(max_examples=150)
@given(
    st.dictionaries(NAMES.map("/".join).filter(bool), CONTENTS, max_size=4),
    st.integers(0, 2_000),
    st.binary(max_size=2),
)
def test_any_zip_is_refused_or_stays_in_its_folder(files, position, noise):
    data = zipped(files)
    data = data[:position] + noise + data[position + len(noise) :]
    with suppress(Refusal):
        bundle = from_file("a.zip", data, Address("path", "a.zip", "pf2e"), no_progress)
        assert bundle.files
        assert not any(part in ("", ".", "..") for name in bundle.files for part in name.split("/"))
        pack = bundle.check()
        assert pack.problems or pack.id
