"""Tests saving things and scenes to the user's own pack."""

import errno
import os
from pathlib import Path

import pytest
from msgspec.structs import asdict

from dented.content.install import installer
from dented.content.install.source import read_address
from dented.content.packs import discovery
from dented.content.packs.validator import check_pack
from dented.core.platform_calls import IS_WINDOWS
from dented.core.rules.games import game_ids
from tests.support.playing import Table

EXAMPLES = Path(__file__).parents[3] / "examples"
# Where a thing is, and where its numbers came from: a saved entry has the numbers themselves.
UNSAVED = "id owner scene hidden source material grade form rune unruned rate per amount"
SCENES = {
    "pf2e": [
        "load wheel-room",
        "load mill-loft",
        'add creature as "Zoë \\"the Wall\\" 門" hp=40 ac=20 resist=fire:5 immune=frightened',
        "add buckler x2 material=silver grade=high on zoe",
        "add shield-spell rank=5 on zoe",
        "add full-plate bonus=6 on zoe",
        'add creature as "Hired Help"',
        'add object as "x2" hp=none impervious',
        'add object as "!!" hp=3 bt=none',
        "note on zoe # not a comment",
    ],
    "tls": [
        "load boarding",
        "add creature as Zoë def=6 vit=4 weak=burn",
        "add shield supply=d12 durable bonus=2 on zoe",
        "add shield as Spare supply=d4 fragile stowed on zoe",
        "add heavy-armor bonus=3 durable on zoe",
        "add paper pages=200 target=9 vit=7",
    ],
}
FIRST_RELEASE_FILE = """\
[pack]
id = "my-pf2e"
rules = "pf2e"

# Saved: items.stool
[items.stool]
name = "Chair"
kind = "object"
hardness = 3
hp = 12
bt = 6
# End of items.stool (f6699d1e)
"""


def numbers(table):
    things = table.things
    return [{k: v for k, v in asdict(thing).items() if k not in UNSAVED.split()} for thing in things]


@pytest.fixture
def own(home):
    return home / "packs" / "my-pf2e.toml"


@pytest.mark.parametrize("rules", game_ids())
def test_every_built_in_entry_comes_back_the_same(rules, home):
    for entry in discovery.built_in(rules).entries:
        if entry.section in ("items", "materials"):
            table = Table(rules, f"add {entry.id} as It")
            assert f"To use it: add my-{rules}:{entry.id}\n" in table.run(f"save it as {entry.id}")
            assert numbers(Table(rules, f"add my-{rules}:{entry.id}")) == numbers(table)
            (home / "packs" / f"my-{rules}.toml").unlink()


@pytest.mark.parametrize("rules", game_ids())
def test_a_scene_comes_back_the_same(rules):
    for example in EXAMPLES.iterdir():
        installer.add(read_address(str(example)))
    table = Table(rules, *SCENES[rules])
    assert "To use it: load fight\n" in table.run("save scene as fight")
    installer.remove("tidewater")
    installer.remove("relay-nine")
    assert numbers(Table(rules, "load fight")) == numbers(table)


def test_what_is_saved_is_undamaged_and_can_be_added_at_once(own):
    table = Table("pf2e", "add wood-door", "hit wood 25")
    assert str(own) in table.run("save wood as gate")
    table.run("add gate")
    assert table["Wood Door 2"]["hp"] == 40


def test_saving_again_replaces_and_keeps_all_that_was_written_by_hand(own):
    table = Table("pf2e", "add chair", "add table", "save scene as room")
    text = own.read_text().replace("[encounters.room]", "# Ask about the chair\n[encounters.room]")
    own.write_text(f"# Mine\n{text}\n[items.cart]  # slow\nhp   = 9")
    assert "in place of the earlier one" in table.run(
        "remove table", "set chair hardness=4", "save scene as room"
    )
    table.run("save chair as stool")
    text = own.read_text()
    assert text.startswith("# Mine\n")
    assert "# Ask about the chair\n" in text
    assert "[items.cart]  # slow\nhp   = 9\n" in text
    assert {entry.id for entry in check_pack(own).entries} == {"room", "room-chair", "cart", "stool"}
    assert Table("pf2e", "load room")["Chair"]["hardness"] == 4


@pytest.mark.parametrize("edit", ["hp = 13", "hp = 12  # sturdy"])
def test_an_edited_entry_is_never_overwritten(own, edit):
    table = Table("pf2e", "add chair", "save chair as stool")
    text = own.read_text().replace("hp = 12", edit)
    own.write_text(text)
    assert "edited by hand" in table.refused("save chair as stool")
    assert own.read_text() == text


def test_a_block_from_the_first_release_is_still_replaced(own):
    own.parent.mkdir(parents=True)
    own.write_text(FIRST_RELEASE_FILE)
    assert "in place of the earlier one" in Table("pf2e", "add table").run("save table as stool")


def test_an_entry_deleted_by_hand_can_be_saved_again(own):
    table = Table("pf2e", "add chair", "save chair as stool")
    head, _, rest = own.read_text().partition("[items.stool]")
    own.write_text(head + rest[rest.index("# End of") :])
    table.run("save chair as stool", "set chair hardness=1", "save chair as stool")
    assert Table("pf2e", "add stool")["Chair"]["hardness"] == 1


def test_hand_written_entries_keep_their_ids(write):
    write("[items.room-chair]\nhp = 99", name="home/packs/mine.toml", pack="mine")
    table = Table("pf2e", "add chair", "save scene as room pack=mine")
    assert "another entry called room-chair" in table.refused("save chair as room-chair pack=mine")
    fresh = Table("pf2e", "load room", "add room-chair")
    assert (fresh["Chair"]["hp"], fresh["Room Chair"]["hp"]) == (12, 99)


@pytest.mark.skipif(IS_WINDOWS, reason="Links and modes are POSIX's")
def test_a_file_keeps_its_mark_line_ends_mode_and_link(own, tmp_path):
    real = tmp_path / "real.toml"
    start = b'\xef\xbb\xbf[pack]\r\nid = "my-pf2e"\r\nrules = "pf2e"'
    real.write_bytes(start)
    real.chmod(0o644)
    own.parent.mkdir(parents=True)
    own.symlink_to(real)
    Table("pf2e", "add chair", "save chair as stool", "save chair as stool")
    data = real.read_bytes()
    assert data.startswith(start)
    assert (data.count(b"[items.stool]"), data.count(b"\n")) == (1, data.count(b"\r\n"))
    assert (own.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o644)


def test_a_folder_gets_a_file_of_its_own(write):
    head = write("", name="home/packs/mine/pack.toml", pack="mine")
    text = head.read_text()
    Table("pf2e", "add chair", *["save chair as stool pack=Mine"] * 2, "add stool")
    assert head.read_text() == text
    assert head.with_name("saved.toml").read_text().count("[items.stool]") == 1


def test_a_fetched_pack_is_never_written_to(write):
    installer.add(read_address(str(write("", pack="my-pf2e"))))
    table = Table("pf2e", "add chair")
    assert "an update would replace it" in table.refused("save chair as stool pack=my-pf2e")
    assert "Saved stool in my-pf2e-2." in table.run("save chair as stool")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("save chair as shield", "bare kind"),
        ("save chair as a pack=pf2e", "built in"),
        ("save chair as a pack=../up", "cannot be a pack's id"),
        ("save chair as a pack=stars", "is for tls"),
        ("save chair as a pack=broken", "line 4"),
        ("save chair as a pack=inline", "Nothing was saved"),
    ],
)
def test_a_refusal_writes_nothing(write, home, line, words):
    write("", "tls", "home/packs/stars.toml", "stars")
    write("[items", name="home/packs/broken.toml", pack="broken")
    write('items = {}\n[pack]\nid = "inline"\nrules = "pf2e"', name="home/packs/inline.toml")
    before = {file: file.read_bytes() for file in (home / "packs").iterdir()}
    assert words in Table("pf2e", "add chair").refused(line)
    assert {file: file.read_bytes() for file in (home / "packs").iterdir()} == before


def test_a_full_disk_leaves_the_file_as_it_was(own, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    table = Table("pf2e", "add chair", "save chair as stool")
    text = own.read_text()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in table.refused("save chair as seat")
    assert [file.read_text() for file in own.parent.iterdir()] == [text]


def test_an_old_problem_that_only_moves_does_not_stop_a_save(home):
    table = Table("pf2e", "add object as Box hp=4", "save box as bin")
    file = home / "packs" / "my-pf2e.toml"
    file.write_text(file.read_text() + '[items.bad]\nmaterial = "nope"\n')
    table.run("add object as Tub hp=9 hardness=3 weak=fire:3", "save tub as bin")
    assert [entry.keys["hp"] for entry in check_pack(file).entries if entry.id == "bin"] == [9]
