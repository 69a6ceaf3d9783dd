"""Spreadsheets as people save them."""

import datetime
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from dented.content.install.conversion import from_file
from dented.content.install.source import Address
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.progress import no_progress
from tests.support.playing import Table, dented

ROWS = [
    ["name", "kind", "hardness", "hp", "hidden", "note"],
    ["Pórta", "", 10, 1200, True, "Old; barred, and\ndamp"],
    ["Shield", "shield", 5, 20, "", ""],
]
CLEAN = (
    'name,kind,hardness,hp,hidden,note\nPórta,,10,1200,yes,"Old; barred, and\ndamp"\nShield,shield,5,20,,\n'
)


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def rewritten(data, part, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return file.getvalue()


def pack_of(data, name="doors.csv", rules="pf2e"):
    data = data.encode() if isinstance(data, str) else data
    return from_file(name, data, Address("path", name, rules), no_progress).check()


def complaints(data, name="doors.csv", rules="pf2e"):
    try:
        return "\n".join(map(str, pack_of(data, name, rules).problems))
    except Refusal as refusal:
        return str(refusal)


SAME = {
    "mark and CRLF.csv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": "sep=;\n" + CLEAN.replace(", and", "@").replace(",", ";").replace("@", ", and"),
    "tabs.txt": CLEAN.replace(", and", "@").replace(",", "\t").replace("@", ", and"),
    "title and gaps.CSV": "Doors, by name\n,,,\n\n" + CLEAN.replace("Shield,s", ",,,,,\n\nShield,s") + ",,\n",
    "headings.csv": CLEAN.replace("name,kind,hardness,hp", ' Name , TYPE,"Hardness",Hit Points'),
    "repeated headings.csv": CLEAN.replace("Shield,s", "NAME,kind,hardness,hp,hidden,note\nShield,s"),
    "cells.csv": CLEAN.replace("1200,yes", '"1,200",X').replace(",,10", ",—, 10.0").replace("20,,", "20"),
    "total.csv": CLEAN.replace("1200", "1.20E+03") + "Total,,15,1220\n-,-,-\n",
    "plain.xlsx": workbook(ROWS),
    "offset.xlsx": workbook([["Doors"], [], *([None, *row] for row in ROWS)]),
    "three sheets.xlsx": workbook(ROWS[:2], [["Remember the keys"]], [ROWS[0], ROWS[2]]),
    "no suffix": workbook(ROWS),
}


@pytest.mark.parametrize("name", SAME)
def test_gives_the_same_items_as_a_clean_file(name):
    def items(pack):
        return [(entry.id, entry.name, entry.kind, entry.keys, entry.note) for entry in pack.entries]

    pack = pack_of(SAME[name], name)
    assert (pack.problems, len(pack.entries)) == ([], 2)
    assert items(pack) == items(pack_of(CLEAN))


SHEET = "xl/worksheets/sheet1.xml"
BAD = {
    "CSV UTF-8": ("a.csv", CLEAN.encode("cp1252")),
    "not UTF-8": ("a.tsv", CLEAN.encode("utf-16")),
    "row 1, column Price: Unknown column 'Price'. The columns are": ("a.csv", "name,hp,Price\nA,3,9"),
    "column Hit Points: It means the same": ("a.csv", "name,hp,Hit Points\nA,3,3"),
    "row 3, column HP: 'lots' is not a whole number": ("a.csv", "name,HP\n\nA,lots"),
    "row 2, column name: It is empty": ("a.csv", "name,hp\n,4"),
    "No heading is above 'damp'": ("a.csv", "name,hp,note\nA,4,old, damp"),
    "stray quotation mark": ("a.csv", 'name,hp\n"A,4\nB,5'),
    "heading 'name'": ("a.csv", "door,hp\nA,4"),
    "no row under": ("a.csv", "name,hp\n"),
    "empty": ("a.csv", ""),
    "id of an earlier": ("a.csv", "id,name,hp\na,A,1\nA,B,2"),
    "a date": ("a.xlsx", workbook([["name", "hp"], ["A", datetime.date(2020, 1, 4)]])),
    "no saved result": ("a.xlsx", workbook([["name", "hp"], ["A", "=2*4"]])),
    "damaged": ("a.xlsx", workbook(ROWS)[:900]),
    "or is damaged": ("a.xlsx", rewritten(workbook(ROWS), SHEET, lambda xml: xml[:-40])),
    "1,048,576 rows": (
        "a.xlsx",
        rewritten(workbook(ROWS), SHEET, lambda xml: xml.replace(b'r="3"', b'r="9999999999"')),
    ),
    "50,000 rows": ("a.csv", "name,hp\n" + "a,1\n" * 50_001),
    "cells": ("a.csv", "name,hp\n" + "," * 4_000_000),
    "30 MB": ("a.csv", bytes(limits.SHEET_BYTES + 1)),
    "such as .xls": ("a.xls", b"\xd0\xcf\x11\xe0"),
    "Save it as .xlsx": ("a.ods", b"PK\x03\x04"),
    "a PDF": ("a.csv", b"%PDF-1.7"),
}


@pytest.mark.parametrize("words", BAD)
def test_anything_else_names_its_cause(words):
    name, data = BAD[words]
    assert words in complaints(data, name) and "\n" not in complaints(data, name)


def test_the_headings_decide_what_divides_the_cells():
    (door,) = pack_of('Name;HP;Note\nDoor;4;"Has a crest, name, and date"').entries
    assert (door.keys, door.note) == ({"hp": 4}, "Has a crest, name, and date")


def test_a_misspelt_column_is_one_problem():
    assert complaints("name,Hit Ponts\nA,1\nB,2").count("\n") == 0
    assert "Did you mean 'hardness'" in complaints("name,hp,hardnes\nA,1,2")


def test_a_formula_gives_its_saved_result():
    data = workbook([["name", "hp"], ["A", "=2*4"]])
    saved = rewritten(
        data, SHEET, lambda xml: xml.replace(b"<v />", b"<v>8</v>").replace(b"<v></v>", b"<v>8</v>")
    )
    assert pack_of(saved, "a.xlsx").entries[0].keys == {"hp": 8}


def test_a_sheet_is_added_played_updated_and_imported(tmp_path):
    sheet = tmp_path / "Ship Parts.csv"
    sheet.write_text(
        "Name;Material;Inches;Kind;Defense;Vitality;Gear\nHatch;wood;1,5\nBot;;;creature;5;2;shield\n"
    )
    assert "--rules tls" in dented("pack", "add", sheet).stderr
    assert "hatch" in dented("pack", "show", sheet, "--rules", "tls").stdout
    assert dented("pack", "add", sheet, "--rules", "tls").returncode == 0
    table = Table("tls", "add ship-parts:hatch", "add bot", "add wood inches=1.5")
    assert table["Hatch"]["def"] == table["Wood"]["def"] and table["Bot.Shield"]
    sheet.write_text("name,def\nHatch,4\nPipe,2\n")
    said = dented("pack", "update").stdout
    assert "Added:    pipe" in said and "Changed:  hatch" in said and "Removed:  bot" in said
    assert dented("import", sheet, "--rules", "tls", "--out", tmp_path / "p.toml").returncode == 0
    assert "2 items" in dented("pack", "check", tmp_path / "p.toml").stdout


def test_a_namesake_does_not_replace_a_pack_unasked(tmp_path):
    for folder in ("a", "b"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "items.csv").write_text(f"name,hp\n{folder},4")
    assert dented("pack", "add", tmp_path / "a/items.csv", "--rules", "pf2e").returncode == 0
    assert "--id" in dented("pack", "add", tmp_path / "b/items.csv", "--rules", "pf2e").stderr
    assert dented("pack", "add", tmp_path / "b/items.csv", "--rules", "pf2e", "--id", "more").returncode == 0
    assert len(Table("pf2e", "add items:a", "add more:b").things) == 2


HEADINGS = st.sampled_from(
    ["name", "id", "hp", "def", "kind", "item", "gear", "weak", "strikes", "pc", "?1?", ""]
)
CELLS = st.sampled_from(["a", "b", "4", "creature", "wood", "fire 5", '"', "x", "-", "é.="]) | st.text(
    max_size=6
)


@settings(max_examples=150)
@given(
    st.lists(HEADINGS, max_size=5),
    st.lists(st.lists(CELLS, max_size=6), max_size=4),
    st.sampled_from(["pf2e", "tls"]),
)
def test_any_sheet_is_refused_or_gives_items_that_can_be_added(headings, rows, rules):
    text = "\n".join(",".join(row) for row in (["name", *headings], *rows))
    if not complaints(text, rules=rules):
        pack = pack_of(text, rules=rules)
        table = Table(rules)
        table.session.packs = type(table.session.packs)(table.session.game, [pack])
        table.run(*(f'add "doors:{entry.id}"' for entry in pack.entries))
        assert len(table.session.world.roots()) == len(pack.entries) > 0


@settings(max_examples=100)
@given(
    st.sampled_from([SHEET, "xl/workbook.xml", "xl/styles.xml", "[Content_Types].xml"]),
    st.integers(0, 900),
    st.binary(max_size=3),
)
def test_a_damaged_workbook_is_refused_or_read(part, position, noise):
    data = rewritten(SAME["plain.xlsx"], part, lambda xml: xml[:position] + noise + xml[position + 1 :])
    assert complaints(data, "a.xlsx") or pack_of(data, "a.xlsx").entries
