"""`dented`, `play`, `demo` and `watch`: the subcommands that take over the terminal."""

import argparse
import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from dented.content import paths, sessions
from dented.core.atomic_files import new_file
from dented.core.errors import Refusal, Unreadable
from dented.core.rules import game_ids, load_game
from dented.core.store import backups
from dented.core.store.store import Store
from dented.core.text import cited, clean
from dented.tui.settings import THEMES, Settings, load_settings
from dented.tui.toolkit.page import Page


def _add_look(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--theme", choices=THEMES, help="in place of the settings file's")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")


def _settings(args: argparse.Namespace) -> Settings:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise Refusal("This screen needs a terminal. Over SSH, use 'ssh -t'; in a script, use 'dented do'.")
    settings = load_settings(paths.settings_file())
    settings.theme, settings.ascii = args.theme or settings.theme, args.ascii or settings.ascii
    return settings


def _show(screen: Page, settings: Settings) -> int:
    # With this protocol on, a link that drops leaves the user's terminal garbling every key.
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
    # Nothing animates, so a higher cap on frames only shortens the wait after panels change size.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from dented.tui.terminal.app import run

    return run(screen, settings)


def _last_played() -> Path | None:
    with suppress(OSError):
        if (path := Path(os.fsdecode((paths.data() / "last-session").read_bytes()))).is_file():
            return path
    return next(iter(sessions.saved()), None)


def _dashboard(path: Path, rules: str | None, settings: Settings) -> Page:
    from dented.tui.dashboard.dashboard import Dashboard

    store = sessions.start_or_open(path, rules, offer=False)
    if _last_played() != path or not (paths.data() / "last-session").exists():
        with suppress(OSError), new_file(paths.data() / "last-session", overwrite=True) as file:
            file.write_bytes(bytes(path))
    return Dashboard(
        store, clean(path.stem), settings, lambda revision, now: sessions.back_up(path, revision, now=now)
    )


def _demo(rules: str, settings: Settings) -> Page:
    from dented.tui.dashboard.dashboard import Dashboard
    from dented.tui.dashboard.state import Notice

    board = Dashboard(Store.in_memory(rules), "demo", settings)
    for line in board.state.game.demo:
        board.state.session.run(line)
    board.state.objects.sync()
    board.state.objects.cursor.index = 0
    if not settings.problems:
        board.state.notice = Notice("Pick a row with the arrows, type a number, and press Enter.", "muted")
    return board


def _choose_game(
    title: str, text: str, path: Path | None, settings: Settings, *, play: bool, demo: bool
) -> Page:
    from dented.tui.welcome import Answer, Welcome

    games = [load_game(name) for name in game_ids()]
    answers = [
        Answer(
            game.title,
            game.summary,
            partial(_dashboard, path or sessions.path_of(game.id), game.id, settings),
        )
        for game in games * play
    ]
    answers += [
        Answer(f"Demo: {g.title}", "A ready fight; nothing is saved", partial(_demo, g.id, settings))
        for g in games * demo
    ]
    return Welcome(title, text, answers)


def _offer_backup(path: Path, refusal: Unreadable, settings: Settings) -> Page:
    from dented.tui.welcome import Answer, Welcome

    def recover(backup: backups.Backup) -> Page:
        backups.copy(backup.path, copy)
        return _dashboard(copy, None, settings)

    copy, found = sessions.recovery_path(path), backups.sound(sessions.backup_folder(path))
    if not found:
        raise refusal
    answers = [
        Answer(f"Backup from {b.when}", f"opens as {clean(copy.stem)}", partial(recover, b)) for b in found
    ]
    return Welcome(
        "This session cannot be opened", f"{clean(str(refusal))}\nCarry on from a backup?", answers
    )


def declare_play(parser: argparse.ArgumentParser) -> None:
    sessions.add_session(parser, optional=True)
    sessions.add_rules(parser)
    _add_look(parser)


def run_play(args: argparse.Namespace) -> int:
    name = args.rules if args.session is None else args.session
    settings, path = _settings(args), _last_played() if name is None else sessions.path_of(name)
    if path is None:
        text = "Track damage to doors, traps, shields, armor and those who carry them."
        return _show(
            _choose_game(
                "Dented", f"{text}\n\nWhich game are you playing?", None, settings, play=True, demo=True
            ),
            settings,
        )
    if not (path.exists() or args.rules):
        text = f"{cited(sessions.name_of(path))} is a new session. Which game does it play?"
        return _show(_choose_game("Dented", text, path, settings, play=True, demo=False), settings)
    try:
        screen = _dashboard(path, args.rules, settings)
    except Unreadable as refusal:
        return _show(_offer_backup(path, refusal, settings), settings)
    return _show(screen, settings)


def declare_demo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "rules", nargs="?", type=str.lower, choices=game_ids(), default=game_ids()[0], help="the game"
    )
    _add_look(parser)


def run_demo(args: argparse.Namespace) -> int:
    settings = _settings(args)
    return _show(_demo(args.rules, settings), settings)


def declare_watch(parser: argparse.ArgumentParser) -> None:
    sessions.add_session(parser)
    _add_look(parser)


def run_watch(args: argparse.Namespace) -> int:
    from dented.tui.watch.page import Watch

    settings = _settings(args)
    os.nice(10)  # however many watch, the GM's dashboard comes first
    store = sessions.open_store(sessions.path_of(args.session), writable=False, offer=False)
    return _show(Watch(store), settings)
