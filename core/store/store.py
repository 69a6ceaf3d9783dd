"""One open session file. Any number of these, in any number of processes, can share it."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from dented.core.errors import StorageTrouble, Unreadable
from dented.core.history.changes import record_type
from dented.core.rules.games import game_ids, load_game
from dented.core.rules.interface import Game
from dented.core.state.packed import Listed, packed_if_scenery
from dented.core.state.records import Record, Thing
from dented.core.state.world import World
from dented.core.store import log, reader, schema, sqlite_files
from dented.core.store.rescue import BackupFolder, Rescue
from dented.core.store.session_file import SessionFile
from dented.core.store.sqlite_errors import (
    NOT_SAVED,
    damaged,
    from_newer_version,
    primary_code,
    translate_errors,
)

Records = Iterable[tuple[str, Record | None]]
_THING_KEYS = "key > 'thing ' AND key < 'thing!'"
_THINGS_IN_A_BATCH = 200


def _fill_new(db: sqlite3.Connection, rules: str, world: World[Thing], history: log.WholeLog) -> None:
    db.executescript(f"BEGIN; {schema.TABLES}")
    db.execute("INSERT INTO session VALUES (?, 0, 1, 0)", (rules,))
    _write_records(db, world.written(), max(1, len(history.rows)), world.next_id, history.head)
    history.write(db)
    db.execute("COMMIT")


def _encode(record: Record | None) -> bytes | None:
    if record is None:
        return None
    return msgspec.json.encode(record)


def _decode(value: bytes, kind: type[Record]) -> Record:
    try:
        return msgspec.json.decode(value, type=kind)
    except msgspec.ValidationError:
        msgspec.json.decode(value)  # broken JSON further on means damage, and not a newer Dented
        raise


def _write_records(db: sqlite3.Connection, records: Records, revision: int, next_id: int, head: int) -> None:
    rows = ((key, _encode(record), revision) for key, record in records)
    db.executemany("INSERT OR REPLACE INTO state VALUES (?, ?, ?)", rows)
    db.execute("UPDATE session SET revision = ?, next_id = ?, head = ?", (revision, next_id, head))


@contextmanager
def _refusing_writes(db: sqlite3.Connection, refusal: StorageTrouble) -> Iterator[None]:
    """Raise `refusal` at the first statement that would write."""
    db.execute("PRAGMA query_only = ON")
    try:
        yield
    except sqlite3.Error as error:
        if primary_code(error) == sqlite3.SQLITE_READONLY:
            raise refusal from None
        raise
    finally:
        db.execute("PRAGMA query_only = OFF")


def create(
    path: Path, rules: str, world: World[Thing] | None = None, history: log.WholeLog | None = None
) -> None:
    """Make a session file. Raises `atomic_files.Exists` rather than overwrite one."""
    with translate_errors(path, "The session cannot be made"), sqlite_files.new_database(path) as db:
        _fill_new(db, rules, world or World(), history or log.WholeLog())


class Store:
    """A session's present state, held in `world`, and the transactions that read and change it."""

    def __init__(self, source: SessionFile | sqlite3.Connection) -> None:
        self._source = source
        self._write_error: StorageTrouble | None = None  # why the last try at writing could not start
        self.revision = 0  # what `world` has caught up to
        self.head = 0  # the step of the log that `world` stands just after
        self.world: World[Thing] = World()
        rules = self._file_db.execute("SELECT rules FROM session").fetchone()
        if not rules:
            raise damaged(self.path, "it names no game")
        if rules[0] not in game_ids():
            raise from_newer_version(self.path, "it plays a game that this Dented lacks")
        self.game: Game[Thing] = load_game(rules[0])

    @classmethod
    def open(
        cls,
        path: Path,
        *,
        writable: bool = True,
        load: bool = True,
        stamp_folder: Path | None = None,
        backup_folder: BackupFolder | None = None,
    ) -> "Store":
        """Open a session file. A full or read-only disk does not stop this, but stops each `commit`.

        Without a `stamp_folder` for its integrity stamp, every page is checked however large the file is.
        A writable store migrates a file of an older format, but only if it has a `backup_folder`.
        """
        with translate_errors(path, "The session cannot be opened"):
            file = SessionFile(
                path, writable=writable, stamp_folder=stamp_folder, backup_folder=backup_folder
            )
            try:
                store = cls(file)
                if load:  # first, so that a record which cannot be read leaves the file untouched
                    store.catch_up()
                if writable:
                    store._allow_writing()
            except BaseException:
                file.connection.close()
                raise
            return store

    @classmethod
    def in_memory(cls, rules: str) -> "Store":
        db = sqlite3.connect(":memory:", isolation_level=None)
        _fill_new(db, rules, World(), log.WholeLog())
        store = cls(db)
        store.catch_up()
        return store

    @property
    def path(self) -> Path:
        """Where the session is now, which a rescue can change."""
        if isinstance(self._source, SessionFile):
            return self._source.path
        return Path("demo")

    @property
    def _db(self) -> sqlite3.Connection:
        if isinstance(self._source, SessionFile):
            return self._source.connection.db
        return self._source

    @property
    def _file_db(self) -> sqlite3.Connection:
        """The database in the format that its file has, for reads that should not wait for a migration."""
        if isinstance(self._source, SessionFile):
            return self._source.connection.file_db
        return self._source

    @property
    def log(self) -> log.Log:
        if self._file_db.in_transaction:  # which began by checking the format
            return log.Log(self._file_db, self.path, self.game, self.head)
        with translate_errors(self.path, "The log cannot be read"):
            reader.checked_format(self._db, self.path)  # a newer Dented may have migrated it since a catch-up
            return log.Log(self._db, self.path, self.game, self.head)

    def count_actions(self) -> int:
        """Return the length of the log, without migrating a file of an older format."""
        with translate_errors(self.path, "The log cannot be read"):
            column = "id" if reader.checked_format(self._file_db, self.path) == 1 else "action"
            return int(self._file_db.execute(f"SELECT coalesce(max({column}), 0) FROM log").fetchone()[0])

    @property
    def on_disk(self) -> bool:
        return isinstance(self._source, SessionFile)

    @property
    def is_lost(self) -> bool:
        """Whether its file has been deleted, moved or replaced, and nobody has rescued it yet."""
        return isinstance(self._source, SessionFile) and self._source.connection.has_lost_name()

    @property
    def has_left_actions(self) -> bool:
        """Whether a lost file's last actions lie at its old path, where they would spoil any other file."""
        wal = sqlite_files.wal_path(self.path)
        is_own = isinstance(self._source, SessionFile) and self._source.connection.owns(wal)
        return is_own and bool(sqlite_files.size_of(wal))

    @property
    def can_save(self) -> bool:
        return self._write_error is None

    def _allow_writing(self) -> None:
        self._write_error = None
        if isinstance(self._source, SessionFile):
            try:
                with translate_errors(self.path, NOT_SAVED):
                    self._source.allow_writing()
            except Unreadable:
                raise
            except StorageTrouble as error:
                self._write_error = error

    def take_rescue(self) -> Rescue | None:
        """Report, once, that the file was lost and the session is now in a copy, even after `close`."""
        if not isinstance(self._source, SessionFile):
            return None
        rescue = self._source.rescue
        self._source.rescue = None
        return rescue

    def checkpoint(self) -> bool:
        """Move the WAL into the session file. Returns False if another program or the disk is in the way."""
        if isinstance(self._source, SessionFile):
            return self._source.connection.checkpoint()
        return True

    def close(self) -> None:
        """Close the session. One whose file is lost is rescued first, and this refuses if that fails."""
        self._source.close()

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Hold a read transaction, so that every read inside sees the same moment."""
        with translate_errors(self.path, "The session cannot be read"):
            if self._db.in_transaction:
                yield
                return
            if isinstance(self._source, SessionFile):
                self._source.refresh()
            with sqlite_files.transaction(self._db):
                reader.checked_format(self._db, self.path)
                yield

    def catch_up(self) -> bool:
        """Bring `world` up to date with what others have written, and say if there was anything."""
        with self.reading():
            revision, next_id, head = self._db.execute(
                "SELECT revision, next_id, head FROM session"
            ).fetchone()
            if revision == self.revision:
                return False
            if self.revision:
                records = self._read_records("revision > ?", self.revision)
            else:
                records = self._read_records(f"NOT ({_THING_KEYS})")
                decode = msgspec.json.Decoder(self.game.thing_type).decode
                self.world.load(self._read_things(decode), decode)
        self._apply(records, revision, head)
        self.world.next_id = next_id
        return True

    def _read_records(self, where: str, *values: int) -> Records:
        records: list[tuple[str, Record | None]] = []
        for key, value in self._db.execute(f"SELECT key, value FROM state WHERE {where}", values):
            if value is None:
                records.append((key, None))
            else:
                records.append((key, _decode(value, record_type(key, self.game.thing_type))))
        return records

    def _read_things(self, decode: Callable[[bytes], Thing]) -> Iterator[Listed]:
        """Read and check every thing, a batch at a time, so that the scenery is never all unpacked."""
        rows = self._db.execute(
            f"SELECT CAST(value AS BLOB) FROM state WHERE {_THING_KEYS} AND value NOT NULL"
        )
        while values := [value for (value,) in rows.fetchmany(_THINGS_IN_A_BATCH)]:
            try:
                things = list(map(decode, values))
            except msgspec.ValidationError:
                list(map(msgspec.json.decode, values))  # as in `_decode`
                raise
            yield from map(packed_if_scenery, things, values)

    def _apply(self, records: Records, revision: int, head: int) -> None:
        for key, record in records:
            self.world.write(key, record)
        self.head = head
        self.revision = revision

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold a write transaction, with `world` up to date. Only `commit` keeps anything."""
        self._allow_writing()
        with translate_errors(self.path, NOT_SAVED), self._transaction_for_writing():
            reader.checked_format(self._db, self.path)
            self.catch_up()
            yield

    @contextmanager
    def _transaction_for_writing(self) -> Iterator[None]:
        if not isinstance(self._source, SessionFile):
            with sqlite_files.transaction(self._db):
                yield
        elif self._write_error:  # a command that only asks something can still be answered
            self._source.connection.refresh()
            with sqlite_files.transaction(self._db), _refusing_writes(self._db, self._write_error):
                yield
        else:
            with self._source.write_transaction():
                yield

    def commit(self, draft: World[Thing], head: int) -> None:
        """Save a draft's changes and the log's new head, and apply them once they are on the disk."""
        if self._write_error:
            raise self._write_error
        records = list(draft.written())
        _write_records(self._db, records, self.revision + 1, draft.next_id, head)
        if isinstance(self._source, SessionFile):
            self._source.connection.check_name()
        self._db.execute("COMMIT")
        self._apply(records, self.revision + 1, head)
