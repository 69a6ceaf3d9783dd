"""Runs the migrations that take a database from its format to `schema.FORMAT`.

A migration is a function `(db: sqlite3.Connection) -> None` that takes one format to the next. It must:

- leave the transaction and `user_version` to the runner. `executescript` commits, so it is refused;
- give the same result each time, since readers run it on copies in memory and later move to the file;
- keep `session.rules`, `session.revision` and `log.action`, which are read without migrating, each record's
  revision, and any table that it does not know.
"""

import sqlite3
from collections.abc import Callable
from importlib import import_module

from dented.core.store import schema

Migration = Callable[[sqlite3.Connection], None]

# From a format to the migration out of it, as "module:function". Each is imported only when it is needed.
MIGRATIONS = {1: "dented.core.store.migrations.to_format_2:migrate"}


def upgrade(db: sqlite3.Connection) -> None:
    """Migrate a database in one transaction: the caller's if one is open, or else its own.

    A database of the present format, or a later one, is left as it is.
    """
    if db.in_transaction:
        _run_migrations(db)
        return
    db.execute("BEGIN IMMEDIATE")
    with db:  # commits, or rolls back after an error
        _run_migrations(db)


def _run_migrations(db: sqlite3.Connection) -> None:
    found = db.execute("PRAGMA user_version").fetchone()[0]
    for number in range(found, schema.FORMAT):
        migrate = _load(number)
        db.set_authorizer(_forbid_transactions)
        try:
            migrate(db)
        finally:
            db.set_authorizer(None)
        db.execute(f"PRAGMA user_version = {number + 1}")


def _load(number: int) -> Migration:
    module, _, function = MIGRATIONS[number].partition(":")
    migration: Migration = getattr(import_module(module), function)
    return migration


def _forbid_transactions(action: int, *_: str | None) -> int:
    if action == sqlite3.SQLITE_TRANSACTION:
        return sqlite3.SQLITE_DENY
    return sqlite3.SQLITE_OK
