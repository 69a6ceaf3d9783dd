"""Caches each loaded pack on disk, so that its TOML is parsed again only when its files change."""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from dented.content import paths
from dented.content.packs.model import Pack
from dented.content.packs.packed_list import PackedList, encoded
from dented.core.atomic_files import new_file
from dented.core.catalogue import Entry

Fingerprint = list[tuple[bytes, int, int, int]]  # each file's path, size, mtime and ctime


class _CachedPack(msgspec.Struct):
    """The contents of a cache file."""

    fingerprint: Fingerprint
    pack: Pack  # without its entries
    entries: bytes  # these two are from `packed_list.encoded`
    sizes: list[int]
    checksum: int  # of those two, since damage would otherwise show only when an entry is read


def fingerprint(path: Path) -> Fingerprint:
    """Return a value that changes when any file of the pack changes, or Dented is upgraded."""
    result: Fingerprint = []
    for file in (Path(__file__), path, *paths.visible_files(path)):
        with suppress(OSError):
            status = file.stat()
            result.append((bytes(file), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return result


def load(path: Path) -> Pack:
    """Return the pack at `path`, from the cache if that is up to date."""
    current = fingerprint(path)
    cache_file = paths.cache() / f"pack-{zlib.crc32(bytes(path)):08x}.index"
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        cached = msgspec.msgpack.decode(cache_file.read_bytes(), type=_CachedPack)
        if cached.fingerprint == current and cached.checksum == _checksum(cached.entries, cached.sizes):
            return replace(cached.pack, entries=PackedList(Entry, cached.entries, cached.sizes))
    from dented.content.packs.loader import load_pack  # a start with a warm cache does not need it

    pack = load_pack(path).pack
    with suppress(OSError, UnicodeError), new_file(cache_file, overwrite=True) as partial:
        entries, sizes = encoded(pack.entries)
        cached = _CachedPack(current, replace(pack, entries=[]), entries, sizes, _checksum(entries, sizes))
        partial.write_bytes(msgspec.msgpack.encode(cached))
    return pack


def _checksum(entries: bytes, sizes: list[int]) -> int:
    return zlib.crc32(entries, zlib.crc32(msgspec.msgpack.encode(sizes)))
