"""`dented play`, and `dented` alone: the dashboard on a saved session."""

import argparse
import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from dented.content import paths, sessions
from dented.core.atomic_files import new_file
from dented.core.errors import Unreadable
from dented.core.rules.games import game_ids, load_game
from dented.core.store import backups
from dented.core.text import cited, clean
from dented.tui.cli import arguments, fullscreen
from dented.tui.cli.demo import open_demo
from dented.tui.dashboard.dashboard import Dashboard
from dented.tui.settings import Settings
from dented.tui.toolkit.page import Page
from dented.tui.welcome import Answer, Welcome

_FIRST_QUESTION = (
    "Track damage to doors, traps, shields, armor and those who carry them.\n\nWhich game are you playing?"
)


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `dented play`."""
    arguments.add_session(parser, optional=True)
    arguments.add_rules(parser)
    fullscreen.add_look(parser)


def run(args: argparse.Namespace) -> int:
    """Show the session that is named, or else the one named after `--rules`, or else the last one played."""
    fullscreen.require_terminal()
    settings = fullscreen.settings_for(args)
    name = args.rules if args.session is None else args.session
    path = _last_played() if name is None else sessions.path_of(name)
    return fullscreen.show(_first_page(path, args.rules, settings), settings)


def _first_page(path: Path | None, rules: str | None, settings: Settings) -> Page:
    """Return the dashboard, or a question that must be answered before it can open."""
    if path is None:
        return Welcome("Dented", _FIRST_QUESTION, _game_answers(None, settings) + _demo_answers(settings))
    if not path.exists() and not rules:
        question = f"{cited(sessions.name_of(path))} is a new session. Which game does it play?"
        return Welcome("Dented", question, _game_answers(path, settings))
    try:
        return _open_dashboard(path, rules, settings)
    except Unreadable as refusal:
        answers = _backup_answers(path, settings)
        if not answers:
            raise
        question = f"{clean(str(refusal))}\nCarry on from a backup?"
        return Welcome("This session cannot be opened", question, answers)


def _open_dashboard(path: Path, rules: str | None, settings: Settings) -> Dashboard:
    store = sessions.start_or_open(path, rules, offer=False)
    _record_last_played(path)
    return Dashboard(store, clean(path.stem), settings, sessions.back_up)


def _game_answers(path: Path | None, settings: Settings) -> list[Answer]:
    """Offer a new session of each game: at `path`, or else named after the game."""
    answers = []
    for game in map(load_game, game_ids()):
        start = partial(_open_dashboard, path or sessions.path_of(game.id), game.id, settings)
        answers.append(Answer(game.title, game.summary, start))
    return answers


def _demo_answers(settings: Settings) -> list[Answer]:
    answers = []
    for game in map(load_game, game_ids()):
        start = partial(open_demo, game.id, settings)
        answers.append(Answer(f"Demo: {game.title}", "A ready fight; nothing is saved", start))
    return answers


def _backup_answers(path: Path, settings: Settings) -> list[Answer]:
    """Offer each sound backup of a session, to be opened as a copy under a new name."""
    copy = sessions.recovery_path(path)

    def open_copy(backup: backups.Backup) -> Dashboard:
        backups.copy(backup.path, copy)
        return _open_dashboard(copy, None, settings)

    return [
        Answer(f"Backup from {backup.when}", f"opens as {clean(copy.stem)}", partial(open_copy, backup))
        for backup in backups.usable(sessions.backup_folder(path))
    ]


def _last_played_file() -> Path:
    return paths.data() / "last-session"


def _last_played() -> Path | None:
    """Return the session that a dashboard last opened, or failing that, the one last written."""
    with suppress(OSError):
        path = Path(os.fsdecode(_last_played_file().read_bytes()))
        if path.is_file():
            return path
    saved = sessions.saved()
    return saved[0] if saved else None


def _record_last_played(path: Path) -> None:
    if _last_played() == path and _last_played_file().exists():
        return
    with suppress(OSError), new_file(_last_played_file(), overwrite=True) as file:
        file.write_bytes(bytes(path))
