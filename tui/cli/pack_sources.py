"""Finds what a word given to `dented pack` names: an installed pack, or a source to fetch."""

import os
from pathlib import Path

from msgspec.structs import replace

from dented.content.install import installer
from dented.content.install.fetch import fetch
from dented.content.install.source import FETCHABLE_NAMES, Address, read_address, redact_url
from dented.content.packs import discovery
from dented.content.packs.entry_database import DATABASE_FILE
from dented.content.packs.format import read_pack_id
from dented.content.packs.model import Pack
from dented.content.packs.toml_files import MAIN_FILE, is_toml
from dented.content.packs.validator import check_pack
from dented.core.errors import Refusal
from dented.core.rules.games import game_ids
from dented.tui.cli.pack_output import print_lines
from dented.tui.cli.progress import progress_line


def all_packs() -> list[Pack]:
    """List the built-in packs, and then the installed ones."""
    built_in = [discovery.built_in(game_id) for game_id in game_ids()]
    return built_in + discovery.installed()


def is_source(word: str) -> bool:
    """Tell whether a word is a path, a URL or a name that `add` takes."""
    return bool(existing_path(word)) or ":" in word or word.lower() in FETCHABLE_NAMES


def address_of(source: str, rules: str | None, pack_id: str = "") -> Address:
    """Read a source as an address, with the game and the id that the user chose."""
    if path := existing_path(source):
        _warn_of_unread_siblings(path)
        source = str(path)
    return replace(read_address(source), rules=rules or "", pack_id=pack_id and read_pack_id(pack_id))


def preview(source: str, rules: str | None) -> tuple[Pack, dict[str, list[str]]]:
    """Validate what a source would be installed as, and list what would be left out of it."""
    address = address_of(source, rules)
    path = Path(address.target)
    is_read_in_place = (path / DATABASE_FILE).is_file() if path.is_dir() else is_toml(path.name)
    if address.way == "path" and is_read_in_place:
        return check_pack(path), {}
    try:
        with progress_line() as progress:
            bundle = fetch(address, progress)
            pack = bundle.check()
    except Refusal as refusal:
        raise refusal.within(str(address)) from None
    pack.path = str(address)
    return pack, bundle.left_out


def existing_path(word: str) -> Path | None:
    """Return the file or folder that `word` names, if any. `harbor` may stand for harbor.toml."""
    if not word:  # which would be taken for the current folder
        return None
    for name in (word, f"{word}.toml"):
        path = os.path.abspath(os.path.expanduser(name))
        if os.path.exists(path):
            return Path(path)
    return None


def find_pack(word: str) -> Pack:
    """Find a built-in or installed pack. A word that looks like a path is refused as a missing file."""
    try:
        return installer.find(word, all_packs())
    except Refusal:
        if "/" in word or os.sep in word or is_toml(word):
            raise Refusal(f"There is no file or folder at {redact_url(word)}. Check the path.") from None
        raise


def _warn_of_unread_siblings(path: Path) -> None:
    if path.name.lower() == MAIN_FILE and len(list(path.parent.glob("*.toml"))) > 1:
        print_lines(f"This reads {path.name} alone. To take in the files beside it, give its folder.")
