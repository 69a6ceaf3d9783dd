"""The log table: adding steps, moving the head among them, and reading only as many as are needed."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from dented.core.events import codec
from dented.core.events.base import Event, as_text
from dented.core.history import changes
from dented.core.history.changes import Change
from dented.core.history.steps import Effects, LogEntry, Mark, NewStep, Step
from dented.core.rules.interface import Game
from dented.core.state.records import Count, Positive, Record, Thing
from dented.core.store.sqlite_errors import translate_errors

_ENTRY_COLUMNS = "id, action, scene, round, mark, text, events"
_MOST_PUBLIC = 1_000  # steps in which to look for what the players can still see
_PAST_THE_END = 1 << 62
_PAGE = 2_000
NO_EVENTS = msgspec.Raw(b"[]")


class Row(Record, frozen=True):
    """A whole step as it is stored and exported, with its events and effects still as JSON."""

    id: Positive
    action: Positive
    parent: Count  # the step that it follows
    undo_to: Count  # the head before its action, which `undo` goes back to
    time: int  # seconds since 1970
    scene: str
    round: Count
    text: str
    events: msgspec.Raw
    effects: msgspec.Raw
    public: msgspec.Raw = NO_EVENTS
    mark: Mark = ""
    inferred: bool = False
    about: tuple[Positive, ...] = ()


def insert(db: sqlite3.Connection, rows: Sequence[Row]) -> None:
    """Store steps."""
    values = (
        (
            *(row.id, row.action, row.parent, row.undo_to, row.time, row.scene, row.round, row.text),
            *(bytes(row.events), bytes(row.effects), None if row.public == NO_EVENTS else bytes(row.public)),
            *(row.mark, row.inferred),
        )
        for row in rows
    )
    db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
    about = ((thing, row.id) for row in rows for thing in row.about)
    db.executemany("INSERT OR IGNORE INTO about VALUES (?, ?)", about)


class WholeLog(Record, frozen=True):
    """All of a session's history, for an export or a new file."""

    rows: Sequence[Row] = ()
    head: Count = 0
    redo: tuple[Positive, ...] = ()

    def write(self, db: sqlite3.Connection) -> None:
        """Fill the empty log of a new session."""
        insert(db, self.rows)
        db.executemany("INSERT INTO redo VALUES (?)", ((step,) for step in self.redo))


def _as_json(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


@lru_cache(maxsize=32)
def _decoded(game: Game[Thing], events: bytes) -> tuple[Event, ...]:
    """Read a step's events. Each frame asks for the same few steps, and one on a crowd is slow to read."""
    return codec.decoder(game)(events)


class Log:
    """A session's log, seen from the head that its world in memory stands at.

    Steps never change, so what is read from that head fits the world even if another writer has moved on.
    """

    def __init__(self, db: sqlite3.Connection, path: Path, game: Game[Thing], head: int) -> None:
        self._db = db
        self._path = path
        self._game = game
        self.head = head

    def _select(self, query: str, *values: object) -> list[Any]:
        with translate_errors(self._path, "The log cannot be read"):
            return self._db.execute(query, values).fetchall()

    def _number(self, query: str, *values: object) -> int:
        rows = self._select(query, *values)
        return int(rows[0][0] or 0) if rows else 0

    def _entries(self, query: str, *values: object) -> list[LogEntry]:
        with translate_errors(self._path, "The log cannot be read"):
            rows = self._db.execute(f"SELECT {_ENTRY_COLUMNS} FROM {query}", values)
            return [
                LogEntry(step_id, action, scene, round_number, mark, text, _decoded(self._game, events))
                for step_id, action, scene, round_number, mark, text, events in rows
            ]

    # Moving the head, inside the store's transaction. Each gives the changes that take the world there.

    def append(self, steps: Sequence[NewStep], parent: int | None) -> list[Change]:
        """Add an action after a step, by default the head."""
        undo_to = self.head
        route = [] if parent is None else self._move(parent, _mark_for_passed(steps[0].effects))
        last_id = self.last_id()
        action = self.length() + 1
        rows = []
        for step_id, step in enumerate(steps, last_id + 1):
            rows.append(
                Row(
                    *(step_id, action, self.head, undo_to, int(time.time()), step.scene, step.round),
                    text=as_text(step.events),
                    events=_as_json(step.events),
                    effects=_as_json(step.effects),
                    public=_as_json(step.public),
                    about=step.about,
                )
            )
            route += step.effects.changes
            self.head = step_id
        insert(self._db, rows)
        self._db.execute("DELETE FROM redo")
        return route

    def undo(self) -> list[Change]:
        """Go back to where the head was before the last action."""
        self._db.execute("INSERT OR IGNORE INTO redo VALUES (?)", (self.head,))
        return self._move(self._number("SELECT undo_to FROM log WHERE id = ?", self.head), "undone")

    def redo(self) -> list[Change]:
        """Go on to the action that was last undone."""
        step_id = self._number("SELECT min(step) FROM redo")
        self._db.execute("DELETE FROM redo WHERE step = ?", (step_id,))
        return self._move(step_id, _mark_for_passed(self.step(step_id).effects))

    def _move(self, destination: int, mark: Mark) -> list[Change]:
        """Walk back to where the two paths meet, and out to the destination. A parent's id is the lower."""
        left: list[Step] = []
        entered: list[Step] = []
        here = self.head
        there = destination
        while here != there:
            if here > there:
                left.append(self.step(here))
                here = left[-1].parent
            else:
                entered.append(self.step(there))
                there = entered[-1].parent
        self._db.executemany("UPDATE log SET mark = ? WHERE id = ?", ((mark, step.id) for step in left))
        self._db.executemany("UPDATE log SET mark = '' WHERE id = ?", ((step.id,) for step in entered))
        self.head = destination
        back = [change for step in left for change in changes.undoing(step.effects.changes)]
        return back + [change for step in reversed(entered) for change in step.effects.changes]

    # For commands; see `steps.History`

    def step(self, step_id: int) -> Step:
        """Read one step."""
        with translate_errors(self._path, "The log cannot be read"):
            query = "SELECT parent, inferred, effects FROM log WHERE id = ? AND parent < id"
            row = self._db.execute(query, (step_id,)).fetchone()
            if row is None:
                raise sqlite3.DatabaseError(f"step {step_id} of its log is missing")
            parent, inferred, effects = row
            return Step(step_id, parent, bool(inferred), msgspec.json.decode(effects, type=Effects))

    def entry(self, step_id: int) -> LogEntry:
        """Read one step's log entry."""
        return self._entries("log WHERE id = ?", step_id)[0]

    def action(self, number: int) -> list[LogEntry]:
        """Read the entries of one action."""
        return self._entries("log WHERE action = ? ORDER BY id", number)

    def length(self) -> int:
        """Count the actions."""
        return self._number("SELECT max(action) FROM log")

    def redoable(self) -> int:
        """Give the number of the action that `redo` would bring back, or 0."""
        return self._number("SELECT action FROM log WHERE id = (SELECT min(step) FROM redo)")

    def last_undone(self) -> int:
        """Give the number of the latest action that is undone, or 0."""
        return self._number("SELECT action FROM log WHERE mark = 'undone' ORDER BY id DESC LIMIT 1")

    # For screens and the shell

    def last_id(self) -> int:
        """Give the id of the newest step, or 0."""
        return self._number("SELECT max(id) FROM log")

    def tail(self, count: int, before: int = 0, search: str = "", after: int = 0) -> list[LogEntry]:
        """Read the last entries between two ids that hold some text, newest first."""
        test, pattern = _search(search)
        query = f"log WHERE id < ? AND id > ? {test} ORDER BY id DESC LIMIT ?"
        return self._entries(query, before or _PAST_THE_END, after, *pattern, count)

    def following(self, count: int, after: int, search: str = "") -> list[LogEntry]:
        """Read the first entries above an id that hold some text, oldest first."""
        test, pattern = _search(search)
        return self._entries(f"log WHERE id > ? {test} ORDER BY id LIMIT ?", after, *pattern, count)

    def about(self, thing: int, count: int) -> list[LogEntry]:
        """Read the last entries of a thing's history, newest first."""
        query = "about JOIN log ON id = step WHERE thing = ? AND mark = '' ORDER BY step DESC LIMIT ?"
        return self._entries(query, thing, count)

    def public(self) -> Iterator[Event]:
        """Yield the latest events that the players were told, newest first."""
        source = "log INDEXED BY log_for_players WHERE public NOT NULL AND mark = ''"
        decode = codec.decoder(self._game)
        with translate_errors(self._path, "The log cannot be read"):
            query = f"SELECT public FROM {source} ORDER BY id DESC LIMIT {_MOST_PUBLIC}"
            for (events,) in self._db.execute(query).fetchall():
                yield from reversed(decode(events))

    def commands(self, count: int) -> list[str]:
        """Read the lines of the last steps, oldest first."""
        ids = self._select("SELECT id FROM log ORDER BY id DESC LIMIT ?", count)
        return [
            command.line for (step_id,) in reversed(ids) for command in self.step(step_id).effects.commands
        ]

    def transcript(self) -> Iterator[LogEntry]:
        """Yield every entry with its text but not its events, which is much quicker for a long log."""
        query = "SELECT id, action, scene, round, mark, text FROM log WHERE id > ? ORDER BY id LIMIT ?"
        after = 0
        while page := self._select(query, after, _PAGE):
            for step_id, action, scene, round_number, mark, text in page:
                yield LogEntry(step_id, action, scene, round_number, mark, text, ())
                after = step_id

    def whole(self) -> WholeLog:
        """Read everything."""
        about: dict[int, list[int]] = {}
        for thing, step in self._select("SELECT thing, step FROM about"):
            about.setdefault(step, []).append(thing)
        rows = []
        for *columns, events, effects, public, mark, inferred in self._select(
            "SELECT * FROM log ORDER BY id"
        ):
            stored = (msgspec.Raw(events), msgspec.Raw(effects), msgspec.Raw(public) if public else NO_EVENTS)
            fields: tuple[Any, ...] = (
                *columns,
                *stored,
                mark,
                bool(inferred),
                tuple(about.get(columns[0], ())),
            )
            rows.append(Row(*fields))
        return WholeLog(rows, self.head, tuple(step for (step,) in self._select("SELECT step FROM redo")))


def _mark_for_passed(effects: Effects) -> Mark:
    """Say what becomes of the steps that an action leaves behind. Only a `rewind` has no command."""
    return "replaced" if effects.commands else "undone"


def _search(text: str) -> tuple[str, tuple[str, ...]]:
    """Give a test and its pattern. LIKE ignores the case of ASCII letters only, so other text needs GLOB."""
    if not text:
        return "", ()
    if text.isascii():
        escaped = text.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_")
        return "AND text LIKE ? ESCAPE '\\'", (f"%{escaped}%",)
    pattern = ""
    for char in text:
        if char.isalpha():
            pattern += f"[{char}{char.swapcase()}]"
        elif char in "*?[":
            pattern += f"[{char}]"
        else:
            pattern += char
    return "AND text GLOB ?", (f"*{pattern}*",)
