"""`dented do`: the command language, from arguments or a pipe."""

import argparse
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import msgspec

from dented.content import sessions
from dented.content.catalogue.library import Library
from dented.core import limits
from dented.core.dice import odds
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal, Unreadable
from dented.core.option_types import Keys
from dented.core.projections import scene_report
from dented.core.session import Session
from dented.core.text import clean
from dented.tui.cli import arguments
from dented.tui.cli.output import complain

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # a zero byte, or one that UTF-8 could not decode


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `dented do`."""
    arguments.add_session(parser)
    parser.add_argument(
        "commands", metavar="COMMAND", nargs="*", help="with none, each line of standard input"
    )
    arguments.add_rules(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    parser.add_argument("--json", action="store_true", help="print one JSON reply for each command")
    parser.add_argument("--keep-going", action="store_true", help="carry on after a refusal")


def run(args: argparse.Namespace) -> int:
    """Run each command and print its reply. The status is 1 if any was refused."""
    path = sessions.path_of(args.session)
    try:
        store = sessions.start_or_open(path, args.rules)
    except Refusal as refusal:
        if args.json:
            _print_reply(_failure(str(refusal)), as_json=True)
        raise
    session = Session(store, Library(store.game))
    random = Random(args.seed)
    status = 0
    with store:
        for line in args.commands or _piped_lines():
            try:
                _check_is_text(line)
                answer = reply(session, line, random, as_json=args.json)
            except Refusal as refusal:
                answer = _failure(_with_backup_offer(refusal, path))
                status = 1
            _print_reply(answer, as_json=args.json)
            if status and not args.keep_going:
                break
        try:
            sessions.back_up(path, store.revision)
        except Refusal as refusal:
            complain(f"No backup was made. {refusal}")
    return status


def reply(session: Session, line: str, random: Random, *, as_json: bool) -> Keys:
    """Run a command, and return its reply as data. A refusal is raised."""
    result = session.run(line, luck=RollPolicy(random))
    lines = result.lines
    extras: Keys = {}
    if result.question:
        answer = odds.solve(result.question, odds.Budget())
        lines = odds.chart(result.question, answer)
        extras["odds"] = answer
    elif result.shows_scene:
        lines = scene_report.as_text(session.game, session.world)
        if as_json:
            extras["state"] = scene_report.as_data(session.game, session.world)
    return {"ok": True, "text": "\n".join(lines), **extras}


def _failure(reason: str) -> Keys:
    return {"ok": False, "error": clean(reason, lines=True)}


def _with_backup_offer(refusal: Refusal, path: Path) -> str:
    if isinstance(refusal, Unreadable):
        return f"{refusal}{sessions.backup_offer(path)}"
    return str(refusal)


def _print_reply(answer: Keys, *, as_json: bool) -> None:
    if as_json:
        print(msgspec.json.encode(answer).decode(), flush=True)
    elif answer["ok"]:
        print(answer["text"], flush=True)
    else:
        complain(answer["error"])


def _piped_lines() -> Iterator[str]:
    """Yield each line that is not blank or a comment. One past the limit is cut short, to be refused."""
    script = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="surrogateescape")
    while chunk := script.readline(limits.COMMAND + 1):
        line = chunk.removesuffix("\n")
        text = line.removeprefix("\ufeff").lstrip()
        is_blank = not text and len(line) <= limits.COMMAND
        if not is_blank and not text.startswith("#"):
            yield line
        while chunk and not chunk.endswith("\n"):  # skip the rest of a line that was cut short
            chunk = script.readline(limits.COMMAND)


def _check_is_text(line: str) -> None:
    if _NOT_TEXT.search(line):
        raise Refusal("That line is not UTF-8 text. Save the script with the encoding set to UTF-8.")
