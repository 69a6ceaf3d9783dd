"""Shows the progress of a long job on one line of standard error, if that is a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from dented.content.text_files import megabytes
from dented.core.progress import Progress, no_progress

_REDRAW_SECONDS = 0.1
_ERASE_LINE = "\r\x1b[K"


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Yield a function that draws progress, and erase its line afterwards."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    drawn_stage = ""
    next_redraw = 0.0

    def draw(stage: str, done: int, total: int) -> None:
        nonlocal drawn_stage, next_redraw
        if stage == drawn_stage and time.monotonic() < next_redraw:
            return
        drawn_stage = stage
        next_redraw = time.monotonic() + _REDRAW_SECONDS
        print(_ERASE_LINE + _text(stage, done, total), end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if drawn_stage:
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)


def _text(stage: str, done: int, total: int) -> str:
    if total:
        return f"{stage}: {done / total:.0%}"
    if done:
        return f"{stage}: {megabytes(done)}"
    return f"{stage}…"
