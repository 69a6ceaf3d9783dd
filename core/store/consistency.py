"""Checks that a session from outside can be played, undone and redone. Each check raises ValueError."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import msgspec

from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.events import codec
from dented.core.events.base import as_text
from dented.core.history import changes
from dented.core.history.changes import Change
from dented.core.history.steps import Effects
from dented.core.option_types import Option
from dented.core.progress import Progress, no_progress
from dented.core.rules.interface import Game
from dented.core.state.records import Scene, SessionState, Thing
from dented.core.state.world import SESSION_KEY, THING_PREFIX, World
from dented.core.store.log import NO_EVENTS, Row, WholeLog


def check_records(
    game: Game[Thing], world: World[Thing], keys: Iterable[str], *, numbers: bool = True
) -> None:
    """Check that some records agree with the rest of the world, and unless told not to, their `numbers`."""
    for key in keys:
        if not key.startswith((THING_PREFIX, "count ")):
            _check_scenes(world)
        if key == SESSION_KEY:
            _check_house_rules(game, world.session_state.house_rules)
        if not key.startswith(THING_PREFIX):
            continue
        thing_id = int(key.removeprefix(THING_PREFIX))
        thing = world.get(thing_id)
        if thing is None:
            if world.in_place(thing_id):
                raise ValueError(f"{key} is gone, but its gear is not")
        elif thing.id != thing_id or not _is_somewhere(world, thing):
            raise ValueError(f"{thing.name} is in no scene, and has no owner that is")
        elif "\n" in thing.name or (numbers and not game.stats.is_playable(thing)):
            raise ValueError(f"{thing.name} has a name or numbers that {game.title} does not allow")


def _is_somewhere(world: World[Thing], thing: Thing) -> bool:
    if not thing.owner:
        return 0 < thing.scene <= world.session_state.scenes
    owner = world.get(thing.owner)
    return owner is not None and not owner.owner and not thing.scene


def _check_scenes(world: World[Thing]) -> None:
    state = world.read(SESSION_KEY)
    if not isinstance(state, SessionState):
        raise ValueError("the table is missing")
    for number in (state.scene, state.presented, state.scenes):
        scene = world.read(f"scene {number}")
        if not isinstance(scene, Scene) or scene.id != number or number > state.scenes:
            raise ValueError("a scene is missing")


def _check_house_rules(game: Game[Thing], rules: Iterable[Entry]) -> None:
    for rule in rules:
        fault = f"the house rule {rule.section}.{rule.id} is not one that a pack could give"
        is_row = rule.section in game.tables and "value" in rule.keys
        if not is_row and rule.section != "conditions":
            raise ValueError(fault)
        try:
            _check_entry(game, rule)
        except (ValueError, TypeError, LookupError, Refusal):
            raise ValueError(fault) from None


@contextmanager
def _in_entry(row: Row) -> Iterator[None]:
    try:
        yield
    except (msgspec.MsgspecError, ValueError, TypeError, LookupError, NotImplementedError, Refusal) as error:
        raise ValueError(f"log entry {row.id} does not fit the session ({error})") from None


def check_log(
    game: Game[Thing], world: World[Thing], log: WholeLog, progress: Progress = no_progress
) -> None:
    """Take a copy of the world through every step of a log. Its `next_id` rises past every id that is met."""
    _check_links(log)
    children: dict[int, list[Row]] = {}
    for row in log.rows:
        children.setdefault(row.parent, []).append(row)
    copy: World[Thing] = World()
    copy.absorb(world)

    # From the head back to the start, going out along each side branch and returning on the way.
    came_from = None
    step_id = log.head
    while True:
        progress("Checking the log", log.head - step_id, log.head)
        if branches := [row for row in children.get(step_id, ()) if row is not came_from]:
            _check_branches(game, copy, branches, children)
        if not step_id:
            break
        came_from = log.rows[step_id - 1]
        with _in_entry(came_from):
            if came_from.mark:
                raise ValueError(f"it is marked {came_from.mark}, but leads to the head")
            _move(
                game, copy, changes.undoing(_checked_changes(game, came_from)), numbers=not came_from.inferred
            )
        step_id = came_from.parent
    world.next_id = max(world.next_id, copy.next_id)


def _check_links(log: WholeLog) -> None:
    action = 0
    for number, row in enumerate(log.rows, 1):
        if row.id != number or row.action not in (action, action + 1):
            raise ValueError("the log's ids do not count up from 1")
        if max(row.parent, row.undo_to) >= row.id:
            raise ValueError(f"log entry {row.id} follows a later one")
        action = row.action
    if max((log.head, *log.redo)) > len(log.rows) or len(set(log.redo)) != len(log.redo):
        raise ValueError("the log's head or redo names an entry that is not there")


def _check_branches(
    game: Game[Thing], world: World[Thing], branches: Sequence[Row], children: Mapping[int, list[Row]]
) -> None:
    """Go through every step of some branches depth first, which leaves the world as it was."""
    waiting: list[Row | list[Change]] = list(branches)
    while waiting:
        item = waiting.pop()
        if isinstance(item, list):
            changes.apply(world, item, game.thing_type)
            continue
        with _in_entry(item):
            if not item.mark:
                raise ValueError("it does not lead to the head, but is not marked")
            made = _checked_changes(game, item)
            _move(game, world, made, numbers=not item.inferred)
        waiting += [changes.undoing(made), *children.get(item.id, ())]


def _move(game: Game[Thing], world: World[Thing], made: Sequence[Change], *, numbers: bool) -> None:
    changes.apply(world, made, game.thing_type)
    check_records(game, world, (change.key for change in made), numbers=numbers)


def _checked_changes(game: Game[Thing], row: Row) -> Sequence[Change]:
    """Check that a step's events can be worded and its commands run again, and give its changes."""
    decode = codec.decoder(game)
    if not as_text(decode(row.events)):
        raise ValueError("it has no events")
    if row.public != NO_EVENTS:
        as_text(decode(row.public))
    effects = msgspec.json.decode(row.effects, type=Effects)
    for command in effects.commands:
        if not command.line.strip() or "\n" in command.line:
            raise ValueError("its command is not one line")
        for lookup in command.lookups:
            if lookup.entry:
                _check_entry(game, lookup.entry)
    return effects.changes


def _check_entry(game: Game[Thing], entry: Entry) -> None:
    """Check a pack's entry as the pack loader would have."""
    options: Mapping[str, Option] = game.thing_keys(new=True)
    if entry.section == "materials":
        options = game.material_keys
        game.stats.check_material(entry.keys)
    elif entry.section == "conditions":
        options = game.condition_keys
    elif entry.section in game.tables:
        options = {"value": game.tables[entry.section]}
    for name, value in entry.keys.items():
        if options[name].value.read(value) != value:
            raise ValueError(f"{entry.full_id} has a {name} that no pack could give")
    for part in entry.parts:
        if isinstance(part, Entry):
            _check_entry(game, part)
