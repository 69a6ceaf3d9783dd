"""Spares a large session the check of every page, for as long as nothing else has written to it.

The seal is a checksum of the file's identity, kept in the last digits of its modification time. Any write
or copy breaks it. A file system with coarse times cannot hold one, so there the check always runs.
"""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SMALL = 2_000_000  # in bytes; a file below this is checked at every opening
_MILLISECOND = 1_000_000


def _sealed_time(status: os.stat_result) -> int:
    whole = status.st_mtime_ns // _MILLISECOND * _MILLISECOND
    return whole + 1 + zlib.crc32(f"{status.st_ino} {status.st_size} {whole}".encode()) % (_MILLISECOND - 1)


def holds(path: Path) -> bool:
    with suppress(OSError):
        status = path.stat()
        return status.st_size >= SMALL and status.st_mtime_ns == _sealed_time(status)
    return False


def put(path: Path, checked: os.stat_result) -> None:
    """Seal a file, unless it has changed since it was `checked`."""
    with suppress(OSError):
        if checked.st_size >= SMALL and path.stat().st_mtime_ns == checked.st_mtime_ns:
            os.utime(path, ns=(checked.st_atime_ns, _sealed_time(checked)))


def revoke(path: Path) -> None:
    if holds(path):
        with suppress(OSError):
            os.utime(path)


@contextmanager
def kept(path: Path) -> Iterator[None]:
    """Carry the seal, if there is one, over a write of our own."""
    held = holds(path)
    yield
    if held:
        with suppress(OSError):
            put(path, path.stat())
