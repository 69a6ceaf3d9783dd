"""The lock that keeps a session's write transactions and checkpoints apart, across processes and threads.

SQLite before 3.51.3 can lose a commit that restarts the WAL while another connection is checkpointing (its
"WAL-reset bug"). Its own write lock is no defence: a checkpoint that cannot get it goes on without it.

This lock is taken on the -wal file, which SQLite never locks, and which it deletes only when the last
connection closes. The system releases the lock when its holder dies.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dented.core.platform_calls import Lock

TIMEOUT = 10.0
POLL_INTERVAL = 0.0001  # it never backs off, which would let a busy script starve a dashboard


class LockTimeout(Exception):
    """Another writer kept the write lock past the deadline."""


class WriteLock:
    def __init__(self, wal: Path) -> None:
        """The caller must have a connection open, so that the -wal file exists and stays."""
        self._lock = Lock(wal)

    def acquire(self, timeout: float) -> bool:
        """Wait up to `timeout` seconds for the lock, and say if it was taken."""
        deadline = time.monotonic() + timeout
        while not self._lock.acquire(wait=False):
            if time.monotonic() >= deadline:
                return False
            time.sleep(POLL_INTERVAL)
        return True

    def release(self) -> None:
        self._lock.release()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold the lock, or raise `LockTimeout`."""
        if not self.acquire(TIMEOUT):
            raise LockTimeout
        try:
            yield
        finally:
            self.release()

    @contextmanager
    def attempt(self, timeout: float) -> Iterator[bool]:
        """Hold the lock if it comes free in time, and yield whether it did."""
        is_held = self.acquire(timeout)
        try:
            yield is_held
        finally:
            if is_held:
                self.release()

    def close(self) -> None:
        self._lock.close()
