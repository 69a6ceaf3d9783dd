"""One open session file. Any number of these, in any number of processes, can share it."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from dented.core import atomic_files
from dented.core.atomic_files import trouble
from dented.core.errors import StorageTrouble, Unreadable
from dented.core.rules import game_ids, load_game
from dented.core.state.actions import Action
from dented.core.state.changes import record_type
from dented.core.state.records import Record, Thing
from dented.core.state.world import World
from dented.core.store import log, schema
from dented.core.store.connection import Connection

Records = Iterable[tuple[str, Record | None]]
_THING_KEYS = "key > 'thing ' AND key < 'thing!'"
_NOT_SAVED = "Not saved, so not done"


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
    """Raises `atomic_files.Exists` rather than overwrite."""
    with trouble(path, "The session cannot be made"), atomic_files.new_database(path) as db:
        _fill(db, rules, world or World(), actions)


class Store:
    def __init__(self, source: Connection | sqlite3.Connection, path: Path) -> None:
        self._source = source
        self._obstacle: StorageTrouble | None = None  # why the last try at writing could not start
        self.path = path
        self.revision = 0  # what `world` has caught up to
        self.world: World[Any] = World()
        rules = self._db.execute("SELECT rules FROM session").fetchone()
        if not rules:
            raise atomic_files.damaged(path, "it names no game")
        if rules[0] not in game_ids():
            raise Unreadable(
                f"{path} plays a game that this Dented lacks. It was left untouched. Upgrade Dented."
            )
        self.game = load_game(rules[0])

    @classmethod
    def open(cls, path: Path, *, writable: bool = True, load: bool = True) -> "Store":
        """A full or read-only disk does not stop this. It stops each `commit`, for as long as it lasts."""
        with trouble(path, "The session cannot be opened"):
            link = Connection(path)
            try:
                store = cls(link, path)
                if load:
                    store.catch_up()
                if writable:
                    store._allow_writing()
            except BaseException:
                link.close()
                raise
            return store

    @classmethod
    def in_memory(cls, rules: str) -> "Store":
        db = sqlite3.connect(":memory:", isolation_level=None)
        _fill(db, rules, World(), ())
        store = cls(db, Path("demo"))
        store.catch_up()
        return store

    @property
    def _db(self) -> sqlite3.Connection:
        return self._source.db if isinstance(self._source, Connection) else self._source

    @property
    def log(self) -> log.Log:
        return log.Log(self._db, self.path)

    @property
    def on_disk(self) -> bool:
        return isinstance(self._source, Connection)

    @property
    def can_save(self) -> bool:
        return self._obstacle is None

    def _allow_writing(self) -> None:
        self._obstacle = None
        if isinstance(self._source, Connection):
            try:
                with trouble(self.path, _NOT_SAVED):
                    self._source.allow_writing()
            except Unreadable:
                raise
            except StorageTrouble as obstacle:
                self._obstacle = obstacle

    def checkpoint(self) -> bool:
        """Make the session file whole by itself. False if another program or the disk is in the way."""
        return not isinstance(self._source, Connection) or self._source.checkpoint()

    def close(self) -> None:
        self._source.close()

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
            if isinstance(self._source, Connection):
                self._source.follow()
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
            if self.revision:
                records = self._records("revision > ?", self.revision)
            else:
                records = self._records(f"NOT ({_THING_KEYS})")
                self.world.load(self._things())
        self._take(records, revision)
        self.world.next_id = next_id
        return True

    def _records(self, where: str, *values: int) -> Records:
        thing_type, decode = self.game.thing_type, msgspec.json.decode
        rows = self._db.execute(f"SELECT key, value FROM state WHERE {where}", values)
        return [(key, value and decode(value, type=record_type(key, thing_type))) for key, value in rows]

    def _things(self) -> list[Thing]:
        rows = self._db.execute(
            f"SELECT CAST(value AS BLOB) FROM state WHERE {_THING_KEYS} AND value NOT NULL"
        )
        return msgspec.json.Decoder(self.game.thing_type).decode_lines(b"\n".join(value for (value,) in rows))

    def _take(self, records: Records, revision: int) -> None:
        for key, record in records:
            self.world.write(key, record)
        self.revision = revision

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the one writer's place, with `world` up to date. Only `commit` keeps anything."""
        self._allow_writing()
        with trouble(self.path, _NOT_SAVED):
            if isinstance(self._source, Connection) and self.can_save:
                self._source.begin()
            else:  # a command that only asks something can still be answered
                self._db.execute("BEGIN")
            try:
                self.catch_up()
                yield
            finally:
                with suppress(sqlite3.Error):
                    self._db.rollback()

    def commit(self, draft: World[Any]) -> None:
        """Only once the disk has it does `world` change."""
        if self._obstacle:
            raise self._obstacle
        records = list(draft.written())
        _write(self._db, records, self.revision + 1, draft.next_id)
        self._db.execute("COMMIT")
        self._take(records, self.revision + 1)
