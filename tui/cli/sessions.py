"""`dented sessions`: lists the saved sessions."""

import argparse
import time
from pathlib import Path

from dented.content import sessions
from dented.core.errors import Refusal
from dented.core.text import clean, counted


def declare(parser: argparse.ArgumentParser) -> None:
    """Add nothing, since `dented sessions` takes no arguments."""


def run(args: argparse.Namespace) -> int:
    """Print each session's name, when it was last written, its game and its length."""
    paths = sessions.saved()
    if not paths:
        print("There are no sessions yet. 'dented play NAME' starts one.")
        return 0
    name_width = max(len(path.stem) for path in paths)
    for path in paths:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(sessions.last_written(path)))
        print(f"{clean(path.stem):<{name_width}}  {when}  {_summary(path)}")
    return 0


def _summary(path: Path) -> str:
    """Return a session's game and length, or why it cannot be read."""
    try:
        with sessions.open_store(path, writable=False, load=False, offer=False) as store:
            return f"{store.game.id:<5} {counted(store.count_actions(), 'action')}"
    except Refusal as refusal:
        return clean(str(refusal))
