"""Spares a large session the check of every page, for as long as nothing else has written to it.

A stamp is a small file in a cache folder. It records the inode, size and times that the session file had when
it was checked, so any write or copy puts it out of date. Losing a stamp costs only one more check.
"""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dented.core import atomic_files

SMALL = 2_000_000  # in bytes; a file below this is checked at every opening
_MILLISECOND = 1_000_000

# The stamp of each session that this process has opened, since whatever finds damage knows only its path.
_stamp_files: dict[Path, Path] = {}


def _describe(status: os.stat_result) -> bytes | None:
    """Return the stamp for a file, or None if it is small or its times are too coarse to show every write."""
    if status.st_size < SMALL or status.st_mtime_ns % _MILLISECOND == 0:
        return None
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}\n".encode()


class IntegrityStamp:
    """The stamp of one session. Without a folder to keep it in, it never holds."""

    def __init__(self, session: Path, folder: Path | None = None) -> None:
        self._session = session
        self._file: Path | None = None
        if folder:
            self._file = folder / f"{zlib.crc32(os.fsencode(os.path.realpath(session))):08x}"
            _stamp_files[session] = self._file

    def holds(self) -> bool:
        """Say if the session file is just as it was when it was last checked."""
        if self._file:
            with suppress(OSError):
                expected = _describe(self._session.stat())
                return expected is not None and self._file.read_bytes() == expected
        return False

    def record(self, checked: os.stat_result) -> None:
        """Note that the file was intact when it had this status. A torn stamp merely fails to hold."""
        stamp = _describe(checked)
        if self._file and stamp:
            with suppress(OSError):
                atomic_files.private_folder(self._file.parent)
                self._file.unlink(missing_ok=True)  # truncating would make ext4 flush it
                self._file.write_bytes(stamp)

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Carry the stamp, if it holds, over a write of our own."""
        held = self.holds()
        yield
        if held and not self.holds():
            with suppress(OSError):
                self.record(self._session.stat())


def revoke(session: Path) -> None:
    """Delete a session's stamp, so that its next opening checks every page."""
    if file := _stamp_files.get(session):
        with suppress(OSError):
            file.unlink()
