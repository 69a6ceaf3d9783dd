"""Odds worked out on a thread that stands aside whenever a key arrives."""

import time
from collections.abc import Callable
from threading import Thread
from typing import Generic, TypeVar

from dented.core.dice.odds import Budget, Cancelled
from dented.core.errors import Refusal

R = TypeVar("R")
_CALM = 0.03


class Pace:
    """When the last key came."""

    def __init__(self) -> None:
        self.calm_at = 0.0

    def key(self) -> None:
        self.calm_at = time.monotonic() + _CALM


class _PoliteBudget(Budget):
    def __init__(self, pace: Pace) -> None:
        super().__init__()
        self._pace = pace

    def spend(self, steps: int) -> None:
        while not self.cancelled and (wait := self._pace.calm_at - time.monotonic()) > 0:
            time.sleep(wait)
        super().spend(steps)


class Job(Generic[R]):
    def __init__(self, work: Callable[[Budget], R], pace: Pace, wake: Callable[[], None]) -> None:
        self.result: R | None = None
        self.refusal = ""
        self._budget = _PoliteBudget(pace)
        Thread(target=self._run, args=(work, wake), daemon=True).start()

    def _run(self, work: Callable[[Budget], R], wake: Callable[[], None]) -> None:
        try:
            self._budget.spend(0)
            self.result = work(self._budget)
        except Cancelled:
            return
        except Refusal as refusal:
            self.refusal = str(refusal)
        wake()

    def cancel(self) -> None:
        self._budget.cancelled = True
