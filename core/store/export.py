"""A whole session as plain data for a TOML file, and back. What comes in is cleaned and checked first.

The log's steps are one text, with a line of JSON for each: as TOML tables, they would take many
times longer to write and to read.
"""

from typing import Any, NamedTuple

import msgspec

from dented.core import limits
from dented.core.errors import NewerFormat, Refusal
from dented.core.progress import Progress, no_progress
from dented.core.rules.games import load_game
from dented.core.rules.interface import Game
from dented.core.state.records import Count, Counter, Positive, Record, Scene, SessionState, Thing
from dented.core.state.world import World
from dented.core.store import consistency
from dented.core.store.log import Row, WholeLog
from dented.core.store.schema import FORMAT
from dented.core.store.store import Store
from dented.core.text import clean

Data = dict[str, Any]
_COUNTER_PREFIX = "count "
_MULTILINE_KEYS = ("note", "caution", "text", "public", "events", "effects")


class _ExportedLog(Record, frozen=True, kw_only=True):
    head: Count = 0
    redo: tuple[Positive, ...] = ()
    steps: str


class _Export(Record, frozen=True, kw_only=True):
    format: Positive
    rules: str
    next_id: Positive
    table: SessionState = SessionState()
    scenes: tuple[Scene, ...]
    things: tuple[Data, ...] = ()
    numbering: dict[str, int] = msgspec.field(default_factory=dict)
    log: _ExportedLog


class Restored(NamedTuple):
    """All that a new session file is made from."""

    rules: str
    world: World[Thing]
    log: WholeLog


def dump(store: Store) -> Data:
    """Give a session as plain data."""
    with store.reading():
        store.catch_up()
        log = store.log.whole()
    world = store.world
    records = dict(world.written())
    things = sorted(
        (thing for thing in records.values() if isinstance(thing, Thing)), key=lambda thing: thing.id
    )
    counters = {key: record for key, record in records.items() if isinstance(record, Counter)}
    steps = msgspec.json.Encoder().encode_lines(log.rows).decode()
    export = _Export(
        format=FORMAT,
        rules=store.game.id,
        next_id=world.next_id,
        table=world.session_state,
        scenes=tuple(world.scenes()),
        things=tuple(map(msgspec.to_builtins, things)),
        numbering={key.removeprefix(_COUNTER_PREFIX): counters[key].last for key in sorted(counters)},
        log=_ExportedLog(head=log.head, redo=log.redo, steps=steps),
    )
    data: Data = msgspec.to_builtins(export)
    return data


def _cleaned(value: Any, lines: bool = False) -> Any:
    """Remove control codes from all text, and line breaks from all but the keys that may have them."""
    if isinstance(value, str):
        return clean(value, lines=lines)
    if isinstance(value, dict):
        return {clean(key): _cleaned(item, key in _MULTILINE_KEYS) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(item, lines) for item in value]
    return value


def load(data: Data, progress: Progress = no_progress) -> Restored:
    """Read an export of any format. Refuses one that could not be played, undone and redone."""
    if not {"format", "rules", "scenes"} <= data.keys():
        raise Refusal(
            "This is not a session export: it lacks format, rules or scenes. 'dented export' writes one."
        )
    if isinstance(data["format"], int) and data["format"] > FORMAT:
        raise NewerFormat(
            f"This export is of format {data['format']}, from a newer Dented. Upgrade Dented to read it."
        )
    try:
        if data["format"] in (1, "1"):
            from dented.core.store.migrations.to_format_2 import migrate_export

            data = migrate_export(data)
        export = msgspec.convert(
            _cleaned(data | {"log": None}) | {"log": data.get("log")}, _Export, strict=False
        )
        game = load_game(export.rules)
        world = _present(export, game)
        progress("Reading the log", 0, 0)
        log = WholeLog(_rows(export.log.steps), export.log.head, export.log.redo)
        consistency.check_log(game, world, log, progress)
    except (msgspec.MsgspecError, ValueError, TypeError, RecursionError) as error:
        raise Refusal(f"The export is not valid: {clean(str(error))}. Correct it, or export again.") from None
    return Restored(game.id, world, log)


def _rows(steps: str) -> list[Row]:
    decoder = msgspec.json.Decoder(Row)
    rows = []
    for number, line in enumerate(filter(str.strip, steps.split("\n")), 1):
        try:
            if "\\" in line or not line.isprintable():  # only then can it hold a control code
                line = msgspec.json.encode(_cleaned(msgspec.json.decode(line))).decode()
            rows.append(decoder.decode(line))
        except msgspec.MsgspecError as error:
            raise ValueError(f"{error}, in log entry {number}") from None
    return rows


def _present(export: _Export, game: Game[Thing]) -> World[Thing]:
    if len(export.things) > limits.THINGS:
        raise ValueError(f"a session holds at most {limits.THINGS:,} things")
    world: World[Thing] = World()
    world.session_state = export.table
    if [scene.id for scene in export.scenes] != list(
        range(1, min(len(export.scenes), export.table.scenes) + 1)
    ):
        raise ValueError("a scene is missing, or out of order")
    for scene in export.scenes:
        world.put_scene(scene)
    for number, fields in enumerate(export.things, 1):
        try:
            world.put(msgspec.convert(fields, game.thing_type, strict=False))
        except msgspec.ValidationError as error:
            raise ValueError(f"{error}, in thing number {number}") from None
    if world.count != len(export.things):
        raise ValueError("two things have the same id")
    for key, last in export.numbering.items():
        world.write(_COUNTER_PREFIX + key, msgspec.convert({"last": last}, Counter))
    world.next_id = max(world.next_id, export.next_id)
    consistency.check_records(game, world, [key for key, _ in world.written()])
    return world
