"""What an action changed, field by field: enough to undo and redo it without running any rule."""

from collections.abc import Iterable
from typing import Any

import msgspec

from dented.core.state.records import Counter, Record, Scene, SessionState, Thing
from dented.core.state.world import World

Fields = dict[str, Any]
_TYPES: dict[str, type[Record]] = {"table": SessionState, "scene": Scene, "count": Counter}


class Change(Record, frozen=True):
    """The fields of one record that differ. With no `before` it was made; with no `after`, removed."""

    key: str
    before: Fields | None = None
    after: Fields | None = None


def record_type(key: str, thing_type: type[Thing]) -> type[Record]:
    return _TYPES.get(key.partition(" ")[0], thing_type)


def between(draft: World[Any]) -> list[Change]:
    assert draft.under
    changes = []
    for key, record in draft.written():
        if (earlier := draft.under.read(key)) == record:
            continue
        before, after = msgspec.to_builtins(earlier), msgspec.to_builtins(record)
        if before is not None and after is not None:
            before, after = _differing(before, after), _differing(after, before)
        changes.append(Change(key, before, after))
    return changes


def _differing(fields: Fields, other: Fields) -> Fields:
    return {name: value for name, value in fields.items() if other.get(name) != value}


def apply(
    world: World[Any], changes: Iterable[Change], thing_type: type[Thing], *, back: bool = False
) -> None:
    """Raises msgspec.ValidationError where the result would not be a valid record."""
    for change in changes:
        old, new = (change.after, change.before) if back else (change.before, change.after)
        if new is None:
            world.write(change.key, None)
            continue
        fields = msgspec.to_builtins(world.read(change.key)) or {}
        kept = {name: value for name, value in fields.items() if name not in (old or ())}
        world.write(change.key, msgspec.convert(kept | new, record_type(change.key, thing_type)))
