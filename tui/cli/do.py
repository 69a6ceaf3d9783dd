"""`dented do`: the command language, from arguments or a pipe."""

import argparse
import io
import re
import sys
from collections.abc import Iterator
from random import Random

import msgspec

from dented.content import sessions
from dented.content.catalogue.library import Library
from dented.core import limits
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal, Unreadable
from dented.core.option_types import Keys
from dented.core.projections import reply
from dented.core.session import Session
from dented.core.store.store import Store
from dented.tui.cli import arguments
from dented.tui.cli.output import complain
from dented.tui.rescue_notice import rescue_notice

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
            _print_reply(reply.refused(refusal), as_json=True)
        raise
    session = Session(store, Library(store.game))
    random = Random(args.seed)
    status = 0
    with store:
        for line in args.commands or _piped_lines():
            try:
                _check_is_text(line)
                outcome = session.run(line, policy=RollPolicy(random))
                answer = reply.accepted(session, outcome, with_data=args.json)
            except Refusal as refusal:
                if isinstance(refusal, Unreadable):
                    refusal.reason += sessions.backup_offer(store.path)
                answer = reply.refused(refusal)
                status = 1
            _report_rescue(store)
            _print_reply(answer, as_json=args.json)
            if status and not args.keep_going:
                break
        try:
            sessions.back_up(store.path, store.revision)
        except Refusal as refusal:
            complain(f"No backup was made. {refusal}")
    _report_rescue(store)
    return status


def _report_rescue(store: Store) -> None:
    if rescue := store.take_rescue():
        complain(rescue_notice(rescue))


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
