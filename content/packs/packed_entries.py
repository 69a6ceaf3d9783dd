"""A pack's entries as they are cached. Each is read when it is wanted, in a sixth of the memory."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import overload

import msgspec

from dented.core.catalogue import Entry

_decode = msgspec.msgpack.Decoder(Entry).decode


def encoded(entries: Iterable[Entry]) -> tuple[bytes, list[int]]:
    """Give some entries as MessagePack, end to end, and the size of each."""
    parts = list(map(msgspec.msgpack.encode, entries))
    return b"".join(parts), list(map(len, parts))


class PackedEntries(Sequence[Entry]):
    """The entries that `encoded` was given."""

    def __init__(self, data: bytes, sizes: Iterable[int]) -> None:
        self._data = data
        self._starts = array("Q", accumulate(sizes, initial=0))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __iter__(self) -> Iterator[Entry]:
        return map(self._read, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Entry: ...

    @overload
    def __getitem__(self, index: slice) -> list[Entry]: ...

    def __getitem__(self, index: int | slice) -> Entry | list[Entry]:
        positions = range(len(self))
        if isinstance(index, slice):
            return list(map(self._read, positions[index]))
        return self._read(positions[index])

    def _read(self, position: int) -> Entry:
        return _decode(self._data[self._starts[position] : self._starts[position + 1]])
