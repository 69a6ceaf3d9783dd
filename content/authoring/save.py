"""Writes the entries from the `save` command to the user's own pack."""

import shutil
from pathlib import Path

import tomli_w
from msgspec.structs import replace

from dented.content import paths
from dented.content.authoring.saved_blocks import SavedBlock, find_block, with_block
from dented.content.catalogue.lookup import ReadOnlyLibrary
from dented.content.install import pack_folder
from dented.content.install.bundle import Bundle
from dented.content.install.origin import read_origin
from dented.content.packs import discovery, format
from dented.content.packs.loader import load_pack
from dented.content.packs.model import Pack
from dented.content.packs.toml_files import MAIN_FILE
from dented.core.atomic_files import new_file
from dented.core.catalogue import ADDABLE, Saving
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.rules.games import game_ids
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.core.store.sqlite_errors import translate_errors
from dented.core.text import normalize

_SAVED_FILE = "saved.toml"  # where new entries go in a pack that is a folder
_PREFACE = "# Your own pack. The 'save' command writes here, and keeps whatever you add by hand.\n\n"


def save(game: Game[Thing], saving: Saving) -> str:
    """Save one item, or one encounter with its items, and return a message that says how to use it."""
    if saving.encounters:
        section = "encounters"
        verb = "load"
        (entry_id,) = saving.encounters
    else:
        section = "items"
        verb = "add"
        (entry_id,) = saving.items
    with translate_errors(paths.packs(), "Nothing was saved"), pack_folder.locked():
        pack = _target_pack(game, saving.pack)
        file, was_replaced = _write_entry(pack, saving, section, entry_id)

    message = f"Saved {entry_id} in {pack.id}"
    if was_replaced:
        message += ", in place of the earlier one"
    name = _shortest_name(game, pack, section, entry_id)
    return f"{message}. To use it: {verb} {name}\nIt is in {file}"


def _target_pack(game: Game[Thing], requested_id: str) -> Pack:
    """Choose the pack to write to, refusing one that is not the user's own. A new one has no file yet."""
    by_id: dict[str, Pack] = {}
    for pack in discovery.installed():
        by_id.setdefault(pack.id or Path(pack.path).stem.lower(), pack)
    fetched_ids = {pack_id for pack_id, pack in by_id.items() if read_origin(Path(pack.path))}
    if requested_id:
        pack_id = format.read_pack_id(requested_id)
    else:
        pack_id = pack_folder.first_free_name(f"my-{game.id}", lambda name: name in fetched_ids)

    advice = "Leave out pack=, or name one of your own."
    if pack_id in game_ids():
        raise Refusal(f"The pack {pack_id} is built in. {advice}")
    if pack_id in fetched_ids:
        raise Refusal(f"The pack {pack_id} came from elsewhere, and an update would replace it. {advice}")
    if pack_id not in by_id:
        path = pack_folder.path_for(pack_id, ".toml")
        return Pack(path=str(path), id=pack_id, rules=game.id)
    pack = by_id[pack_id]
    if pack.problems:
        raise Refusal(f"The pack {pack_id} has a problem. Mend it, or use another pack=. {pack.problems[0]}")
    if pack.rules != game.id:
        raise Refusal(f"The pack {pack_id} is for {pack.rules}, not {game.id}. Use another pack=.")
    return pack


def _write_entry(pack: Pack, saving: Saving, section: str, entry_id: str) -> tuple[Path, bool]:
    """Write the entry's block. Return the file, and whether an earlier block was replaced."""
    root = Path(pack.path)
    heading = f"{section}.{entry_id}"
    before = _current_files(pack)
    file_name = _target_file_name(pack, before, heading)
    file = root / file_name if root.is_dir() else root
    text = before.files.get(file_name, b"").decode()

    advice = f"Save under another id, or delete it from {file}"
    earlier = find_block(text, heading)
    if earlier and earlier.is_edited:
        raise Refusal(f"{entry_id} has been edited by hand since it was saved. {advice}")
    if normalize(entry_id) in _taken_ids(pack, section, earlier):
        raise Refusal(f"{pack.id} has another entry called {entry_id}, which is kept. {advice}")

    tables = _tables_with_free_ids(saving, _taken_ids(pack, "items", earlier))
    data = with_block(text, heading, tables, earlier).encode()
    _refuse_new_problems(before, Bundle(before.files | {file_name: data}))
    with new_file(file.resolve(), overwrite=True) as partial:
        partial.write_bytes(data)
        if file.exists():
            shutil.copymode(file, partial)
    return file, earlier is not None


def _current_files(pack: Pack) -> Bundle:
    """Read the pack's files, or make the first one for a new pack."""
    root = Path(pack.path)
    if root.exists():
        return Bundle.read(root)
    header = _PREFACE + tomli_w.dumps({"pack": {"id": pack.id, "rules": pack.rules}})
    return Bundle.single_file(root.name, header.encode())


def _target_file_name(pack: Pack, bundle: Bundle, heading: str) -> str:
    """Choose the file that has the entry, or else `saved.toml` beside a `pack.toml`, or the main file."""
    root = Path(pack.path)
    main_file, *_ = bundle.files
    if not root.is_dir():
        return main_file
    for located in load_pack(root).located_entries:
        if heading == f"{located.entry.section}.{located.entry.id}":
            return located.file
    return _SAVED_FILE if main_file.lower() == MAIN_FILE else main_file


def _taken_ids(pack: Pack, section: str, replaced: SavedBlock | None) -> set[str]:
    """Return a section's normalized ids and aliases, apart from those in the block being replaced."""
    taken: set[str] = set()
    for entry in pack.entries:
        if entry.section == section:
            taken.update(normalize(name) for name in (entry.id, *entry.aliases))
    if replaced:
        for entry_section, entry_id in replaced.entries:
            if entry_section == section:
                taken.discard(normalize(entry_id))
    return taken


def _tables_with_free_ids(saving: Saving, taken: set[str]) -> Keys:
    """Return the TOML tables to write, numbering any item whose id is taken."""
    new_ids = {}
    for item_id in saving.items:
        new_ids[item_id] = pack_folder.first_free_name(item_id, lambda name: normalize(name) in taken)
        taken.add(normalize(new_ids[item_id]))

    def with_new_id(line: str) -> str:
        item_id, space, rest = line.partition(" ")
        return new_ids[item_id] + space + rest

    tables = {"items": {new_ids[item_id]: keys for item_id, keys in saving.items.items()}}
    if saving.encounters:
        tables["encounters"] = {
            encounter_id: keys | {"add": [with_new_id(line) for line in keys["add"]]}
            for encounter_id, keys in saving.encounters.items()
        }
    return tables


def _refuse_new_problems(before: Bundle, after: Bundle) -> None:
    problems = after.check().problems
    if not problems:
        return
    # A block that changes its length moves the problems below it, so lines are not compared.
    old_problems = {replace(problem, line=0) for problem in before.check().problems}
    for problem in problems:
        if replace(problem, line=0) not in old_problems:
            raise Refusal(f"Nothing was saved, as the pack would then have a problem. {problem}")


def _shortest_name(game: Game[Thing], pack: Pack, section: str, entry_id: str) -> str:
    """Return the bare id, or `pack:id` if the bare one means a built-in entry or is ambiguous."""
    sections = ADDABLE if section in ADDABLE else (section,)
    try:
        entry = ReadOnlyLibrary(game).get(sections, entry_id)
    except Refusal:
        entry = None
    if entry and entry.pack == pack.id:
        return entry_id
    return f"{pack.id}:{entry_id}"
