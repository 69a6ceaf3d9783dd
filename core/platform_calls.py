"""All that differs between Windows and other systems: locks, syncs, names and processes."""

import os
import re
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"

_NOT_ON_WINDOWS = (
    r'(?is).*[<>:"/\\|?*\0-\x1f].*|.*[. ]|(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?'
)
_TRIES_TO_MOVE = 40

if sys.platform == "win32":
    import filelock

    class Lock:
        """An exclusive lock for a file or a folder, which ends when its holder does.

        Windows would keep SQLite out of a file that is locked or held open, so this is on one beside it.
        """

        def __init__(self, path: Path) -> None:
            file = path / ".dented.lock" if path.is_dir() else f"{path}.lock"
            self._lock = filelock.FileLock(file, thread_local=False)

        def acquire(self, *, wait: bool) -> bool:
            """Take the lock, and say if that was done."""
            try:
                self._lock.acquire(blocking=wait)
            except filelock.Timeout:
                return False
            return True

        def release(self) -> None:
            self._lock.release()

        def close(self) -> None:
            self._lock.release(force=True)

    def sync(path: Path) -> None:
        """Wait until a file is on the disk. NTFS journals folders, and has no call to sync one."""
        if not path.is_dir():
            with path.open("r+b") as file:
                os.fsync(file.fileno())

    def lower_priority() -> None:
        """Let other processes go first."""
        import ctypes

        below_normal = 0x4000
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), below_normal)

    def kill_with_children(pid: int) -> None:
        """Kill a process and those that it started."""
        import subprocess

        subprocess.run(["taskkill", "/f", "/t", "/pid", str(pid)], capture_output=True)
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)

    def shell_line(words: Sequence[str]) -> str:
        """Write words as they would be typed in a shell."""
        return " ".join(word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"' for word in words)

else:
    import fcntl

    class Lock:
        """An exclusive lock on a file or a folder, which ends when its holder does.

        It shuts out every other, even in this process. `filelock` will not do here: it empties the file.
        """

        def __init__(self, path: Path) -> None:
            self._descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)

        def acquire(self, *, wait: bool) -> bool:
            """Take the lock, and say if that was done."""
            try:
                fcntl.flock(self._descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
            return True

        def release(self) -> None:
            fcntl.flock(self._descriptor, fcntl.LOCK_UN)

        def close(self) -> None:
            os.close(self._descriptor)

    def sync(path: Path) -> None:
        """Wait until a file or folder is on the disk itself. On macOS, fsync stops at the drive's cache."""
        descriptor = os.open(path, os.O_RDONLY)
        try:
            if hasattr(fcntl, "F_FULLFSYNC"):
                with suppress(OSError):  # not every file system has it
                    fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                    return
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

    def lower_priority() -> None:
        """Let other processes go first."""
        os.nice(10)

    def kill_with_children(pid: int) -> None:
        """Kill a process that leads its own group, and those that it started."""
        os.killpg(pid, signal.SIGKILL)

    def shell_line(words: Sequence[str]) -> str:
        """Write words as they would be typed in a shell."""
        import shlex

        return shlex.join(words)


def is_usable_name(name: str) -> bool:
    """Tell whether a file can have this name. Windows keeps some for devices, and drops a last dot."""
    return not (IS_WINDOWS and re.fullmatch(_NOT_ON_WINDOWS, name))


def move(source: Path, destination: Path) -> None:
    """Rename a file or a folder, over any file there. Windows refuses while either is open, so wait."""
    if IS_WINDOWS:
        for _ in range(_TRIES_TO_MOVE):
            with suppress(PermissionError):
                os.replace(source, destination)
                return
            time.sleep(0.05)
    os.replace(source, destination)
