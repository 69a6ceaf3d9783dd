"""The log table: adding to it, and reading only as much of it as is needed."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from dented.core.state.actions import Action, CommandRecord, LogEntry
from dented.core.state.changes import Change
from dented.core.store.sqlite_errors import translate_errors

_LINE = "id, time, scene, round, text, status, replaced"
_ACTION = f"{_LINE}, public, replaces, outcome"
_END = 1 << 62
_outcome = msgspec.json.Decoder(tuple[tuple[int, ...], tuple[CommandRecord, ...], tuple[Change, ...]])


def _line(row: Sequence[Any]) -> LogEntry:
    return msgspec.convert(dict(zip(LogEntry.__struct_fields__, row, strict=True)), LogEntry)


def _action(row: Sequence[Any]) -> Action:
    fields: list[Any] = [*row[:-1], *_outcome.decode(row[-1])]
    return Action(*fields)


def insert(db: sqlite3.Connection, actions: Sequence[Action]) -> None:
    rows = (
        (
            *msgspec.structs.astuple(action)[:-3],
            msgspec.json.encode((action.about, action.asked, action.changes)),
        )
        for action in actions
    )
    db.executemany(f"INSERT INTO log ({_ACTION}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    db.executemany("INSERT OR IGNORE INTO about VALUES (?, ?)", ((t, a.id) for a in actions for t in a.about))


class Log:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db = db
        self._path = path

    def _rows(self, query: str, *values: object) -> list[Any]:
        with translate_errors(self._path, "The log cannot be read"):
            return self._db.execute(query, values).fetchall()

    def _lines(self, query: str, *values: object) -> list[LogEntry]:
        with translate_errors(self._path, "The log cannot be read"):
            return [_line(row) for row in self._db.execute(f"SELECT {_LINE} FROM {query}", values)]

    def _actions(self, query: str, *values: object) -> list[Action]:
        with translate_errors(self._path, "The log cannot be read"):
            return [_action(row) for row in self._db.execute(f"SELECT {_ACTION} FROM log {query}", values)]

    # Writing, inside the store's transaction

    def append(self, action: Action) -> None:
        self._db.execute("UPDATE log SET status = 'dropped' WHERE status = 'undone'")
        insert(self._db, [action])
        self._mark_replaced(action, 1)

    def turn(self, action: Action, *, back: bool) -> None:
        self._db.execute("UPDATE log SET status = ? WHERE id = ?", ("undone" if back else "done", action.id))
        self._mark_replaced(action, -1 if back else 1)

    def _mark_replaced(self, action: Action, step: int) -> None:
        if action.replaces:
            query = "UPDATE log SET replaced = replaced + ? WHERE id >= ? AND id < ?"
            self._db.execute(query, (step, action.replaces, action.id))

    # Reading

    def length(self) -> int:
        return int(self._rows("SELECT coalesce(max(id), 0) FROM log")[0][0])

    def standing(self, before: int = 0) -> Action | None:
        found = self._actions("WHERE status = 'done' AND id < ? ORDER BY id DESC LIMIT 1", before or _END)
        return found[0] if found else None

    def redoable(self) -> Action | None:
        found = self._actions("WHERE status = 'undone' ORDER BY id LIMIT 1")
        return found[0] if found else None

    def tail(self, count: int, before: int = 0, search: str = "") -> list[LogEntry]:
        """The last lines below an id, newest first."""
        test, pattern = _search(search)
        return self._lines(
            f"log WHERE id < ? {test} ORDER BY id DESC LIMIT ?", before or _END, *pattern, count
        )

    def following(self, count: int, after: int, search: str = "") -> list[LogEntry]:
        test, pattern = _search(search)
        return self._lines(f"log WHERE id > ? {test} ORDER BY id LIMIT ?", after, *pattern, count)

    def about(self, thing: int, count: int) -> list[LogEntry]:
        query = "about JOIN log ON id = action WHERE thing = ? AND +status = 'done' AND replaced = 0"
        return self._lines(f"{query} ORDER BY action DESC LIMIT ?", thing, count)

    def public(self, count: int) -> list[str]:
        """What the players were told, oldest first."""
        query = "log INDEXED BY log_for_players WHERE public != '' AND status = 'done' AND replaced = 0"
        rows = self._rows(f"SELECT public FROM {query} ORDER BY id DESC LIMIT ?", count)
        return [line for (text,) in reversed(rows) for line in text.split("\n")][-count:]

    def commands(self, count: int) -> list[str]:
        """The last lines that were typed, oldest first."""
        return [
            a.asked[-1].line for a in reversed(self._actions("ORDER BY id DESC LIMIT ?", count)) if a.asked
        ]

    def lines(self) -> Iterator[LogEntry]:
        after = 0
        while page := self.following(2_000, after):
            yield from page
            after = page[-1].id

    def actions(self) -> Iterable[Action]:
        return self._actions("ORDER BY id")


def _search(text: str) -> tuple[str, tuple[str, ...]]:
    """LIKE ignores the case of ASCII letters only, so other text needs the slower GLOB."""
    if not text:
        return "", ()
    if text.isascii():
        escaped = text.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_")
        return "AND text LIKE ? ESCAPE '\\'", (f"%{escaped}%",)
    either = (f"[{c}{c.swapcase()}]" if c.isalpha() else f"[{c}]" if c in "*?[" else c for c in text)
    return "AND text GLOB ?", (f"*{''.join(either)}*",)
