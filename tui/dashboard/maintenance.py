"""The upkeep of a dashboard's files: it checks the packs, takes backups and checkpoints the WAL."""

import time
from collections.abc import Callable
from math import inf
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Protocol

from dented.core.errors import Refusal
from dented.core.session import Session

# In seconds.
_BETWEEN_BACKUPS = 2.0
_AFTER_FAILED_BACKUP = 30.0
_BEFORE_CHECKPOINT = 1.0


class BackUp(Protocol):
    """A function that backs up the session."""

    def __call__(self, path: Path, revision: int, *, now: bool) -> None:
        """Take a backup if one is due, or with `now` if anything has changed since the last."""


class Maintenance:
    """Runs the periodic tasks. The slow ones go on a thread, one at a time."""

    def __init__(
        self,
        session: Session,
        back_up: BackUp | None,
        read_packs: Callable[[], list[str]],
        report_fault: Callable[[Exception], None],
    ) -> None:
        """`read_packs` returns what is wrong with any of them."""
        self._read_packs = read_packs
        self._session = session
        self._back_up = back_up
        self._report_fault = report_fault
        self._thread: Thread | None = None
        self._backup_due = time.monotonic() + _BETWEEN_BACKUPS
        self._checkpoint_due = inf
        self._revision = 0
        self._last_backup_refusal = ""
        self._warnings: SimpleQueue[str] = SimpleQueue()

    def tick(self) -> str:
        """Start whatever is due, and return a warning for the GM if there is one."""
        self._checkpoint_when_idle()
        if self._thread is None:
            self._start(self._check_packs)
        elif self._back_up and time.monotonic() > self._backup_due and not self._thread.is_alive():
            self._backup_due = time.monotonic() + _BETWEEN_BACKUPS
            self._start(self._take_backup)
        return "" if self._warnings.empty() else self._warnings.get()

    def finish(self) -> None:
        """Wait briefly for any task that is running, then take a last backup."""
        if self._thread:
            self._thread.join(timeout=1)
        self._take_backup(now=True)

    def _checkpoint_when_idle(self) -> None:
        """Checkpoint in the first pause after an action, so that the file is whole without its WAL."""
        store = self._session.store
        now = time.monotonic()
        if store.revision != self._revision:
            self._revision = store.revision
            self._checkpoint_due = now + _BEFORE_CHECKPOINT
        elif now > self._checkpoint_due:
            is_done = store.checkpoint()
            self._checkpoint_due = inf if is_done else now + _BEFORE_CHECKPOINT

    def _start(self, task: Callable[[], None]) -> None:
        self._thread = Thread(target=self._run, args=(task,), daemon=True)
        self._thread.start()

    def _run(self, task: Callable[[], None]) -> None:
        try:
            task()
        except Exception as error:
            self._report_fault(error)

    def _check_packs(self) -> None:
        problems = self._read_packs()
        if problems:
            self._warnings.put("\n".join(problems))

    def _take_backup(self, *, now: bool = False) -> None:
        if self._back_up is None:
            return
        try:
            store = self._session.store
            self._back_up(store.path, store.revision, now=now)
        except Refusal as refusal:
            self._backup_due = time.monotonic() + _AFTER_FAILED_BACKUP
            if str(refusal) != self._last_backup_refusal:
                self._last_backup_refusal = str(refusal)
                self._warnings.put(f"No backup was made. {refusal}")
