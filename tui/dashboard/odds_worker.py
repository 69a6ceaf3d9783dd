"""Works out odds on threads that pause whenever a key arrives, so that typing never lags."""

import time
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Generic, NamedTuple, TypeVar

from typing_extensions import override

from dented.core.dice import odds
from dented.core.errors import Refusal
from dented.core.projections import odds_text
from dented.tui.toolkit.page import Window

Result = TypeVar("Result")
_PAUSE_AFTER_KEY = 0.03  # seconds


class _PausingBudget(odds.Budget):
    """A budget that holds up the work until the time that `resume_at` gives."""

    def __init__(self, resume_at: Callable[[], float]) -> None:
        super().__init__()
        self._resume_at = resume_at

    @override
    def spend(self, steps: int) -> None:
        while not self.cancelled:
            wait = self._resume_at() - time.monotonic()
            if wait <= 0:
                break
            time.sleep(wait)
        super().spend(steps)


class Job(Generic[Result]):
    """One calculation. It has neither a result nor a refusal until its thread has finished."""

    def __init__(self, budget: odds.Budget) -> None:
        self.budget = budget
        self.result: Result | None = None
        self.refusal = ""

    def cancel(self) -> None:
        """Stop the calculation at its next step."""
        self.budget.cancelled = True


class ShownOdds(NamedTuple):
    """The question that the detail panel shows, and the job that answers it."""

    question: odds.Question
    job: Job[odds.Odds]

    def in_words(self) -> str:
        """Return the answer as a sentence, or else why there is none yet."""
        if self.job.result:
            return odds_text.in_words(self.question, self.job.result)
        return self.job.refusal or f"Odds for {self.question.label}…"


class OddsWorker:
    """Starts jobs, and has the window painted as each one finishes."""

    def __init__(self, window: Window, report_fault: Callable[[Exception], None]) -> None:
        self._window = window
        self._report_fault = report_fault
        self._resume_at = 0.0
        self.shown: ShownOdds | None = None

    def pause_for_key(self) -> None:
        """Pause every job for long enough to handle a key and draw its result."""
        self._resume_at = time.monotonic() + _PAUSE_AFTER_KEY

    def show(self, question: odds.Question | None) -> None:
        """Start on a question for the detail panel, in place of any earlier one."""
        self.clear()
        if question:
            self.shown = ShownOdds(question, self.start(partial(odds.solve, question)))

    def clear(self) -> None:
        """Take any question off the detail panel, and stop working on it."""
        if self.shown:
            self.shown.job.cancel()
        self.shown = None

    def start(self, work: Callable[[odds.Budget], Result]) -> Job[Result]:
        """Run a calculation on a thread of its own."""
        job: Job[Result] = Job(_PausingBudget(lambda: self._resume_at))
        Thread(target=self._run, args=(job, work), daemon=True).start()
        return job

    def _run(self, job: Job[Result], work: Callable[[odds.Budget], Result]) -> None:
        try:
            job.budget.spend(0)  # waits until the key that asked for it has been drawn
            job.result = work(job.budget)
        except odds.Cancelled:
            return
        except Refusal as refusal:
            job.refusal = str(refusal)
        except Exception as error:
            self._report_fault(error)
            job.refusal = "Dented has a fault, so these odds are not known."
        self._window.request_paint()
