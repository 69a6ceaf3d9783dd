"""`dented export`: writes a whole session as TOML."""

import argparse
import sys
from pathlib import Path

from dented.content import export_text, sessions
from dented.core.atomic_files import new_file
from dented.core.errors import Refusal
from dented.core.store import export
from dented.core.text import clean
from dented.tui.cli import arguments
from dented.tui.cli.progress import progress_line


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `dented export`."""
    arguments.add_session(parser)
    parser.add_argument(
        "file", metavar="FILE", nargs="?", help="where to write; standard output unless given"
    )
    parser.add_argument("--force", action="store_true", help="overwrite FILE")


def run(args: argparse.Namespace) -> int:
    """Write the session to a file, or to standard output."""
    path = sessions.path_of(args.session)
    if args.file in (None, "-"):
        sys.stdout.write(_as_toml(path))
        return 0
    target = Path(args.file)
    if target.exists():
        if not target.is_file() or arguments.is_session_file(target):
            raise Refusal(
                f"{target} is a session, a folder or a device. Export to a file such as {path.stem}.toml."
            )
        if not args.force:
            raise Refusal(f"{target} already exists. Choose another name, or add --force to overwrite it.")
    text = _as_toml(path)
    with new_file(target.absolute(), overwrite=args.force) as file:
        file.write_text(text, encoding="utf-8")
    print(f"Exported {sessions.name_of(path)} to {clean(str(target))}.")
    return 0


def _as_toml(path: Path) -> str:
    with progress_line() as progress, sessions.open_store(path, writable=False) as store:
        progress("Reading the session", 0, 0)
        data = export.dump(store)
        progress("Writing", 0, 0)
        return export_text.write(data)
