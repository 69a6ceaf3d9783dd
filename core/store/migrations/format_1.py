"""The log of format 1, and how its actions become a tree of steps.

Format 1 kept a line of actions, each with its changes from the state just before it. For a *dropped* action,
one that was undone and then passed by, it did not record which other dropped actions still stood. That is
worked out here from which changes fit. Nothing here uses today's records, so the result never changes.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, MutableMapping, Sequence
from itertools import chain, groupby, islice
from typing import Any, Literal, NamedTuple

from msgspec import Struct

Fields = dict[str, Any]
State = MutableMapping[str, Fields | None]
_PLACING_FIELDS = {"name", "owner", "scene"}
_MOST_HISTORIES = 64  # ways that a run of dropped actions could have gone, which are followed at once
_MOST_MISFITS = 16  # earlier parents that are tried once one fits


class _Stored(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    pass


class Change(_Stored, frozen=True):
    key: str
    before: Fields | None = None
    after: Fields | None = None


class Throw(_Stored, frozen=True):
    why: str
    sides: int
    number: int = 1
    explodes: bool = False


class Roll(_Stored, frozen=True):
    throw: Throw
    total: int
    faces: tuple[int, ...] = ()


class Selected(_Stored, frozen=True):
    id: int
    save: str = ""


class Command(_Stored, frozen=True):
    line: str
    selection: tuple[Selected, ...] = ()
    targets: tuple[int, ...] = ()
    rolls: tuple[Roll, ...] = ()
    made: tuple[int, ...] = ()
    reaction: int = 0
    forced: bool = False


class Action(_Stored, frozen=True):
    id: int
    time: int
    scene: str
    round: int
    text: str
    status: Literal["done", "undone", "dropped"] = "done"  # dropped: undone, and then passed by
    replaced: int = 0
    public: str = ""
    replaces: int = 0  # the first earlier action that this one ran again
    about: tuple[int, ...] = ()
    asked: tuple[Command, ...] = ()
    changes: tuple[Change, ...] = ()


class Placed(NamedTuple):
    """An action with its place in the tree."""

    action: Action
    parent: int
    undo_to: int
    changes: Sequence[Change]  # from its parent
    is_inferred: bool = False  # another parent would have fitted too
    is_lost: bool = False  # no parent was found, so it has no changes


def _apply(state: State, changes: Iterable[Change], *, back: bool = False) -> None:
    for change in changes:
        old, new = (change.after, change.before) if back else (change.before, change.after)
        if new is None:
            state[change.key] = None
        else:
            fields = state.get(change.key) or {}
            state[change.key] = {
                name: value for name, value in fields.items() if name not in (old or ())
            } | new


def _fits(state: State, action: Action) -> bool:
    """Tell whether an action could have been taken in this state."""
    moves_things = False
    for change in action.changes:
        fields = state.get(change.key)
        if (fields is None) != (change.before is None):
            return False
        before = change.before or {}
        names = {*before, *(change.after or ())}
        if fields and any(fields.get(name) != before.get(name) for name in names):
            return False
        moves_things = moves_things or not names.isdisjoint(_PLACING_FIELDS)
    after: State = ChainMap({}, state)
    _apply(after, action.changes)
    if not _is_in_its_scene(after, action):
        return False
    concerned = (f"thing {thing}" for thing in action.about)
    if not action.replaces and not all(state.get(key) or after.get(key) for key in concerned):
        return False
    return not moves_things or _is_every_thing_placed(after)


def _is_in_its_scene(state: State, action: Action) -> bool:
    """Tell whether a state has its scenes, and is in the scene and round that were logged with an action."""
    table = state.get("table") or {}
    for number in (table.get("scene", 1), table.get("presented", 1), table.get("scenes", 1)):
        if number > table.get("scenes", 1) or not state.get(f"scene {number}"):
            return False
    scene = state[f"scene {table.get('scene', 1)}"] or {}
    return (scene.get("name"), scene.get("round", 0)) == (action.scene, action.round)


def _is_every_thing_placed(state: State) -> bool:
    """Tell whether each thing has its scene or its owner, and no two things in one place share a name."""
    things = [fields for key, fields in state.items() if fields and key.startswith("thing ")]
    if not all(state.get(f"scene {thing['scene']}") for thing in things if "scene" in thing):
        return False
    places = {(thing.get("owner"), thing.get("scene"), thing.get("name")) for thing in things}
    owners = (state.get(f"thing {thing['owner']}") for thing in things if "owner" in thing)
    return len(places) == len(things) and all(owner and "owner" not in owner for owner in owners)


def _placed(state: State, standing: Iterable[Action], action: Action) -> Placed:
    """Place an action, given the state before it and the actions that then stood, latest first.

    One that ran others again becomes a branch from before the first of them.
    """
    standing = iter(standing)
    parent = next(standing, None)
    undo_to = parent.id if parent else 0
    if not action.replaces:
        return Placed(action, undo_to, undo_to, action.changes)
    before: ChainMap[str, Fields | None] = ChainMap({}, state)
    while parent and parent.id >= action.replaces:
        _apply(before, parent.changes, back=True)
        parent = next(standing, None)
    after: ChainMap[str, Fields | None] = ChainMap({}, state)
    _apply(after, action.changes)
    keys = {**before.maps[0], **after.maps[0]}
    changes = [
        Change(key, before.get(key), after.get(key)) for key in keys if before.get(key) != after.get(key)
    ]
    return Placed(action, parent.id if parent else 0, undo_to, changes)


class _Moment:
    """The session just after a dropped action, in one of the ways that it could have gone."""

    def __init__(self, state: State, action: Action | None = None, parent: "_Moment | None" = None) -> None:
        self.state: ChainMap[str, Fields | None] = ChainMap({}, state)
        self.action = action
        self.parent = parent
        self.previous: _Moment | None = None  # after the action that was logged before this one
        self.path = 0  # the same for two moments that the same actions led to
        if parent and action:
            self.path = hash((parent.path, action.id))

    def followed_by(self, action: Action, previous: "_Moment") -> "_Moment":
        changed, unchanged = self.state.maps
        moment = _Moment(unchanged, action, self)
        moment.state.update(changed)
        moment.previous = previous
        _apply(moment.state, action.changes)
        return moment

    def lineage(self) -> Iterator["_Moment"]:
        moment: _Moment | None = self
        while moment:
            yield moment
            moment = moment.parent


def _continuations(histories: Sequence[_Moment], action: Action) -> Iterator[_Moment]:
    """Yield each way that an action could come next, those with the fewest undos first."""
    for last in histories:
        tries_left = None
        for moment in last.lineage():
            if _fits(moment.state, action):
                yield moment.followed_by(action, last)
                tries_left = _MOST_MISFITS
            elif tries_left == 0:
                break
            elif tries_left:
                tries_left -= 1


def _place_dropped(state: State, standing: Sequence[Action], run: Sequence[Action]) -> Iterator[Placed]:
    """Place a run of dropped actions. Where several histories fit, take the one with the fewest undos."""
    histories = [_Moment(state)]
    all_were_followed = True
    for action in run:
        found = list(islice(_continuations(histories, action), _MOST_HISTORIES))
        all_were_followed = all_were_followed and 0 < len(found) < _MOST_HISTORIES
        histories = found or histories

    chosen: dict[int, _Moment] = {}
    paths: dict[int, set[int]] = {}
    for last in reversed(histories):
        moment: _Moment | None = last
        while moment and moment.action:
            chosen[moment.action.id] = moment
            paths.setdefault(moment.action.id, set()).add(moment.path)
            moment = moment.previous

    for action in run:
        parent = chosen[action.id].parent if action.id in chosen else None
        if parent is None:
            base = standing[-1].id if standing else 0
            yield Placed(action, base, base, (), is_inferred=True, is_lost=True)
            continue
        dropped = (earlier.action for earlier in parent.lineage() if earlier.action)
        placed = _placed(parent.state, chain(dropped, reversed(standing)), action)
        is_sure = action is run[0] or (all_were_followed and len(paths[action.id]) == 1)
        yield placed._replace(is_inferred=not is_sure)


def place_actions(present: State, actions: Sequence[Action]) -> Iterator[Placed]:
    """Give each action its place in the tree, in order."""
    state = dict(present)
    for action in reversed(actions):
        if action.status == "done":
            _apply(state, action.changes, back=True)
    standing: list[Action] = []
    for is_dropped, run in groupby(actions, key=lambda action: action.status == "dropped"):
        if is_dropped:
            yield from _place_dropped(state, standing, list(run))
            continue
        for action in run:
            yield _placed(state, reversed(standing), action)
            _apply(state, action.changes)
            standing.append(action)
