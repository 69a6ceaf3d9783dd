"""Indexes that find the ids of things without looking at every one."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from dented.core.state.packed import Listed
from dented.core.text import normalize

_LAST_CHARACTER = "\U0010ffff"
Indexed = TypeVar("Indexed", bound=Listed)


class KeyIndex(Generic[Indexed]):
    """Things' ids by some key of theirs. A thing whose key is false is left out."""

    def __init__(self, key_of: Callable[[Indexed], Hashable], things: Iterable[Indexed]) -> None:
        self._key_of = key_of
        self._ids: dict[Hashable, list[int]] = {}
        for thing in things:
            if key := key_of(thing):
                self._ids.setdefault(key, []).append(thing.id)
        for ids in self._ids.values():
            ids.sort()

    def ids(self, key: Hashable) -> Sequence[int]:
        """List the ids that have a key, lowest first."""
        return self._ids.get(key, ())

    def counts(self) -> dict[Hashable, int]:
        """Count the things that have each key."""
        return {key: len(ids) for key, ids in self._ids.items() if ids}

    def update(self, before: Indexed | None, after: Indexed | None) -> None:
        """Follow one thing as it is added, changed or removed."""
        old_key = before and self._key_of(before)
        new_key = after and self._key_of(after)
        if old_key == new_key:
            return
        if before and old_key:
            ids = self._ids[old_key]
            del ids[bisect_left(ids, before.id)]
        if after and new_key:
            insort(self._ids.setdefault(new_key, []), after.id)


class NameIndex:
    """Things' ids in the order of their normalized names. Every text that it is asked for is normalized."""

    def __init__(self, things: Iterable[Listed]) -> None:
        names = {thing.id: normalize(thing.name) for thing in things}
        self._ids = sorted(names, key=names.__getitem__)
        self._names = [names[thing_id] for thing_id in self._ids]

    def named(self, name: str) -> list[int]:
        """List the ids that have a name."""
        return self._between(name, name)

    def starting(self, start: str) -> list[int]:
        """List the ids whose names start with some text."""
        return self._between(start, start + _LAST_CHARACTER)

    def chosen(self, choose: Callable[[Sequence[str]], Iterable[int]]) -> list[int]:
        """List the ids of the names that a function picks from them all. It gives their positions."""
        return [self._ids[position] for position in choose(self._names)]

    def _between(self, first: str, last: str) -> list[int]:
        return self._ids[bisect_left(self._names, first) : bisect_right(self._names, last)]

    def update(self, before: Listed | None, after: Listed | None) -> None:
        """Follow one thing as it is added, changed or removed."""
        if before and after and before.name == after.name:
            return
        if before:
            position = self._ids.index(before.id, bisect_left(self._names, normalize(before.name)))
            del self._names[position], self._ids[position]
        if after:
            name = normalize(after.name)
            position = bisect_right(self._names, name)
            self._names.insert(position, name)
            self._ids.insert(position, after.id)
