"""A whole session as plain data, and back. What comes in is a stranger's until it has been checked."""

from typing import Any

import msgspec

from dented.core import limits
from dented.core.errors import Refusal
from dented.core.rules import load_game
from dented.core.rules.interface import Game
from dented.core.state import changes
from dented.core.state.actions import Action
from dented.core.state.records import Counter, Positive, Record, Scene, SessionState, Thing
from dented.core.state.world import World
from dented.core.store.schema import FORMAT
from dented.core.store.store import Store
from dented.core.text import clean

Data = dict[str, Any]
_MULTILINE = ("note", "caution", "text", "public")


class Archive(Record, frozen=True, kw_only=True):
    format: Positive
    rules: str
    next_id: Positive
    table: SessionState = SessionState()
    scenes: tuple[Scene, ...]
    things: tuple[Data, ...] = ()
    numbering: dict[str, int] = msgspec.field(default_factory=dict)
    log: tuple[Action, ...] = ()


def dump(store: Store) -> Data:
    with store.reading():
        store.catch_up()
        actions = tuple(store.log.actions())
    world = store.world
    records = dict(world.written())
    things = sorted((record for record in records.values() if isinstance(record, Thing)), key=lambda t: t.id)
    archive = Archive(
        format=FORMAT,
        rules=store.game.id,
        next_id=world.next_id,
        table=world.table,
        scenes=tuple(world.scenes()),
        things=tuple(map(msgspec.to_builtins, things)),
        numbering={key[6:]: r.last for key, r in sorted(records.items()) if isinstance(r, Counter)},
        log=actions,
    )
    data: Data = msgspec.to_builtins(archive)
    return data


def _cleaned(value: Any, lines: bool = False) -> Any:
    if isinstance(value, str):
        return clean(value, lines=lines)
    if isinstance(value, dict):
        return {clean(key): _cleaned(item, key in _MULTILINE) for key, item in value.items()}
    return [_cleaned(item) for item in value] if isinstance(value, list | tuple) else value


def load(data: Data) -> tuple[str, World[Any], tuple[Action, ...]]:
    """The rules, the present and the log. Refuses an archive that could not be played, undone and redone."""
    if not {"format", "rules", "scenes"} <= data.keys():
        raise Refusal(
            "This is not a session export: it lacks format, rules or scenes. 'dented export' writes one."
        )
    if isinstance(data["format"], int) and data["format"] > FORMAT:
        raise Refusal(
            f"This export is of format {data['format']}, from a newer Dented. Upgrade Dented to read it."
        )
    try:
        archive = msgspec.convert(_cleaned(data), Archive, strict=False)
        game = load_game(archive.rules)
        world = _present(archive, game)
        _check_history(world, archive.log, game)
    except (msgspec.ValidationError, ValueError) as error:
        raise Refusal(f"The export is not valid: {clean(str(error))}. Correct it, or export again.") from None
    return game.id, world, archive.log


def _present(archive: Archive, game: Game[Any]) -> World[Any]:
    if len(archive.things) > limits.THINGS:
        raise ValueError(f"a session holds at most {limits.THINGS:,} things")
    world: World[Any] = World()
    world.write("table", archive.table)
    if [scene.id for scene in archive.scenes] != [*range(1, len(archive.scenes) + 1)][: archive.table.scenes]:
        raise ValueError("a scene is missing, or out of order")
    for scene in archive.scenes:
        world.put_scene(scene)
    for number, fields in enumerate(archive.things, 1):
        try:
            world.put(msgspec.convert(fields, game.thing_type, strict=False))
        except msgspec.ValidationError as error:
            raise ValueError(f"{error}, in thing number {number}") from None
    if world.count != len(archive.things):
        raise ValueError("two things have the same id")
    for key, last in archive.numbering.items():
        world.write(f"count {key}", msgspec.convert({"last": last}, Counter))
    world.next_id = max(world.next_id, archive.next_id)
    _check_records(world, [key for key, _ in world.written()], game)
    return world


def _check_records(world: World[Any], keys: list[str], game: Game[Any]) -> None:
    if any(not key.startswith(("thing ", "count ")) for key in keys):
        _check_scenes(world)
    for key in keys:
        if not key.startswith("thing "):
            continue
        thing = world.read(key)
        if isinstance(thing, Thing):
            owner = world.get(thing.owner)
            placed = (owner and not owner.owner and not thing.scene) if thing.owner else thing.scene
            if key != f"thing {thing.id}" or not placed or thing.scene > world.table.scenes:
                raise ValueError(f"{thing.name} is in no scene, and has no owner that is")
            if thing.kind not in game.kinds or not game.is_sound(thing):
                raise ValueError(f"{thing.name} has a kind or numbers that {game.title} does not allow")
        elif world.find("place", int(key[6:])):
            raise ValueError(f"{key} is gone, but its gear is not")


def _check_scenes(world: World[Any]) -> None:
    table = world.read("table")
    if not isinstance(table, SessionState):
        raise ValueError("the table is missing")
    for number in (table.scene, table.presented, table.scenes):
        scene = world.read(f"scene {number}")
        if not isinstance(scene, Scene) or scene.id != number or number > table.scenes:
            raise ValueError("a scene is missing")


def _check_history(world: World[Any], actions: tuple[Action, ...], game: Game[Any]) -> None:
    """Undo to the start and redo to the end, on copies."""
    done = [action for action in actions if action.status == "done"]
    undone = [action for action in actions if action.status == "undone"]
    if [action.id for action in actions] != list(range(1, len(actions) + 1)):
        raise ValueError("the log's ids do not count up from 1")
    if done and undone and undone[0].id < done[-1].id:
        raise ValueError(f"log entry {undone[0].id} is undone, but a later one is not")
    for path, back in ((done[::-1], True), (undone, False)):
        copy: World[Any] = World()
        copy.absorb(world)
        for action in path:
            try:
                if (
                    action.replaces >= action.id
                    or not action.asked
                    or not all(a.line.strip() for a in action.asked)
                ):
                    raise ValueError("it lacks what was asked")
                changes.apply(copy, action.changes, game.thing_type, back=back)
                _check_records(copy, [change.key for change in action.changes], game)
            except (msgspec.ValidationError, ValueError) as error:
                raise ValueError(f"log entry {action.id} does not fit the session ({error})") from None
        world.next_id = max(world.next_id, copy.next_id)
