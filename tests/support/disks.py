"""Sessions on disk, and ways to make the disk misbehave."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache

import pytest

from dented.content import sessions
from dented.content.catalogue.library import Library
from dented.core.session import Session
from dented.core.store import integrity_stamp, sqlite_files
from dented.core.store.store import Store
from dented.core.store.write_lock import WriteLock
from tests.support.playing import DENTED, Table

DOOR = "add object as Door hardness=0 hp=9000"


class Saved(Table):
    """A named session, open in this process as any other writer would have it."""

    def __init__(self, name, *lines, rules="pf2e"):
        super().__init__(rules)
        self.session.store.close()
        self.path = sessions.path_of(str(name))
        self.store = sessions.start_or_open(self.path, rules)
        self.session = Session(self.store, Library(self.store.game))
        self.run(*lines)

    def close(self):
        self.store.close()


def saved(name, *lines, rules="pf2e"):
    """Play some lines in a session, close it, and give its path."""
    with closing(Saved(name, *lines, rules=rules)) as table:
        return table.path


def state_of(name, rules="pf2e"):
    with closing(Saved(name, rules=rules)) as table:
        return table.state


def hp_of(name, thing="Door"):
    return next(found["hp"] for found in state_of(name)["things"] if found["name"] == thing)


def log_of(name):
    with Store.open(sessions.path_of(str(name)), writable=False) as store:
        return [(line.text, line.mark) for line in store.log.transcript()]


def delete_all(path):
    for file in (path, *sqlite_files.sidecars(path)):
        file.unlink(missing_ok=True)


def is_write_locked(path):
    with closing(WriteLock(sqlite_files.wal_path(path))) as lock:
        return not lock.acquire(0)


def replies(output):
    return [json.loads(line) for line in output.splitlines()]


def limit_files(process, size=-1):
    """To a process, a limit on the size of its files is a full disk. -1 is no limit."""
    resource = pytest.importorskip("resource")
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@cache
def _works(*command):
    return bool(shutil.which(command[0])) and not subprocess.run(command, capture_output=True).returncode


def _through(*wrapper, reason):
    if not _works(*wrapper, "true"):
        pytest.skip(reason)
    return (*wrapper, DENTED)


def with_no_room():
    return _through("prlimit", "--fsize=0:unlimited", reason="prlimit is needed to stand in for a full disk")


def bound_by_permissions():
    """The command, without root's power to ignore a read-only file."""
    if os.geteuid():
        return (DENTED,)
    drop = ("--bounding-set=-dac_override", "--inh-caps=-dac_override")
    return _through("setpriv", *drop, reason="root ignores permissions, and setpriv cannot stop that here")


def on_a_small_disk(folder):
    """The command with a 1 MB file system at `folder`, which others reach through /proc/PID/root."""
    folder.mkdir(parents=True)
    script = 'mount -t tmpfs -o size=1m none "$0" && exec "$@"'
    return _through("unshare", "-rm", "sh", "-c", script, str(folder), reason="mounting is not allowed here")


def grown(name):
    """Save a session too large to be checked in full at every opening, and give its path."""
    path = saved(name, DOOR, *["add object x1000 as Crate hardness=1 hp=9"] * 10, "hit door 1")
    assert path.stat().st_size > integrity_stamp.SMALL
    sessions.open_store(path).close()
    return path


def vacuumed(source, path):
    """Copy a session with VACUUM INTO, which leaves the copy out of WAL mode."""
    with closing(sqlite3.connect(source)) as db:
        db.execute("VACUUM INTO ?", (str(path),))
    return path


_DIE_WHILE_WRITING = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE state SET value = zeroblob(200000)")
os.kill(os.getpid(), 9)
"""


def leave_hot_journal(path):
    """Kill a program that has overwritten part of a file which is not in WAL mode."""
    before = path.read_bytes()
    subprocess.run([sys.executable, "-c", _DIE_WHILE_WRITING, path])
    assert sqlite_files.journal_path(path).exists() and path.read_bytes() != before


def run_sql(path, script):
    """Change a session as another program would."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(script)
