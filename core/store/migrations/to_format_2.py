"""Takes a session, or an export, from format 1 to format 2. Only the log differs."""

import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from dented.core.store.migrations import format_1
from dented.core.store.migrations.format_1 import Action, Command, Placed, State

Data = dict[str, Any]

_NEW_TABLES = (
    "ALTER TABLE session ADD COLUMN head INTEGER NOT NULL DEFAULT 0",
    "DROP TABLE log",
    "DROP TABLE about",
    """CREATE TABLE log (
        id INTEGER PRIMARY KEY, action INTEGER NOT NULL, parent INTEGER NOT NULL, undo_to INTEGER NOT NULL,
        time INTEGER NOT NULL, scene TEXT NOT NULL, round INTEGER NOT NULL, text TEXT NOT NULL,
        events BLOB NOT NULL, effects BLOB NOT NULL, public BLOB, mark TEXT NOT NULL,
        inferred INTEGER NOT NULL
    )""",
    "CREATE INDEX log_by_action ON log (action)",
    "CREATE INDEX log_for_players ON log (id) WHERE public NOT NULL AND mark = ''",
    "CREATE INDEX log_undone ON log (id) WHERE mark = 'undone'",
    "CREATE TABLE redo (step INTEGER PRIMARY KEY)",
    "CREATE TABLE about (thing INTEGER, step INTEGER, PRIMARY KEY (thing, step)) WITHOUT ROWID",
)


class _NewLog(NamedTuple):
    steps: list[Data]  # as an export holds them
    head: int
    redo: list[int]


def _command(old: Command) -> list[object]:
    """Write a `CommandRecord`. What its names meant, and what each roll was for, were not recorded."""
    verb = "".join(old.line.lower().split()[:1])
    rolls = [["", roll.throw.sides, roll.total, roll.faces, roll.throw.number] for roll in old.rolls]
    selection = [[target.id, target.save] for target in old.selection]
    reaction = [old.reaction, old.forced] if old.reaction else None
    return [old.line, verb, old.targets, None, rolls, selection, old.made, [], reaction]


def _step(placed: Placed, mark: str) -> Data:
    action = placed.action
    changes = [[change.key, change.before, change.after] for change in placed.changes]
    return {
        "id": action.id,
        "action": action.id,
        "parent": placed.parent,
        "undo_to": placed.undo_to,
        "time": action.time,
        "scene": action.scene,
        "round": action.round,
        "text": action.text,
        "events": [["recorded", action.text]],
        "effects": [changes, [] if placed.is_lost else [_command(command) for command in action.asked]],
        "public": [["recorded", line] for line in action.public.splitlines()],
        "mark": mark,
        "inferred": placed.is_inferred,
        "about": action.about,
    }


def _new_log(present: State, actions: Sequence[Action]) -> _NewLog:
    tree = {placed.action.id: placed for placed in format_1.place_actions(present, actions)}
    head = max((action.id for action in actions if action.status == "done"), default=0)
    standing = set()
    step_id = head
    while step_id:
        standing.add(step_id)
        step_id = tree[step_id].parent
    steps = []
    for placed in tree.values():
        if placed.action.id in standing:
            steps.append(_step(placed, ""))
        else:
            steps.append(_step(placed, "replaced" if placed.action.status == "done" else "undone"))
    return _NewLog(steps, head, [action.id for action in actions if action.status == "undone"])


def migrate(db: sqlite3.Connection) -> None:
    """Rewrite a session's log, inside the caller's transaction."""
    rows = db.execute("SELECT key, value FROM state WHERE value NOT NULL")
    present: State = {key: msgspec.json.decode(value) for key, value in rows}
    outcomes = msgspec.json.Decoder(tuple[tuple[int, ...], tuple[Command, ...], tuple[format_1.Change, ...]])
    actions = []
    columns = "id, time, scene, round, text, status, replaced, public, replaces, outcome"
    for *fields, outcome in db.execute(f"SELECT {columns} FROM log ORDER BY id"):
        fields += outcomes.decode(outcome)
        actions.append(Action(*fields))
    log = _new_log(present, actions)

    for statement in _NEW_TABLES:
        db.execute(statement)
    encode = msgspec.json.encode
    for step in log.steps:
        step["events"] = encode(step["events"])
        step["effects"] = encode(step["effects"])
        step["public"] = encode(step["public"]) if step["public"] else None
    db.executemany(
        """INSERT INTO log VALUES (:id, :action, :parent, :undo_to, :time, :scene, :round, :text,
        :events, :effects, :public, :mark, :inferred)""",
        log.steps,
    )
    about = ((thing, action.id) for action in actions for thing in action.about)
    db.executemany("INSERT OR IGNORE INTO about VALUES (?, ?)", about)
    db.executemany("INSERT INTO redo VALUES (?)", ((step_id,) for step_id in log.redo))
    db.execute("UPDATE session SET head = ?", (log.head,))


class _Export(msgspec.Struct):
    """The parts of an export that placing its actions needs."""

    scenes: tuple[Data, ...]
    table: Data = {}
    things: tuple[Data, ...] = ()
    numbering: dict[str, int] = {}
    log: tuple[Action, ...] = ()


def migrate_export(data: Data) -> Data:
    """Rewrite an export's log. Raises ValueError or msgspec.ValidationError if it is not of format 1."""
    export = msgspec.convert(data, _Export, strict=False)
    if [action.id for action in export.log] != list(range(1, len(export.log) + 1)):
        raise ValueError("the log's ids do not count up from 1")
    waiting_for_redo = 0
    for action in export.log:
        if action.status == "undone":
            waiting_for_redo = action.id
        elif action.status == "done" and waiting_for_redo:
            raise ValueError(f"log entry {waiting_for_redo} is undone, but a later one is not")
    present: dict[str, Data | None] = {"table": export.table}
    present |= {f"scene {scene.get('id')}": scene for scene in export.scenes}
    present |= {f"thing {thing.get('id')}": thing for thing in export.things}
    present |= {f"count {key}": {"last": last} for key, last in export.numbering.items()}
    log = _new_log(present, export.log)
    steps = msgspec.json.Encoder().encode_lines(log.steps).decode()
    return data | {"format": 2, "log": {"head": log.head, "redo": log.redo, "steps": steps}}
