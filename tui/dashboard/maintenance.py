"""What a dashboard does between keys: backups, a look at the packs, and keeping the session file whole."""

import time
from collections.abc import Callable
from math import inf
from queue import SimpleQueue
from threading import Thread

from dented.core.errors import Refusal
from dented.core.session import Session

BackUp = Callable[[int, bool], None]  # given the revision, and whether to back up even if none is due
_BETWEEN_BACKUPS = 2.0
_LULL = 1.0


class Chores:
    def __init__(self, session: Session, back_up: BackUp | None) -> None:
        self._session = session
        self._back_up = back_up
        self._thread: Thread | None = None
        self._next_backup = time.monotonic() + _BETWEEN_BACKUPS
        self._revision = 0
        self._next_fold = inf
        self._complaint = ""
        self._news: SimpleQueue[str] = SimpleQueue()

    def tick(self) -> str:
        """Start whatever is due, and return anything that the GM should be told."""
        self._fold()
        if self._thread is None:
            self._start(self._check_packs)
        elif self._back_up and time.monotonic() > self._next_backup and not self._thread.is_alive():
            self._next_backup = time.monotonic() + _BETWEEN_BACKUPS
            self._start(self._backup)
        return "" if self._news.empty() else self._news.get()

    def _fold(self) -> None:
        """In the first lull after an action, so that the file can be copied alone however this ends."""
        store, now = self._session.store, time.monotonic()
        if store.revision != self._revision:
            self._revision, self._next_fold = store.revision, now + _LULL
        elif now > self._next_fold:
            self._next_fold = inf if store.checkpoint() else now + _LULL

    def _start(self, work: Callable[[], None]) -> None:
        self._thread = Thread(target=work, daemon=True)
        self._thread.start()

    def _check_packs(self) -> None:
        from dented.content.catalogue.library import Library

        if faults := Library(self._session.game).faults():
            self._news.put("\n".join(faults))

    def _backup(self, *, now: bool = False) -> None:
        try:
            if self._back_up:
                self._back_up(self._session.store.revision, now)
        except Refusal as refusal:
            self._next_backup = time.monotonic() + 30
            if str(refusal) != self._complaint:
                self._complaint = str(refusal)
                self._news.put(f"No backup was made. {refusal}")

    def finish(self) -> None:
        if self._thread:
            self._thread.join(timeout=1)
        self._backup(now=True)
