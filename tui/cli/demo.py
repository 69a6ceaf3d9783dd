"""`dented demo`: the dashboard on a ready scene that is never saved."""

import argparse

from dented.core.rules.games import game_ids
from dented.core.store.store import Store
from dented.tui.cli import fullscreen
from dented.tui.dashboard.dashboard import Dashboard
from dented.tui.dashboard.state import Notice
from dented.tui.settings import Settings


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `dented demo`."""
    games = game_ids()
    parser.add_argument("rules", nargs="?", type=str.lower, choices=games, default=games[0], help="the game")
    fullscreen.add_look(parser)


def run(args: argparse.Namespace) -> int:
    """Show a game's demo."""
    fullscreen.require_terminal()
    settings = fullscreen.settings_for(args)
    return fullscreen.show(open_demo(args.rules, settings), settings)


def open_demo(rules: str, settings: Settings) -> Dashboard:
    """Make a dashboard on a session in memory, and set up the game's demo in it."""
    dashboard = Dashboard(Store.in_memory(rules), "demo", settings)
    state = dashboard.state
    for line in state.game.demo:
        state.session.run(line)
    state.objects.sync()
    state.objects.cursor.index = 0
    if not settings.problems:
        state.notice = Notice("Pick a row with the arrows, type a number, and press Enter.", "muted")
    return dashboard
