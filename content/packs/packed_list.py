"""A long list that is kept as MessagePack, in a fraction of the memory, and read an item at a time."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TypeVar, overload

import msgspec

Item = TypeVar("Item")


def encoded(items: Iterable[object]) -> tuple[bytes, list[int]]:
    """Give some items as MessagePack, end to end, and the size of each."""
    parts = list(map(msgspec.msgpack.encode, items))
    return b"".join(parts), list(map(len, parts))


class PackedList(Sequence[Item]):
    """The items that `encoded` was given."""

    def __init__(self, item_type: type[Item], data: bytes, sizes: Iterable[int]) -> None:
        self._decode = msgspec.msgpack.Decoder(item_type).decode
        self._data = data
        self._starts = array("Q", accumulate(sizes, initial=0))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __iter__(self) -> Iterator[Item]:
        return map(self._read, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Item: ...

    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...

    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        positions = range(len(self))
        if isinstance(index, slice):
            return list(map(self._read, positions[index]))
        return self._read(positions[index])

    def _read(self, position: int) -> Item:
        return self._decode(self._data[self._starts[position] : self._starts[position + 1]])
