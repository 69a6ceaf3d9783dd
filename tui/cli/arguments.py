"""The arguments that several subcommands take."""

import argparse
from pathlib import Path

from dented.core.rules.games import game_ids


def add_session(parser: argparse.ArgumentParser, *, optional: bool = False) -> None:
    """Add the argument that names a session."""
    text = "a session's name, or the path of its file"
    parser.add_argument("session", metavar="SESSION", nargs="?" if optional else None, help=text)


def add_rules(parser: argparse.ArgumentParser) -> None:
    """Add the option that says which game a new session plays."""
    parser.add_argument("--rules", type=str.lower, choices=game_ids(), help="the game, for a new session")


def is_session_file(path: Path) -> bool:
    """Return whether a FILE argument is a session or a backup, by its first bytes."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
