"""Implements `dented pack`, which lists, checks, creates, installs and removes content packs."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from dented.content import paths
from dented.content.authoring.scaffold import create_pack
from dented.content.install import installer
from dented.content.install.origin import read_origin
from dented.content.packs import discovery
from dented.content.packs.entry_database import DATABASE_FILE, EntryDatabase
from dented.content.packs.json_schema import schema
from dented.content.packs.model import Pack, Problem
from dented.content.packs.toml_files import MAIN_FILE
from dented.content.packs.validator import check_pack
from dented.core.errors import Refusal
from dented.core.platform_calls import shell_line
from dented.core.progress import Progress
from dented.core.rules.games import game_ids, load_game
from dented.core.text import listed
from dented.tui.cli import pack_output, pack_sources
from dented.tui.cli.output import complain
from dented.tui.cli.pack_output import print_lines
from dented.tui.cli.progress import progress_line

Target = TypeVar("Target")
Handler = Callable[[argparse.Namespace], int]  # runs one action, and returns the exit status
_SHEET_RULES = "the game that a spreadsheet is for"


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the actions of `dented pack` and their arguments to its parser."""
    parser.set_defaults(handler=_list, rules=None)
    actions = parser.add_subparsers(metavar="ACTION")

    def action(name: str, handler: Handler, text: str, *, rules_help: str = "") -> argparse.ArgumentParser:
        subparser = actions.add_parser(name, help=text, description=text)
        subparser.set_defaults(handler=handler)
        if rules_help:
            subparser.add_argument("--rules", type=str.lower, choices=game_ids(), help=rules_help)
        return subparser

    action("list", _list, "List the built-in and installed packs", rules_help="only this game's")
    show = action("show", _show, "Print a pack's details and entries", rules_help=_SHEET_RULES)
    show.add_argument("pack", metavar="PACK", help="a pack's id, or anything that 'add' takes")
    check = action("check", _check, "Report every problem in a pack", rules_help=_SHEET_RULES)
    check.add_argument("packs", metavar="PATH", nargs="*", help="or an id; with none, every installed pack")
    new = action("new", _new, "Write a commented starter pack", rules_help="the game; asked for unless given")
    new.add_argument("destination", metavar="NAME", help="a name, a .toml file, or a folder ending in /")
    new.add_argument("--id", default="", help="the pack's id, if not made from NAME")
    add = action("add", _add, "Install a pack, a spreadsheet or Foundry's JSON", rules_help=_SHEET_RULES)
    add.add_argument(
        "--id", default="", help="for a spreadsheet or JSON: the pack's id, if not its file's name"
    )
    add.add_argument(
        "sources",
        metavar="SOURCE",
        nargs="+",
        help="a file, a folder, a zip, a git or https URL, 'bestiary', 'tidewater' or 'relay-nine'",
    )
    update = action("update", _update, "Fetch packs again from where they were added")
    update.add_argument("packs", metavar="ID", nargs="*", help="with none, all that have an origin")
    remove = action("remove", _remove, "Uninstall a pack, keeping a copy of any that is your own")
    remove.add_argument("packs", metavar="ID", nargs="+")
    action("schema", _schema, "Print a JSON Schema for editors", rules_help="only this game's keys")


def run(args: argparse.Namespace) -> int:
    """Run the chosen action, and return the exit status."""
    handler: Handler = args.handler
    return handler(args)


def _list(args: argparse.Namespace) -> int:
    for pack in pack_sources.all_packs():
        if not args.rules or pack.rules in (args.rules, ""):
            print_lines(*pack_output.summary(_validated(pack), failed_to_load=bool(pack.problems)), "")
    print_lines(f"Installed packs are in {paths.packs()}")
    return 0


def _show(args: argparse.Namespace) -> int:
    known_ids = [installer.installed_id(pack) for pack in pack_sources.all_packs()]
    left_out: dict[str, list[str]] = {}
    if pack_sources.is_source(args.pack) and args.pack.lower() not in known_ids:
        pack, left_out = pack_sources.preview(args.pack, args.rules)
        failed_to_load = False
    else:
        loaded = pack_sources.find_pack(args.pack)
        pack = _validated(loaded)
        failed_to_load = bool(loaded.problems)
    print_lines(*pack_output.details(pack, failed_to_load=failed_to_load), *pack_output.left_out(left_out))
    return 1 if pack.problems else 0


def _check(args: argparse.Namespace) -> int:
    if args.packs:
        return _run_each(args.packs, partial(_check_path_or_id, rules=args.rules))
    packs = discovery.installed()
    if not packs:
        raise Refusal("No packs are installed. Say which to check, as in: dented pack check harbor.toml")
    return _run_each(packs, _check_installed)


def _check_path_or_id(word: str, rules: str | None) -> int:
    is_installed = word.lower() in map(installer.installed_id, pack_sources.all_packs())
    if not pack_sources.is_source(word) or (is_installed and not pack_sources.existing_path(word)):
        return _check_installed(pack_sources.find_pack(word))
    pack, left_out = pack_sources.preview(word, rules)
    if left_out:
        print_lines(*pack_output.left_out(left_out))
    return _report_problems(pack)


def _check_installed(installed: Pack) -> int:
    """Validate an installed pack, keeping the problems that only installing shows, such as a taken id."""
    pack = check_pack(Path(installed.path))
    pack.problems += [problem for problem in installed.problems if problem not in pack.problems]
    if pack.books:
        try:
            EntryDatabase(Path(pack.path), pack.id).check_bodies()
        except Refusal as refusal:
            pack.problems.append(Problem.printable(DATABASE_FILE, refusal))
    return _report_problems(pack)


def _report_problems(pack: Pack) -> int:
    print_lines(*pack_output.check_report(pack))
    return 1 if pack.problems else 0


def _new(args: argparse.Namespace) -> int:
    file = create_pack(args.destination, args.rules or _ask_rules(), args.id)
    pack_path = file.parent if file.name == MAIN_FILE else file
    quoted_path = shell_line([str(pack_path)])
    print_lines(
        f"Wrote {file}. Edit it in any text editor, then:",
        f"  dented pack check {quoted_path}",
        f"  dented pack add {quoted_path}",
    )
    return 0


def _ask_rules() -> str:
    if sys.stdin and sys.stdin.isatty():
        with suppress(EOFError):
            return load_game(input(f"Which game is it for, {listed(game_ids())}? ")).id
    options = listed(f"--rules {game_id}" for game_id in game_ids())
    raise Refusal(f"Say which game it is for: add {options}.")


def _add(args: argparse.Namespace) -> int:
    if args.id and len(args.sources) > 1:
        raise Refusal("--id names one pack, so give one source.")
    return _run_each(args.sources, partial(_add_one, rules=args.rules, pack_id=args.id))


def _add_one(source: str, rules: str | None, pack_id: str) -> int:
    if not source.strip():
        raise Refusal("Say what to add: a file, a folder, or a git or https URL.")
    return _install(partial(installer.add, pack_sources.address_of(source, rules, pack_id)))


def _install(install: Callable[[Progress], installer.InstallResult]) -> int:
    """Add or update a pack with its progress shown, and say what was done."""
    try:
        with progress_line() as progress:
            result = install(progress)
    except installer.FetchInterrupted:
        complain("It was interrupted, so nothing was changed.")
        raise
    print_lines(*pack_output.install_report(result))
    return 0


def _update(args: argparse.Namespace) -> int:
    if args.packs:
        return _run_each(args.packs, _update_one)
    fetched = [pack for pack in discovery.installed() if read_origin(Path(pack.path))]
    if not fetched:
        print_lines("There is nothing to update: no pack was installed with 'dented pack add'.")
    return _run_each([installer.installed_id(pack) for pack in fetched], _update_one)


def _update_one(word: str) -> int:
    pack = installer.find(word, discovery.installed())
    return _install(partial(installer.update, pack))


def _remove(args: argparse.Namespace) -> int:
    return _run_each(args.packs, _remove_one)


def _remove_one(word: str) -> int:
    print_lines(*pack_output.removal_report(installer.remove(word)))
    return 0


def _schema(args: argparse.Namespace) -> int:
    print(json.dumps(schema(args.rules or ""), indent=2))
    return 0


def _run_each(targets: Sequence[Target], run_one: Callable[[Target], int]) -> int:
    """Run an action on every target, even after one fails. The exit status is 1 if any failed."""
    status = 0
    for target in targets:
        try:
            if run_one(target) != 0:
                status = 1
        except Refusal as refusal:
            complain(refusal)
            status = 1
    return status


def _validated(pack: Pack) -> Pack:
    """Validate a user's pack that loaded cleanly, since some problems show only when entries are built."""
    if pack.problems or pack.is_built_in:
        return pack
    return check_pack(Path(pack.path))
