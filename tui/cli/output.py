"""What every subcommand needs of the standard streams."""

import io
import sys

from dented.core.text import clean


def prepare_streams() -> None:
    """Make standard output and error write UTF-8, whatever the locale."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def complain(message: object) -> None:
    """Print a message on standard error, after the program's name and without any control codes."""
    print(f"dented: {clean(str(message), lines=True)}", file=sys.stderr)
