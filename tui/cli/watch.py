"""`dented watch`: the players' live, read-only view."""

import argparse

from dented.content import sessions
from dented.core.platform_calls import lower_priority
from dented.tui.cli import arguments, fullscreen
from dented.tui.watch.page import Watch


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `dented watch`."""
    arguments.add_session(parser)
    fullscreen.add_look(parser)


def run(args: argparse.Namespace) -> int:
    """Show a session as the players may see it."""
    fullscreen.require_terminal()
    settings = fullscreen.settings_for(args)
    lower_priority()  # however many watch, the GM's dashboard comes first
    store = sessions.open_store(sessions.path_of(args.session), writable=False, offer=False)
    return fullscreen.show(Watch(store), settings)
