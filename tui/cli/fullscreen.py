"""What `play`, `demo` and `watch` share, as the subcommands that take over the terminal."""

import argparse
import os
import sys
from importlib import import_module

from dented.content import paths
from dented.core.errors import Refusal
from dented.core.platform_calls import IS_WINDOWS
from dented.tui.settings import THEMES, Settings, load_settings
from dented.tui.toolkit.page import Page


def add_look(parser: argparse.ArgumentParser) -> None:
    """Add the options that change the look."""
    parser.add_argument("--theme", choices=THEMES, help="in place of the settings file's")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")


def require_terminal() -> None:
    """Refuse to go on without a terminal. Textual reads standard input, and draws on standard error."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise Refusal("This screen needs a terminal. Over SSH, use 'ssh -t'; in a script, use 'dented do'.")


def settings_for(args: argparse.Namespace) -> Settings:
    """Read the settings file, and apply the options of `add_look` over it."""
    settings = load_settings(paths.settings_file())
    if args.theme:
        settings.theme = args.theme
    if args.ascii:
        settings.ascii = True
    return settings


def show(page: Page, settings: Settings) -> int:
    """Show a page until the user quits, and return the exit status."""
    # Textual reads both of these as it is imported.
    # With this protocol on, a link that drops leaves the user's terminal garbling every key.
    if not IS_WINDOWS:  # whose driver always turns it on
        os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
    # Nothing animates, so a higher cap on frames only shortens the wait after panels change size.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    _import_asyncio_without_tls()
    from dented.tui.terminal.app import run

    return run(page, settings)


def _import_asyncio_without_tls() -> None:
    """Keep asyncio from loading OpenSSL, which no screen uses, and which slows the start and takes 4 MB."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]  # Python's way to say that a module is missing
        import_module("asyncio")
        del sys.modules["ssl"]
