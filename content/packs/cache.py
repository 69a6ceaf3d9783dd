"""Finds the packs on this machine. Each is parsed once, and read from an index until its files change."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from dented.content import paths as folders
from dented.content.packs.model import BUILT_IN, Pack, Problem
from dented.core.atomic_files import new_file
from dented.core.rules import game_ids
from dented.core.text import clean

Stamp = list[tuple[bytes, int, int, int]]
PREVIOUS = ".previous"  # `.NAME.previous` is a pack that is being replaced, and counts until `NAME` is there


class _Index(msgspec.Struct):
    stamp: Stamp
    pack: Pack


def installed_paths() -> list[Path]:
    with suppress(OSError):
        there = set(folders.packs().iterdir())
        paths = (
            path
            for path in there
            if not path.name.startswith(".") or (path.suffix == PREVIOUS and successor(path) not in there)
        )
        return sorted(path for path in paths if path.suffix.lower() == ".toml" or os.path.isdir(path))
    return []


def successor(previous: Path) -> Path:
    return previous.with_name(previous.stem[1:])


def stamp(path: Path) -> Stamp:
    """Changes when any file of the pack does, or Dented itself."""
    files = [Path(__file__), path]
    for folder, inner, names in os.walk(path):
        inner[:] = [name for name in inner if not name.startswith(".")]
        files += [Path(folder, name) for name in sorted(names)]
    found: Stamp = []
    for file in files:
        with suppress(OSError):
            status = file.stat()
            found.append((bytes(file), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return found


def load(path: Path) -> Pack:
    now, file = stamp(path), folders.cache() / f"pack-{zlib.crc32(bytes(path)):08x}.index"
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        index = msgspec.msgpack.decode(file.read_bytes(), type=_Index)
        if index.stamp == now:
            return index.pack
    from dented.content.packs.loader import read_pack

    pack = read_pack(path)
    with suppress(OSError, UnicodeError), new_file(file, overwrite=True) as partial:
        partial.write_bytes(msgspec.msgpack.encode(_Index(now, pack)))
    return pack


def built_in(rules: str) -> Pack:
    return load(BUILT_IN / f"{rules}.toml")


def installed() -> list[Pack]:
    """Every pack in the user's folder, of any game, broken ones included."""
    packs, owners = [load(path) for path in installed_paths()], dict.fromkeys(game_ids(), "a built-in pack")
    for pack in packs:
        name = clean(Path(pack.path).name)
        if pack.id in owners and not pack.problems:
            pack.problems.append(
                Problem(name, f"It is also the id of {owners[pack.id]}. Change it.", "pack", "id")
            )
        elif pack.id and not pack.problems:
            owners[pack.id] = name
    return packs
