"""`dented pack`: writing, checking, installing and looking through content packs."""

import argparse
import json
import os
import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from dented.content import paths as folders
from dented.content.authoring.scaffold import start_pack
from dented.content.install import installer
from dented.content.install.origin import origin_of
from dented.content.install.source import read_address, shown
from dented.content.packs import discovery
from dented.content.packs.json_schema import schema
from dented.content.packs.model import Pack
from dented.content.packs.toml_files import MAIN_FILE
from dented.content.packs.validator import check_pack
from dented.core.errors import Refusal
from dented.core.rules import game_ids, load_game
from dented.core.text import clean, listed
from dented.tui.cli import pack_output
from dented.tui.cli.output import complain

W = TypeVar("W")


def declare(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_list, rules=None)
    actions = parser.add_subparsers(metavar="ACTION")

    def action(name: str, run: object, text: str, *, rules: str = "") -> argparse.ArgumentParser:
        inner = actions.add_parser(name, help=text, description=text)
        inner.set_defaults(run=run)
        if rules:
            inner.add_argument("--rules", type=str.lower, choices=game_ids(), help=rules)
        return inner

    action("list", _list, "List the built-in and installed packs", rules="only this game's")
    show = action("show", _show, "Print a pack's details and entries")
    show.add_argument("pack", metavar="PACK", help="a pack's id, or its file or folder")
    check = action("check", _check, "Report every problem in a pack")
    check.add_argument("packs", metavar="PATH", nargs="*", help="or an id; with none, every installed pack")
    new = action("new", _new, "Write a commented starter pack", rules="the game; asked for unless given")
    new.add_argument("place", metavar="NAME", help="a name, a .toml file, or a folder ending in /")
    new.add_argument("--id", default="", help="the pack's id, if not made from NAME")
    add = action("add", _add, "Install a pack")
    add.add_argument("sources", metavar="SOURCE", nargs="+", help="a file, a folder, or a git or https URL")
    update = action("update", _update, "Fetch packs again from where they were added")
    update.add_argument("packs", metavar="ID", nargs="*", help="with none, all that have an origin")
    remove = action("remove", _remove, "Uninstall a pack, keeping a copy of any that is your own")
    remove.add_argument("packs", metavar="ID", nargs="+")
    action("schema", _schema, "Print a JSON Schema for editors", rules="only this game's keys")


def run(args: argparse.Namespace) -> int:
    return int(args.run(args) or 0)


def _say(*lines: str) -> None:
    print("\n".join(map(clean, lines)), flush=True)


def _each(words: Sequence[W], run: Callable[[W], object]) -> bool:
    """One failure does not stop the rest. Returns whether there was any."""
    failed = False
    for word in words:
        try:
            failed |= bool(run(word))
        except Refusal as refusal:
            complain(refusal)
            failed = True
    return failed


def _checked(pack: Pack) -> Pack:
    """The loader passes over what only building an entry shows."""
    return pack if pack.problems or pack.is_built_in else check_pack(Path(pack.path))


def _everything() -> list[Pack]:
    return [*map(discovery.built_in, game_ids()), *discovery.installed()]


def _list(args: argparse.Namespace) -> None:
    for pack in _everything():
        if not args.rules or pack.rules in (args.rules, ""):
            _say(*pack_output.summary(_checked(pack), is_loaded=not pack.problems), "")
    _say(f"Installed packs are in {folders.packs()}")


def _path(word: str) -> Path | None:
    """`harbor` may stand for harbor.toml."""
    paths = (Path(os.path.abspath(os.path.expanduser(name))) for name in (word, f"{word}.toml"))
    return next((path for path in paths if os.path.exists(path)), None)


def _looks_like_path(word: str) -> bool:
    return os.sep in word or word.lower().endswith(".toml")


def _installed(word: str) -> Pack:
    try:
        return installer.find(word, _everything())
    except Refusal:
        if _looks_like_path(word):
            raise Refusal(f"There is no file or folder at {shown(word)}. Check the path.") from None
        raise


def _show(args: argparse.Namespace) -> bool:
    is_known = args.pack.lower() in map(installer.pack_id, _everything())
    if not is_known and (path := _path(args.pack)):
        pack = check_pack(path)
        _say(*pack_output.details(pack, is_loaded=None))
    else:
        found = _installed(args.pack)
        pack = _checked(found)
        _say(*pack_output.details(pack, is_loaded=not found.problems))
    return bool(pack.problems)


def _check(args: argparse.Namespace) -> bool:
    def report(pack: Pack) -> bool:
        _say(*map(str, pack.problems), pack_output.verdict(pack))
        return bool(pack.problems)

    def check(word: str) -> bool:
        if path := _path(word):
            _mention_siblings(path)
            return report(check_pack(path))
        return report(check_installed(_installed(word)))

    def check_installed(pack: Pack) -> Pack:
        fresh = check_pack(Path(pack.path))
        fresh.problems += [problem for problem in pack.problems if problem not in fresh.problems]
        return fresh

    if args.packs:
        return _each(args.packs, check)
    if not (packs := discovery.installed()):
        raise Refusal("No packs are installed. Say which to check, as in: dented pack check harbor.toml")
    return _each(packs, lambda pack: report(check_installed(pack)))


def _mention_siblings(path: Path) -> None:
    if path.name.lower() == MAIN_FILE and sum(1 for _ in path.parent.glob("*.toml")) > 1:
        _say(f"This reads {path.name} alone. To take in the files beside it, give its folder.")


def _new(args: argparse.Namespace) -> None:
    file = start_pack(args.place, args.rules or _ask_rules(), args.id)
    place = shlex.quote(str(file.parent if file.name == MAIN_FILE else file))
    _say(
        f"Wrote {file}. Edit it in any text editor, then:",
        f"  dented pack check {place}",
        f"  dented pack add {place}",
    )


def _ask_rules() -> str:
    if sys.stdin and sys.stdin.isatty():
        with suppress(EOFError):
            return load_game(input(f"Which game is it for, {listed(game_ids())}? ")).id
    raise Refusal(f"Say which game it is for: add {listed(f'--rules {game}' for game in game_ids())}.")


def _add(args: argparse.Namespace) -> bool:
    def add(source: str) -> None:
        if not source.strip():
            raise Refusal("Say what to add: a file, a folder, or a git or https URL.")
        if path := _path(source):
            _mention_siblings(path)
        _say(*pack_output.change(installer.add(read_address(str(path or source)))))

    return _each(args.sources, add)


def _update(args: argparse.Namespace) -> bool:
    def update(word: str) -> None:
        _say(*pack_output.change(installer.update(installer.find(word, discovery.installed()))))

    fetched = (pack for pack in discovery.installed() if origin_of(Path(pack.path)))
    if not (words := args.packs or [installer.pack_id(pack) for pack in fetched]):
        _say("There is nothing to update: no pack was installed with 'dented pack add'.")
    return _each(words, update)


def _remove(args: argparse.Namespace) -> bool:
    def remove(word: str) -> None:
        change = installer.remove(word)
        _say(f"Removed {pack_output.title(change.pack)}. Sessions keep whatever they took from it.")
        if change.kept:
            _say(f"It may exist nowhere else, so a copy is kept at {change.kept}")

    return _each(args.packs, remove)


def _schema(args: argparse.Namespace) -> None:
    print(json.dumps(schema(args.rules or ""), indent=2))
