"""One open session file. Any number of these, in any number of processes, can share it."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from dented.core.changes import record_type
from dented.core.errors import Refusal, StorageTrouble, Unreadable
from dented.core.history import Action
from dented.core.model import Record, Thing
from dented.core.rules import game_ids, load_game
from dented.core.store import files, log, schema
from dented.core.store.files import trouble
from dented.core.world import World

Records = Iterable[tuple[str, Record | None]]
_PATIENCE = 10.0


def _fill(db: sqlite3.Connection, rules: str, world: World[Any], actions: Sequence[Action]) -> None:
    db.executescript(f"BEGIN; {schema.TABLES}")
    db.execute("INSERT INTO session VALUES (?, 0, 1)", (rules,))
    _write(db, world.written(), max(1, len(actions)), world.next_id)
    log.insert(db, actions)
    db.execute("COMMIT")


def _write(db: sqlite3.Connection, records: Records, revision: int, next_id: int) -> None:
    rows = (
        (key, None if record is None else msgspec.json.encode(record), revision) for key, record in records
    )
    db.executemany("INSERT OR REPLACE INTO state VALUES (?, ?, ?)", rows)
    db.execute("UPDATE session SET revision = ?, next_id = ?", (revision, next_id))


def create(path: Path, rules: str, world: World[Any] | None = None, actions: Sequence[Action] = ()) -> None:
    """Raises `files.Exists` rather than overwrite."""
    with trouble(path, "The session cannot be made"):
        if Path(f"{path}-wal").exists() and not path.exists():
            raise Refusal(f"{path}-wal is left from an earlier session of that name. Move it away first.")
        with files.new_database(path) as db:
            _fill(db, rules, world or World(), actions)


class Store:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db = db
        self._identity: tuple[int, int] | None = None
        self.path = path
        self.log = log.Log(db, path)
        self.revision = 0  # what `world` has caught up to
        self.world: World[Any] = World()
        rules = db.execute("SELECT rules FROM session").fetchone()
        if not rules:
            raise files.damaged(path, "it names no game")
        if rules[0] not in game_ids():
            raise Unreadable(
                f"{path} plays a game that this Dented lacks. It was left untouched. Upgrade Dented."
            )
        self.game = load_game(rules[0])

    @classmethod
    def open(cls, path: Path, *, writable: bool = True, load: bool = True) -> "Store":
        with trouble(path, "The session cannot be opened"):
            db = files.open_checked(path)
            try:
                store = cls(db, path)
                if load:
                    store.catch_up()
            except BaseException:
                db.close()
                raise
            if writable:
                store._reconnect()
            return store

    @classmethod
    def in_memory(cls, rules: str) -> "Store":
        db = sqlite3.connect(":memory:", isolation_level=None)
        _fill(db, rules, World(), ())
        store = cls(db, Path("demo"))
        store.catch_up()
        return store

    @property
    def on_disk(self) -> bool:
        return self._identity is not None

    def _reconnect(self) -> None:
        with closing(self._db):
            self._db = files.connect(self.path, "rw")
            self._db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; SELECT 1 FROM session")
        self.log = log.Log(self._db, self.path)
        self._identity = self._file_identity()

    def _file_identity(self) -> tuple[int, int]:
        status = os.stat(self.path)
        return status.st_dev, status.st_ino

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Every read inside sees the same moment."""
        with trouble(self.path, "The session cannot be read"):
            if self._db.in_transaction:
                yield
                return
            self._db.execute("BEGIN")
            try:
                yield
            finally:
                self._db.rollback()

    def catch_up(self) -> bool:
        """Bring `world` up to date with what others have written, and say if there was anything."""
        with self.reading():
            revision, next_id = self._db.execute("SELECT revision, next_id FROM session").fetchone()
            if revision == self.revision:
                return False
            query = "SELECT key, value FROM state" + " WHERE revision > ?" * bool(self.revision)
            rows = self._db.execute(query, (self.revision,) * bool(self.revision))
            thing_type, decode = self.game.thing_type, msgspec.json.decode
            records = [
                (key, value and decode(value, type=record_type(key, thing_type))) for key, value in rows
            ]
        self._take(records, revision)
        self.world.next_id = next_id
        return True

    def _take(self, records: Records, revision: int) -> None:
        for key, record in records:
            if isinstance(record, Thing):
                self.world.put(record)
            else:
                self.world.write(key, record)
        self.revision = revision

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the one writer's place, with `world` up to date. Only `commit` keeps anything."""
        with trouble(self.path, "Not saved, so not done"):
            self._begin()
            try:
                self.catch_up()
                yield
            finally:
                with suppress(sqlite3.Error):
                    self._db.rollback()

    def _begin(self) -> None:
        if self._identity and (not self.path.exists() or self._file_identity() != self._identity):
            raise StorageTrouble(
                f"Not saved, so not done: {self.path} was moved or replaced. Put it back, or restart."
            )
        # SQLite's own waiting backs off to 100 ms, which would let a busy script starve a dashboard.
        self._db.execute("PRAGMA busy_timeout = 0")
        deadline = time.monotonic() + _PATIENCE
        try:
            while True:
                try:
                    self._db.execute("BEGIN IMMEDIATE")
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.0005)
        finally:
            self._db.execute("PRAGMA busy_timeout = 5000")

    def commit(self, draft: World[Any]) -> None:
        """Only once the disk has it does `world` change."""
        records = list(draft.written())
        _write(self._db, records, self.revision + 1, draft.next_id)
        self._db.execute("COMMIT")
        self._take(records, self.revision + 1)

    def recover(self) -> None:
        """A file that was read-only when opened stays so until it is opened again."""
        if self._identity:
            with suppress(OSError, sqlite3.Error):
                if self._file_identity() == self._identity and os.access(self.path, os.W_OK):
                    self._reconnect()
