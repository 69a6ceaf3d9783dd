"""What every subcommand needs of the standard streams."""

import io
import os
import sys
from contextlib import suppress

from dented.core.text import clean


def prepare_streams() -> None:
    """Put the null device in place of any closed stream, and make output UTF-8 whatever the locale."""
    # In the order of their descriptors, since each `open` takes the lowest that is free. If one stayed
    # free, a later file would get it, and whatever was meant for the stream would be written there.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            null = open(os.devnull, mode, encoding="utf-8")  # noqa: SIM115 - it lasts as long as the process
            os.set_inheritable(null.fileno(), True)
            setattr(sys, name, null)
            setattr(sys, f"__{name}__", null)  # which Textual reads
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def drop_unwritable_output() -> None:
    """Discard output that its stream will not take, which Python would report as an error at exit."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with open(os.devnull, "wb") as null:
                os.dup2(null.fileno(), stream.fileno())


def complain(message: object) -> None:
    """Print a message on standard error, after the program's name and without any control codes."""
    with suppress(OSError):  # there is nowhere else to say it, and the exit status still tells
        print(f"dented: {clean(str(message), lines=True)}", file=sys.stderr)
