"""`dented restore`: makes a session from an export or a backup."""

import argparse
from pathlib import Path

from dented.content import export_text, sessions
from dented.content.text_files import BadFile, read_text
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.store import export
from dented.core.store.store import Store
from dented.core.text import clean
from dented.tui.cli import arguments
from dented.tui.cli.progress import progress_line


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `dented restore`."""
    parser.add_argument("file", metavar="FILE", type=Path, help="an export, or an automatic backup")
    parser.add_argument(
        "session", metavar="SESSION", nargs="?", help="the new session; named after FILE unless given"
    )


def run(args: argparse.Namespace) -> int:
    """Make the new session. An existing one is never overwritten."""
    source: Path = args.file
    path = sessions.path_of(args.session or source.stem)
    name = sessions.name_of(path)
    if path.exists():
        raise Refusal(
            f"The session {name} already exists, and is never overwritten. Give a new name after FILE."
        )
    with progress_line() as progress:
        progress("Reading", 0, 0)
        restored = export.load(_read(source), progress)
        progress("Saving", 0, 0)
        sessions.create(path, restored.rules, restored.world, restored.log)
    print(f"Restored {clean(str(source))} as {name}.")
    return 0


def _read(source: Path) -> Keys:
    """Read a backup or an export into the exported form, so that both get the same checks."""
    if arguments.is_session_file(source):
        with Store.open(source, writable=False) as store:
            return export.dump(store)
    try:
        return export_text.parse(read_text(source, limits.ARCHIVE_BYTES))
    except BadFile as error:
        raise Refusal(f"{source}: {error}") from None
