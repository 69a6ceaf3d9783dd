"""Keeps the traceback of each unexpected error that a page survives, in a private file."""

import os
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

from dented.content import paths
from dented.core.atomic_files import new_file
from dented.core.errors import Refusal
from dented.core.text import clean

MOST_FILES = 20
LARGEST_FILE = 64 * 1024  # bytes
_CUT = b"\n[cut]\n"


class FaultLog:
    """Writes one file for each distinct fault. Any thread may use it."""

    def __init__(self) -> None:
        self._folder = paths.data() / "faults"
        self._files: dict[object, Path | None] = {}  # by signature
        self._lock = threading.Lock()

    def has_seen(self, error: Exception) -> bool:
        """Return whether the same fault has been recorded before."""
        return _signature(error) in self._files

    def record(self, error: Exception) -> Path | None:
        """Return the file that has this fault's traceback, or None if it cannot be written.

        A fault that recurs keeps its first file, so that it cannot crowd out the others.
        """
        signature = _signature(error)
        with self._lock:
            path = self._files.get(signature)
            if path is None or not os.path.exists(path):
                path = self._write(error)
                self._files[signature] = path
            return path

    def _write(self, error: Exception) -> Path | None:
        stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
        path = self._folder / f"{stamp}-{os.urandom(3).hex()}.txt"
        try:
            with new_file(path, overwrite=True) as file:
                file.write_bytes(_report(error))
        except (OSError, Refusal):
            return None
        with suppress(OSError):
            self._remove_oldest(keeping=path)
        return path

    def _remove_oldest(self, keeping: Path) -> None:
        others = [path for path in self._folder.glob("[0-9]*.txt") if path != keeping]
        newest_first = sorted(others, reverse=True)
        for path in newest_first[MOST_FILES - 1 :]:
            path.unlink(missing_ok=True)


def _signature(error: Exception) -> object:
    """Return what two occurrences of one fault share: the error's type, and the lines that led to it."""
    frames = traceback.walk_tb(error.__traceback__)
    return (type(error), *((frame.f_code.co_filename, line) for frame, line in frames))


def _report(error: Exception) -> bytes:
    """Return the traceback, which has no local variables. One that is too long loses its middle."""
    report = clean("".join(traceback.format_exception(error)), lines=True).encode()
    if len(report) <= LARGEST_FILE:
        return report
    half = (LARGEST_FILE - len(_CUT)) // 2
    shortened = report[:half] + _CUT + report[-half:]
    return shortened.decode(errors="ignore").encode()  # without any character that was cut in two
