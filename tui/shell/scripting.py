"""`dented do`: the command language from arguments or a pipe."""

import argparse
import sys
from collections.abc import Iterator
from random import Random

import msgspec

from dented.content.library import Library
from dented.core import limits, odds, report
from dented.core.errors import Refusal, Unreadable
from dented.core.roller import Luck
from dented.core.session import Session
from dented.core.text import clean
from dented.core.values import Keys
from dented.tui.shell import locating
from dented.tui.shell.main import complain

_LONGEST_LINE = 4 * limits.COMMAND + 8  # in bytes


def declare_do(parser: argparse.ArgumentParser) -> None:
    locating.add_session(parser)
    parser.add_argument(
        "commands", metavar="COMMAND", nargs="*", help="with none, each line of standard input"
    )
    locating.add_rules(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    parser.add_argument("--json", action="store_true", help="print one JSON reply for each command")
    parser.add_argument("--keep-going", action="store_true", help="carry on after a refusal")


def _piped() -> Iterator[bytes]:
    """Each line that is not blank or a comment. A line past the limit is cut short, to be refused."""
    while sys.stdin and (line := sys.stdin.buffer.readline(_LONGEST_LINE)):
        for part in line.splitlines():
            if part.removeprefix(b"\xef\xbb\xbf").strip()[:1] not in (b"", b"#"):
                yield part
        while len(line) == _LONGEST_LINE and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(_LONGEST_LINE)


def _text(command: str | bytes) -> str:
    data = command.encode(errors="surrogateescape") if isinstance(command, str) else command
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig", errors="ignore" if len(data) >= _LONGEST_LINE else "strict")
    except UnicodeDecodeError:
        pass
    raise Refusal("That line is not UTF-8 text. Save the script with the encoding set to UTF-8.")


def reply(session: Session, line: str, random: Random, *, as_json: bool) -> Keys:
    play = session.run(line, luck=Luck(random))
    lines, more = play.lines, Keys()
    if play.question:
        answer = odds.solve(play.question, odds.Budget())
        lines, more = odds.chart(play.question, answer), {"odds": answer}
    elif play.shows_scene:
        lines = report.as_text(session.game, session.world)
        more = {"state": report.as_data(session.game, session.world)} if as_json else {}
    return {"ok": True, "text": "\n".join(lines), **more}


def run_do(args: argparse.Namespace) -> int:
    path = locating.path_of(args.session)
    try:
        store = locating.start_or_open(path, args.rules)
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
                offer = locating.backup_offer(path) if isinstance(refusal, Unreadable) else ""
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
            locating.back_up(path, store.revision)
        except Refusal as refusal:
            complain(f"No backup was made. {refusal}")
    return refused


def _print_json(answer: Keys) -> None:
    print(msgspec.json.encode(answer).decode(), flush=True)
