"""New files are private, and appear whole or not at all."""

import errno
import fcntl
import os
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from dented.content import sessions
from dented.core import atomic_files
from dented.core.store import store
from tests.support.disks import DOOR, Saved, hp_of, log_of, saved
from tests.support.playing import DENTED


@pytest.mark.parametrize("umask", [0o000, 0o022, 0o277])
def test_sessions_and_backups_are_private_under_any_umask(home, umask):
    usual = os.umask(umask)
    try:
        table = Saved("friday", DOOR)
        sessions.back_up(table.path, 2)
    finally:
        os.umask(usual)
    with closing(table):
        made = [*(home / "sessions").iterdir(), *(home / "backups").glob("*/*")]
        assert len(made) == 4
        assert {stat.S_IMODE(path.stat().st_mode) for path in made} == {0o600}
        assert {stat.S_IMODE(path.parent.stat().st_mode) for path in made} == {0o700}


def test_four_scripts_can_start_one_session_at_once():
    commands = [[DENTED, "do", "new", "--rules", "tls", f"note {n}"] for n in range(4)]
    scripts = [subprocess.Popen(c, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) for c in commands]
    assert [(script.communicate()[1], script.returncode) for script in scripts] == [(b"", 0)] * 4
    assert sorted(text for text, _ in log_of("new")) == [f"Note: {n}" for n in range(4)]


def test_without_hard_links_exactly_one_creator_wins(tmp_path, monkeypatch):
    def no_links(*_):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    def create(_):
        with suppress(atomic_files.Exists):
            store.create(tmp_path / "stick/friday.dented", "pf2e")
            return True

    monkeypatch.setattr(os, "link", no_links)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(create, range(8))).count(True) == 1
    assert os.listdir(tmp_path / "stick") == ["friday.dented"]
    assert hp_of(saved(tmp_path / "stick/friday.dented", DOOR)) == 9000


def test_a_backup_and_its_folder_get_a_full_sync_where_the_system_has_one(monkeypatch):
    path = saved("friday", DOOR)
    calls = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(
        fcntl, "fcntl", lambda descriptor, call: calls.append((os.fstat(descriptor).st_ino, call))
    )
    sessions.back_up(path, 2)
    (backup,) = sessions.backup_folder(path).iterdir()
    assert calls == [(backup.stat().st_ino, 51), (backup.parent.stat().st_ino, 51)]


def test_a_file_system_that_refuses_a_full_sync_gets_a_plain_one(tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOTSUP, os.strerror(errno.ENOTSUP))

    synced = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", unsupported)
    monkeypatch.setattr(os, "fsync", synced.append)
    with atomic_files.new_file(tmp_path / "notes") as partial:
        partial.write_text("crisps")
    assert len(synced) == 2
