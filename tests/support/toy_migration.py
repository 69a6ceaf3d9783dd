"""Two made-up formats beyond the real one. As a program, it is a Dented of the second."""

import os
import signal
import sqlite3
import sys

from dented.core.store import schema
from dented.core.store.migrations import runner

REAL_FORMAT = schema.FORMAT
FORMAT = REAL_FORMAT + 2
MIGRATIONS = {
    **runner.MIGRATIONS,
    REAL_FORMAT: "tests.support.toy_migration:door_to_gate",
    REAL_FORMAT + 1: "tests.support.toy_migration:count_runs",
}


def door_to_gate(db):
    db.execute("UPDATE state SET value = CAST(replace(CAST(value AS TEXT), 'Door', 'Gate') AS BLOB)")


def count_runs(db):
    """Also leaves many free pages, and more than SQLite's cache holds, so that some reach the WAL early."""
    db.execute("CREATE TABLE IF NOT EXISTS runs (run)")
    db.execute("INSERT INTO runs VALUES (1)")
    db.execute("CREATE TABLE scaffold AS SELECT randomblob(3000000)")
    db.execute("DROP TABLE scaffold")


def _die_at(prefix):
    """Kill this process as the writable connection starts such a statement."""

    def trace(statement):
        if statement.startswith(prefix):
            os.kill(os.getpid(), signal.SIGKILL)

    def connect(database, connect=sqlite3.connect, **options):
        db = connect(database, **options)
        if database.endswith(".dented?mode=rw"):
            db.set_trace_callback(trace)
        return db

    sqlite3.connect = connect


if __name__ == "__main__":
    from dented.tui.cli.main import main

    schema.FORMAT = FORMAT
    runner.MIGRATIONS = MIGRATIONS
    if statement := os.environ.get("DIE_AT"):
        _die_at(statement)
    sys.exit(main())
