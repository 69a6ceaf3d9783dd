"""What a command changed, field by field: enough to undo and redo it without running any rule."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from dented.core.state.compact import Compact
from dented.core.state.records import Count, Counter, Record, Scene, SessionState, T, Thing
from dented.core.state.world import SESSION_KEY, World

Fields = dict[str, Any]  # a record as JSON data, without its defaults
_RECORD_TYPES: dict[str, type[Record]] = {SESSION_KEY: SessionState, "scene": Scene, "count": Counter}


class Splice(Compact, frozen=True):
    """An edit within a text or a list, so that one more note does not store all the others again."""

    field: str
    start: Count
    removed: Any
    inserted: Any

    def applied_to(self, value: Any) -> Any:
        """Make the edit. Raises ValueError if the value does not have what it removes."""
        if isinstance(value, tuple):
            value = list(value)
        end = self.start + len(self.removed)
        if not isinstance(value, str | list) or end > len(value):
            raise ValueError(f"an edit of {self.field} does not fit it")
        return value[: self.start] + self.inserted + value[end:]


class Change(Compact, frozen=True):
    """The fields of one record that differ. With no `before` it was made; with no `after`, removed."""

    key: str
    before: Fields | None = None
    after: Fields | None = None
    splices: tuple[Splice, ...] = ()

    def inverse(self) -> "Change":
        """Give the change that undoes this one."""
        splices = tuple(Splice(edit.field, edit.start, edit.inserted, edit.removed) for edit in self.splices)
        return Change(self.key, self.after, self.before, splices)

    def applied_to(self, fields: Fields | None) -> Fields | None:
        """Give a record's fields after this change."""
        if self.after is None:
            return None
        replaced = self.before or {}
        result = {name: value for name, value in (fields or {}).items() if name not in replaced}
        result |= self.after
        for splice in self.splices:
            result[splice.field] = splice.applied_to(result.get(splice.field))
        return result


def record_type(key: str, thing_type: type[Thing]) -> type[Record]:
    """Give the type of the record that is stored under a key."""
    return _RECORD_TYPES.get(key.partition(" ")[0], thing_type)


def made_by(draft: World[T]) -> tuple[Change, ...]:
    """List how a draft differs from the world under it."""
    assert draft.under
    found = []
    for key, record in draft.written():
        earlier = draft.under.read(key)
        if earlier != record:
            found.append(between(key, msgspec.to_builtins(earlier), msgspec.to_builtins(record)))
    return tuple(found)


def between(key: str, before: Fields | None, after: Fields | None) -> Change:
    """Give the change from one version of a record to another."""
    if before is None or after is None:
        return Change(key, before, after)
    old = {name: value for name, value in before.items() if name not in after or after[name] != value}
    new = {name: value for name, value in after.items() if name not in before or before[name] != value}
    splices = []
    for name in [name for name in old if name in new]:
        if splice := _splice(name, old[name], new[name]):
            splices.append(splice)
            del old[name], new[name]
    return Change(key, old, new, tuple(splices))


def _splice(field: str, old: object, new: object) -> Splice | None:
    """Describe a change as an edit, where the two values share a start or an end."""
    if isinstance(old, str) and isinstance(new, str):
        return Splice(field, len(old), "", new[len(old) :]) if new.startswith(old) else None
    if not (isinstance(old, list | tuple) and isinstance(new, list | tuple)):
        return None
    start = _shared_length(old, new)
    end = _shared_length(old[start:][::-1], new[start:][::-1])
    if not start and not end:
        return None
    return Splice(field, start, list(old[start : len(old) - end]), list(new[start : len(new) - end]))


def _shared_length(one: Sequence[object], other: Sequence[object]) -> int:
    for index, (left, right) in enumerate(zip(one, other, strict=False)):
        if left != right:
            return index
    return min(len(one), len(other))


def undoing(changes: Sequence[Change]) -> list[Change]:
    """List the changes that undo these."""
    return [change.inverse() for change in changes]


def apply(world: World[T], changes: Iterable[Change], thing_type: type[T]) -> None:
    """Make changes, in order. Raises msgspec.ValidationError if a record would end up invalid."""
    edited: dict[str, Fields | None] = {}
    for change in changes:
        if change.key not in edited:
            edited[change.key] = msgspec.to_builtins(world.read(change.key))
        edited[change.key] = change.applied_to(edited[change.key])
    for key, fields in edited.items():
        world.write(key, None if fields is None else msgspec.convert(fields, record_type(key, thing_type)))
