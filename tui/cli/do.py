"""`dented do`: the command language from arguments or a pipe."""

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
from dented.core.dice import odds
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal, Unreadable
from dented.core.option_types import Keys
from dented.core.projections import scene_report
from dented.core.session import Session
from dented.core.text import clean
from dented.tui.cli.main import complain

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # a zero byte, or one that UTF-8 could not decode


def declare_do(parser: argparse.ArgumentParser) -> None:
    sessions.add_session(parser)
    parser.add_argument(
        "commands", metavar="COMMAND", nargs="*", help="with none, each line of standard input"
    )
    sessions.add_rules(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    parser.add_argument("--json", action="store_true", help="print one JSON reply for each command")
    parser.add_argument("--keep-going", action="store_true", help="carry on after a refusal")


def _piped() -> Iterator[str]:
    """Each line that is not blank or a comment. A line past the limit is cut short, to be refused."""
    if not sys.stdin:
        return
    script = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="surrogateescape")
    while chunk := script.readline(limits.COMMAND + 1):
        line = chunk.removesuffix("\n")
        start = line.removeprefix("\ufeff").lstrip()[:1]
        if start != "#" and (start or len(line) > limits.COMMAND):
            yield line
        while chunk and not chunk.endswith("\n"):
            chunk = script.readline(limits.COMMAND)


def _text(command: str) -> str:
    if _NOT_TEXT.search(command):
        raise Refusal("That line is not UTF-8 text. Save the script with the encoding set to UTF-8.")
    return command


def reply(session: Session, line: str, random: Random, *, as_json: bool) -> Keys:
    play = session.run(line, luck=RollPolicy(random))
    lines, more = play.lines, Keys()
    if play.question:
        answer = odds.solve(play.question, odds.Budget())
        lines, more = odds.chart(play.question, answer), {"odds": answer}
    elif play.shows_scene:
        lines = scene_report.as_text(session.game, session.world)
        more = {"state": scene_report.as_data(session.game, session.world)} if as_json else {}
    return {"ok": True, "text": "\n".join(lines), **more}


def run_do(args: argparse.Namespace) -> int:
    path = sessions.path_of(args.session)
    try:
        store = sessions.start_or_open(path, args.rules)
    except Refusal as refusal:
        if args.json:
            _print_json({"ok": False, "error": clean(str(refusal), lines=True)})
        raise
    session, random, refused = Session(store, Library(store.game)), Random(args.seed), False
    with store:
        for command in args.commands or _piped():
            try:
                answer = reply(session, _text(command), random, as_json=args.json)
            except Refusal as refusal:
                offer = sessions.backup_offer(path) if isinstance(refusal, Unreadable) else ""
                answer, refused = {"ok": False, "error": clean(f"{refusal}{offer}", lines=True)}, True
            if args.json:
                _print_json(answer)
            elif answer["ok"]:
                print(answer["text"], flush=True)
            else:
                complain(answer["error"])
            if refused and not args.keep_going:
                break
        try:
            sessions.back_up(path, store.revision)
        except Refusal as refusal:
            complain(f"No backup was made. {refusal}")
    return refused


def _print_json(answer: Keys) -> None:
    print(msgspec.json.encode(answer).decode(), flush=True)
