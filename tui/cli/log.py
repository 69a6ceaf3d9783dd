"""`dented log`: prints a session's log as text or Markdown."""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator

from dented.content import sessions
from dented.core.history.steps import LogEntry
from dented.core.text import clean
from dented.tui.cli import arguments

# Punctuation that Markdown would act on, with the colon or dot that would make a link or an emoji.
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>&~|$#!@]|(?<=\w):(?=\S)|(?<=www)\.|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `dented log`."""
    arguments.add_session(parser)
    parser.add_argument("--format", choices=("text", "markdown"), default="text")
    parser.add_argument(
        "--markdown", dest="format", action="store_const", const="markdown", help="as --format markdown"
    )


def run(args: argparse.Namespace) -> int:
    """Print every entry, oldest first."""
    path = sessions.path_of(args.session)
    with sessions.open_store(path, writable=False, load=False) as store:
        entries = store.log.transcript()
        blocks = _as_markdown(path.stem, entries) if args.format == "markdown" else _as_text(entries)
        for block in blocks:
            sys.stdout.write(clean(block, lines=True) + "\n")
    return 0


def _as_text(entries: Iterable[LogEntry]) -> Iterator[str]:
    """Yield numbered entries, with a heading wherever the scene changes."""
    scene = None
    action = 0
    for entry in entries:
        if entry.scene != scene:
            scene = entry.scene
            yield f"== {scene} =="
        round_label = f"R{entry.round}" if entry.round else ""
        number = "" if entry.action == action else entry.action  # an `amend` has an entry for each command
        action = entry.action
        lead = f"{number:>5} {round_label:<4}"
        text = f"({entry.mark}) {entry.text}" if entry.mark else entry.text
        yield lead + text.replace("\n", "\n" + " " * len(lead))


def _as_markdown(title: str, entries: Iterable[LogEntry]) -> Iterator[str]:
    """Yield a list of entries, with a heading wherever the scene or the round changes."""
    yield f"# {_escaped(title)}"
    section = None
    for entry in entries:
        if (entry.scene, entry.round) != section:
            section = (entry.scene, entry.round)
            round_label = f", round {entry.round}" if entry.round else ""
            yield f"\n## {_escaped(entry.scene)}{round_label}\n"
        yield _markdown_item(entry)


def _markdown_item(entry: LogEntry) -> str:
    lines = [_escaped(line) for line in entry.text.split("\n") if line.strip()]
    ending = ""
    if entry.mark:
        lines = [f"~~{line}~~" for line in lines]
        ending = f" ({entry.mark})"
    return "- " + "\\\n  ".join(lines) + ending


def _escaped(text: str) -> str:
    """Return text that Markdown will show as it is."""
    text = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text.strip())
    return _LIST_NUMBER.sub(r"\1\\\2", text)
