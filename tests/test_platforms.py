"""What must hold on every system, through the installed command. `scripts/test-windows` runs it under Wine."""

import json
import os
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from dented.content import paths, sessions
from dented.core.platform_calls import IS_WINDOWS, move
from dented.core.store import backups
from dented.tui.cli.demo import open_demo
from dented.tui.settings import Settings
from dented.tui.terminal.app import DentedApp
from tests.support.disks import DOOR, Saved, hp_of, is_write_locked, saved
from tests.support.playing import DENTED, dented

on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="Only Windows has this rule")


def test_pipes_carry_utf_8_whatever_the_locale():
    plain = {**os.environ, "PYTHONIOENCODING": "cp1252", "LC_ALL": "C"}
    script = "add wood-door as Дверь\r\nhit дверь 12\r\n"
    assert (
        "Дверь: 12 - 10 Hardness = 2. 40 → 38"
        in dented("do", "пятница", "--rules", "pf2e", stdin=script, env=plain).stdout
    )
    assert "→ 37" in dented("do", "Пятница", "hit Дверь 11", env=plain).stdout
    assert "→ 37" in dented("log", "пятница", env=plain).stdout


def test_a_name_in_another_case_is_the_same_session_with_the_same_backups():
    path = saved("Friday", DOOR, "hit door 1")
    assert str(sessions.path_of("FRIDAY")) == str(path)
    assert dented("do", "fRiDaY", "hit door 1").returncode == 0
    assert [file.name for file in paths.sessions().iterdir()] == ["Friday.dented"]
    assert backups.existing(paths.backups() / "Friday")


@pytest.mark.parametrize("name", ["con", "NUL", "com1.old", "friday.", "a:b", "what?", "con.dented"])
def test_an_awkward_name_works_or_is_refused(name, tmp_path):
    done = dented("do", name, "--rules", "pf2e", DOOR, cwd=tmp_path)
    if IS_WINDOWS:
        assert "Windows allows no file" in done.stderr and not sessions.saved()
    else:
        assert "Door" in dented("do", name, "show", cwd=tmp_path).stdout


def test_a_pack_can_have_a_devices_name_as_its_id(tmp_path):
    (tmp_path / "p.toml").write_text('[pack]\nid = "con"\nrules = "pf2e"\n[items.cart]\nhp = 9\n')
    assert dented("pack", "add", tmp_path / "p.toml").returncode == 0
    assert (
        "Saved" in dented("do", "f", "--rules", "pf2e", "add con:cart", "save cart as wagon pack=aux").stdout
    )
    assert dented("pack", "remove", "con", "aux").returncode == 0
    assert not list(paths.packs().iterdir())


def test_several_writers_lose_nothing():
    with closing(Saved("friday", DOOR)) as table:
        writers = [
            subprocess.Popen(
                [DENTED, "do", "friday", *["hit door 1"] * 30],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
            for _ in range(3)
        ]
        table.run(*["hit door 1"] * 30)
        assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [(b"", 0)] * 3
    assert hp_of("friday") == 9000 - 120


def test_a_killed_writer_loses_nothing_and_holds_nobody_up():
    path = saved("friday", DOOR)
    program = "import sys; from dented.tui.cli.main import main; main(['do', 'friday', '--json'])"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as writer:
        writer.stdin.write(b"hit door 7\n")
        writer.stdin.flush()
        assert json.loads(writer.stdout.readline())["ok"]
        writer.kill()
    assert not is_write_locked(path)
    assert hp_of("friday") == 8993


def test_an_open_session_is_backed_up_exported_and_restored(tmp_path):
    with closing(Saved("friday", DOOR, "hit door 5")) as table:
        for _ in range(5):
            table.run("hit door 1")
            sessions.back_up(table.path, table.store.revision, now=True)
        newest, *older = backups.existing(sessions.backup_folder(table.path))
        assert dented("export", "friday", tmp_path / "f.toml").returncode == 0
    assert len(older) == 2
    assert (
        dented("restore", newest.path, "one").returncode
        == dented("restore", tmp_path / "f.toml", "two").returncode
        == 0
    )
    assert hp_of("one") == hp_of("two") == 8990


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path):
    (tmp_path / "old").write_text("old")
    (tmp_path / "new").write_text("new")
    reader = (tmp_path / "old").open()
    threading.Timer(0.1, reader.close).start()
    move(tmp_path / "new", tmp_path / "old")
    assert (tmp_path / "old").read_text() == "new"


@on_windows
def test_an_open_session_cannot_be_deleted():
    with closing(Saved("friday", DOOR)) as table:
        with pytest.raises(PermissionError):
            table.path.unlink()
        table.run("hit door 1")
    assert hp_of("friday") == 8999


async def test_the_dashboard_plays_on_the_headless_driver():
    settings = Settings()
    dashboard = open_demo("pf2e", settings)
    app = DentedApp(dashboard, settings)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*"/door", "enter", *"15", "enter")
        await pilot.pause()
        assert "32&#160;→&#160;27" in app.export_screenshot()


@on_windows
def test_the_dashboard_uses_textuals_own_driver():
    settings = Settings()
    assert DentedApp(open_demo("tls", settings), settings).driver_class.__name__ == "WindowsDriver"
