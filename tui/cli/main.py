"""Reads the command line, runs a subcommand, and turns any refusal into a message."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from dented.core.errors import Refusal
from dented.core.text import clean

# Each subcommand's module has `declare_NAME(parser)` and `run_NAME(args)`.
COMMANDS = {
    "play": ("play", "Open a session in the dashboard"),
    "demo": ("play", "Try a ready scene; nothing is saved"),
    "watch": ("play", "Show the players' live, read-only view"),
    "do": ("do", "Run commands from arguments or standard input"),
    "sessions": ("sessions", "List the saved sessions"),
    "log": ("sessions", "Print a session's log as text or Markdown"),
    "export": ("sessions", "Write a whole session as TOML"),
    "restore": ("sessions", "Make a session from an export or a backup"),
    "pack": ("pack", "List, show, check, make, add, update and remove content packs"),
    "import": ("pack_import", "Turn Foundry VTT or Pathbuilder JSON into a pack"),
}


def _overview() -> argparse.ArgumentParser:
    from importlib.metadata import version

    parser = argparse.ArgumentParser(
        prog="dented",
        description="Track damage to doors, traps, shields, armor and those who carry them.",
        epilog="With no command, the last session opens. Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"dented {version('dented')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, (_, text) in COMMANDS.items():
        commands.add_parser(name, help=text)
    return parser


def _dispatch(words: Sequence[str]) -> int:
    name, *rest = words or ["play"]
    if name not in COMMANDS:
        _overview().parse_args(words)
    module: Any = import_module(f"dented.tui.cli.{COMMANDS[name][0]}")
    parser = argparse.ArgumentParser(prog=f"dented {name}", description=COMMANDS[name][1])
    getattr(module, f"declare_{name}")(parser)
    # Options may stand between positionals, which argparse allows only where there are no subcommands.
    args = parser.parse_args(rest) if name == "pack" else parser.parse_intermixed_args(rest)
    return int(getattr(module, f"run_{name}")(args) or 0)


def complain(message: object) -> None:
    print(f"dented: {clean(str(message), lines=True)}", file=sys.stderr)


def main(words: Sequence[str] | None = None) -> int:
    # Start-up makes many objects that all live on, so collecting them early is wasted time.
    gc.set_threshold(200_000, 20, 100)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _dispatch(sys.argv[1:] if words is None else words)
        sys.stdout.flush()
        return status
    except Refusal as refusal:
        complain(refusal)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
    return 1
