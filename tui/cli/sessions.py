"""`dented sessions`, `log`, `export` and `restore`."""

import argparse
import re
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from dented.content import sessions
from dented.content.text_files import BadFile, read_toml
from dented.core import limits
from dented.core.atomic_files import new_file
from dented.core.errors import Refusal
from dented.core.state.actions import LogEntry
from dented.core.store import export as archive
from dented.core.store.store import Store
from dented.core.text import clean, counted

_MARKDOWN = re.compile(r"[\\`*_\[\]<>&~|$#!@]|(?<=\w):(?=\S)|(?<=www)\.|^[-+=]")


def declare_sessions(parser: argparse.ArgumentParser) -> None:
    """It takes no arguments."""


def run_sessions(args: argparse.Namespace) -> None:
    paths = sessions.saved()
    if not paths:
        print("There are no sessions yet. 'dented play NAME' starts one.")
    width = max((len(path.stem) for path in paths), default=0)
    for path in paths:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(sessions.last_written(path)))
        try:
            with Store.open(path, writable=False, load=False) as store:
                about = f"{store.game.id:<5} {counted(store.log.length(), 'action')}"
        except Refusal as refusal:
            about = clean(str(refusal))
        print(f"{clean(path.stem):<{width}}  {when}  {about}")


def declare_log(parser: argparse.ArgumentParser) -> None:
    sessions.add_session(parser)
    parser.add_argument("--format", choices=("text", "markdown"), default="text")
    parser.add_argument(
        "--markdown", dest="format", action="store_const", const="markdown", help="as --format markdown"
    )


def _as_text(lines: Iterable[LogEntry]) -> Iterator[str]:
    scene = None
    for line in lines:
        if line.scene != scene:
            yield f"== {(scene := line.scene)} =="
        lead = f"{line.id:>5} {f'R{line.round}' if line.round else '':<4}"
        text = f"({line.mark}) {line.text}" if line.mark else line.text
        yield lead + text.replace("\n", "\n" + " " * len(lead))


def _escaped(text: str) -> str:
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _MARKDOWN.sub(lambda match: "\\" + match[0], text.strip()))


def _as_markdown(name: str, lines: Iterable[LogEntry]) -> Iterator[str]:
    yield f"# {_escaped(name)}"
    place = None
    for line in lines:
        if (line.scene, line.round) != place:
            place = (line.scene, line.round)
            yield f"\n## {_escaped(line.scene)}{f', round {line.round}' if line.round else ''}\n"
        parts = [_escaped(part) for part in line.text.split("\n") if part.strip()]
        text = "\\\n  ".join(f"~~{part}~~" if line.mark else part for part in parts)
        yield f"- {text}{f' ({line.mark})' if line.mark else ''}"


def run_log(args: argparse.Namespace) -> None:
    path = sessions.path_of(args.session)
    with sessions.open_store(path, writable=False, load=False) as store:
        lines = store.log.lines()
        for text in _as_markdown(path.stem, lines) if args.format == "markdown" else _as_text(lines):
            sys.stdout.write(clean(text, lines=True) + "\n")


def declare_export(parser: argparse.ArgumentParser) -> None:
    sessions.add_session(parser)
    parser.add_argument(
        "file", metavar="FILE", nargs="?", help="where to write; standard output unless given"
    )
    parser.add_argument("--force", action="store_true", help="overwrite FILE")


def run_export(args: argparse.Namespace) -> None:
    import tomli_w

    path = sessions.path_of(args.session)
    target = None if args.file in (None, "-") else Path(args.file)
    if target and target.exists():
        if not target.is_file() or _is_session_file(target):
            raise Refusal(
                f"{target} is a session, a folder or a device. Export to a file such as {path.stem}.toml."
            )
        if not args.force:
            raise Refusal(f"{target} already exists. Choose another name, or add --force to overwrite it.")
    with sessions.open_store(path, writable=False) as store:
        data = archive.dump(store)
    text = tomli_w.dumps(data, multiline_strings=True)
    if target is None:
        sys.stdout.write(text)
        return
    with new_file(target.absolute(), overwrite=args.force) as partial:
        partial.write_text(text, encoding="utf-8")
    print(f"Exported {sessions.name_of(path)} to {clean(str(target))}.")


def _is_session_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def declare_restore(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="an export, or an automatic backup")
    parser.add_argument(
        "session", metavar="SESSION", nargs="?", help="the new session; named after FILE unless given"
    )


def run_restore(args: argparse.Namespace) -> None:
    source: Path = args.file
    path = sessions.path_of(args.session or source.stem)
    if path.exists():
        name = sessions.name_of(path)
        raise Refusal(
            f"The session {name} already exists, and is never overwritten. Give a new name after FILE."
        )
    if source.is_file() and _is_session_file(source):
        with Store.open(source, writable=False) as store:
            data = archive.dump(store)
    else:
        try:
            data = read_toml(source, limits.ARCHIVE_BYTES)
        except BadFile as error:
            raise Refusal(f"{source}: {error}") from None
    sessions.create(path, *archive.load(data))
    print(f"Restored {clean(str(source))} as {sessions.name_of(path)}.")
