"""Tests adding, updating and removing packs, with crashes and full disks."""

import errno
import itertools
import os
from pathlib import Path

import pytest

from dented.content.install import installer
from dented.content.install.source import read_address
from dented.content.packs import discovery
from dented.core.errors import Refusal
from tests.support.playing import Table


def add(path):
    return installer.add(read_address(str(path)))


def update():
    return installer.update(installer.find("test", discovery.installed()))


def cart(hp):
    return f"[items.cart]\nhp = {hp}\n"


def cart_hp():
    return Table("pf2e", "add cart")["Cart"]["hp"]


def files(home):
    return {file: file.read_bytes() for file in (home / "packs").rglob("*") if file.is_file()}


def test_add_update_and_remove(write, home):
    assert not add(write(cart(9))).replaced
    assert update().is_unchanged
    write(cart(7))
    assert cart_hp() == 9
    assert not update().backup
    assert cart_hp() == 7
    assert not installer.remove("TEST").backup
    assert not list((home / "packs").iterdir())


def test_a_folder_brings_its_tables_and_notices_alone(write, tmp_path):
    write("", name="p/pack.toml")
    for name in ("more/things.toml", "LICENSE", "run.py", ".hidden/x.toml"):
        write(cart(9), name=f"p/{name}", pack="")
    (tmp_path / "p" / "README.md").symlink_to(write("secret", name="secret"))
    path = Path(add(tmp_path / "p").pack.path)
    assert {file.name for file in path.rglob("*")} == {
        ".origin.json",
        "LICENSE",
        "more",
        "pack.toml",
        "things.toml",
    }
    (tmp_path / "p" / "more" / "things.toml").unlink()
    assert not update().pack.entries
    assert not (path / "more").exists()


@pytest.mark.parametrize("target", ["outside/things.toml", "outside"])
def test_links_are_refused(write, tmp_path, home, target):
    write("", name="p/pack.toml")
    write(cart(9), name="outside/things.toml", pack="")
    (tmp_path / "p" / Path(target).name).symlink_to(tmp_path / target)
    with pytest.raises(Refusal, match="It is a link"):
        add(tmp_path / "p")
    assert not files(home)


@pytest.mark.parametrize("pack", ["../up", "/tmp/x", "..", ".partial", "a/b", "tls", "-x"])
def test_an_id_cannot_lead_anywhere_else(write, home, pack):
    with pytest.raises(Refusal, match=r"\[pack\] id"):
        add(write("", pack=pack))
    assert not (home / "packs").exists()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda write: write("[items"), "not valid TOML"),
        (lambda write: write('[items.cart]\nmaterial = "wod"'), "Unknown material"),
        (lambda write: write(cart(7), pack="other"), "now has the id 'other'"),
        (lambda write: write("").unlink(), "no longer there"),
    ],
)
def test_a_failed_update_changes_nothing(write, home, spoil, words):
    add(write(cart(9)))
    before = files(home)
    spoil(write)
    with pytest.raises(Refusal, match=words):
        update()
    assert files(home) == before


def test_a_forged_origin_is_held_to_the_same_rules(write):
    source = write(cart(9))
    record = Path(add(source).pack.path) / ".origin.json"
    record.write_text(record.read_text().replace(str(source), "ext::true").replace('"path"', '"git"'))
    with pytest.raises(Refusal, match="cannot be fetched with ext::"):
        update()


def interrupt(monkeypatch, step, act):
    """Make the given one of all the changes to the disk go wrong."""
    steps = itertools.count()

    def wrap(real):
        return lambda *args, **options: act() if next(steps) == step else real(*args, **options)

    for name in ("mkdir", "rename", "fsync", "unlink", "rmdir"):
        monkeypatch.setattr(os, name, wrap(getattr(os, name)))


def test_a_kill_at_any_step_leaves_the_old_pack_or_the_new(write, home, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    seen = []
    for step in itertools.count():
        add(write(cart(9)))
        assert [path.name for path in (home / "packs").iterdir()] == ["test"]
        write(cart(7))
        child = os.fork()
        if child == 0:
            try:
                interrupt(monkeypatch, step, lambda: os._exit(9))
                update()
            finally:
                os._exit(0)
        was_killed = os.waitpid(child, 0)[1]
        seen.append(cart_hp())
        if not was_killed:
            break
    assert (seen[0], seen[-1], set(seen)) == (9, 7, {9, 7})


def test_a_full_disk_at_any_step_is_a_whole_update_or_none(write, home, monkeypatch, tmp_path):
    def full():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    outcomes = set()
    for step in range(30):
        add(write(cart(9)))
        before = files(home)
        write(cart(7))
        try:
            with monkeypatch.context() as patch:
                interrupt(patch, step, full)
                update()
        except Refusal as refusal:
            assert "No space left" in str(refusal)
            assert files(home) == before
            outcomes.add(9)
        else:
            outcomes.add(cart_hp())
            assert cart_hp() == 7
    assert outcomes == {7, 9}


def test_your_own_pack_is_not_replaced_and_is_kept_when_removed(write):
    own = write("# mine\n" + cart(9), name="home/packs/mine.toml")
    text = own.read_text()
    with pytest.raises(Refusal, match="Your own pack"):
        add(write(cart(7)))
    with pytest.raises(Refusal, match="already"):
        add(own)
    with pytest.raises(Refusal, match="nowhere to update it from"):
        update()
    assert installer.remove("test").backup.read_text() == text
    assert not own.exists()


def test_a_folder_of_your_own_that_has_the_name_is_left_alone(write):
    own = write("", name="home/packs/test/pack.toml", pack="mine")
    add(write(cart(9)))
    assert own.exists()
    assert [pack.id for pack in discovery.installed()] == ["mine", "test"]


@pytest.mark.parametrize("act", [update, lambda: installer.remove("test")])
@pytest.mark.parametrize("name", ["test.toml", "notes.txt"])
def test_edits_to_an_installed_pack_are_kept(write, act, name):
    (Path(add(write(cart(9))).pack.path) / name).write_text("[my edit")
    assert (act().backup / name).read_text() == "[my edit"


def test_a_pack_whose_origin_is_gone_is_kept_when_removed(write):
    file = write(cart(9))
    add(file)
    file.unlink()
    assert cart(9) in (installer.remove("test").backup / "test.toml").read_text()


def test_removing_a_link_leaves_what_it_leads_to(write, home):
    head = write("", name="work/pack.toml")
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "link").symlink_to(head.parent)
    installer.remove("test")
    assert head.exists()
    assert not discovery.installed()
