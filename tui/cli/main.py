"""Reads the command line, runs a subcommand, and turns any refusal into a message."""

import argparse
import gc
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from dented.core.errors import Refusal
from dented.tui.cli.output import complain, drop_unwritable_output, prepare_streams

_HELP_WIDTH = 79
_INTERRUPTED = 130  # the exit status that SIGINT would give


class SubcommandModule(Protocol):
    """The two functions that each subcommand's module has."""

    def declare(self, parser: argparse.ArgumentParser) -> None:
        """Add the subcommand's arguments to its parser."""

    def run(self, args: argparse.Namespace) -> int:
        """Do the work, and return the exit status. A `Refusal` is printed, and gives status 1."""


class Subcommand(NamedTuple):
    """What is known of a subcommand without importing it."""

    module: str  # in this package
    help: str
    has_subcommands: bool = False


SUBCOMMANDS = {
    "play": Subcommand("play", "Open a session in the dashboard"),
    "demo": Subcommand("demo", "Try a ready scene; nothing is saved"),
    "watch": Subcommand("watch", "Show the players' live, read-only view"),
    "do": Subcommand("do", "Run commands from arguments or standard input"),
    "sessions": Subcommand("sessions", "List the saved sessions"),
    "log": Subcommand("log", "Print a session's log as text or Markdown"),
    "export": Subcommand("export", "Write a whole session as TOML"),
    "restore": Subcommand("restore", "Make a session from an export or a backup"),
    "pack": Subcommand(
        "pack", "List, show, check, make, add, update and remove content packs", has_subcommands=True
    ),
    "import": Subcommand(
        "pack_import", "Turn a spreadsheet, or Foundry VTT or Pathbuilder JSON, into a pack's TOML"
    ),
}


def main(words: Sequence[str] | None = None) -> int:
    """Run `dented` with these arguments, or else the process's own, and return the exit status."""
    # Start-up makes many objects that all live on, so collecting them early is wasted time.
    gc.set_threshold(200_000, 20, 100)
    prepare_streams()
    try:
        status = _dispatch(sys.argv[1:] if words is None else words)
        sys.stdout.flush()
        return status
    except Refusal as refusal:
        complain(refusal)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        pass  # the reader has had enough, as `head` does
    except OSError as error:
        complain(_in_words(error))
    finally:
        drop_unwritable_output()
        if words is None:
            gc.freeze()  # the process is about to end, so a last collection would be wasted too
    return 1


def _dispatch(words: Sequence[str]) -> int:
    name, *arguments = words or ["play"]
    if name not in SUBCOMMANDS:
        _overview_parser().parse_args(words)  # prints the help, the version or an error, and exits
    subcommand = SUBCOMMANDS[name]
    module = cast(SubcommandModule, import_module(f"dented.tui.cli.{subcommand.module}"))
    # Without a width, argparse imports `shutil` to ask for one, which every command would wait for.
    formatter = partial(argparse.HelpFormatter, width=_HELP_WIDTH)
    parser = argparse.ArgumentParser(f"dented {name}", description=subcommand.help, formatter_class=formatter)
    module.declare(parser)
    if subcommand.has_subcommands:
        return module.run(parser.parse_args(arguments))
    args, left_over = parser.parse_known_args(arguments)
    if left_over:  # options may stand between positionals, which takes the slower way
        args = parser.parse_intermixed_args(arguments)
    return module.run(args)


def _overview_parser() -> argparse.ArgumentParser:
    from importlib.metadata import version

    parser = argparse.ArgumentParser(
        prog="dented",
        description="Track damage to doors, traps, shields, armor and those who carry them.",
        epilog="With no command, the last session opens. Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"dented {version('dented')}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, subcommand in SUBCOMMANDS.items():
        subparsers.add_parser(name, help=subcommand.help)
    return parser


def _in_words(error: OSError) -> str:
    reason = error.strerror or str(error)
    return f"{reason}: {error.filename}." if error.filename else f"{reason}."
