"""File locks and syncs: the calls that differ from one operating system to another."""

import fcntl
import os
from contextlib import suppress


def full_sync(descriptor: int) -> None:
    """Wait until a file is on the disk itself. On macOS, fsync stops at the drive's cache."""
    if hasattr(fcntl, "F_FULLFSYNC"):
        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def lock(descriptor: int) -> None:
    """Wait for an exclusive lock on a file.

    It shuts out every other descriptor, even in this process, and ends when this one is closed.
    """
    fcntl.flock(descriptor, fcntl.LOCK_EX)


def try_lock(descriptor: int) -> bool:
    """Take the same lock as `lock` if it is free, and say if it was."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def unlock(descriptor: int) -> None:
    fcntl.flock(descriptor, fcntl.LOCK_UN)
