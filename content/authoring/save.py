"""Writes what `save` gives to the user's own pack, leaving all else in its file as it is."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomli_w

from dented.content import paths
from dented.content.authoring import saved_blocks
from dented.content.catalogue.lookup import ReadOnlyLibrary
from dented.content.install import pack_folder
from dented.content.install.bundle import Bundle
from dented.content.install.origin import origin_of
from dented.content.packs import discovery, format
from dented.content.packs.model import Pack
from dented.content.packs.toml_files import MAIN_FILE
from dented.core.atomic_files import new_file, trouble
from dented.core.blueprints import ADDABLE
from dented.core.catalogue import Saving
from dented.core.errors import Refusal
from dented.core.rules import game_ids
from dented.core.rules.interface import Game
from dented.core.store.sqlite_errors import translate_errors
from dented.core.text import normalize, series

_IN_FOLDER = "saved.toml"
_PREFACE = "# Your own pack. The 'save' command writes here, and keeps whatever you add by hand.\n\n"


def save(game: Game[Any], saving: Saving) -> str:
    section = "encounters" if saving.encounters else "items"
    entry_id = next(iter(saving.encounters or saving.items))
    with translate_errors(paths.packs(), "Nothing was saved"), pack_folder.locked():
        pack = _own_pack(game, saving.pack)
        file, replaced = _write(pack, saving, section, entry_id)
    verb, word = "load" if saving.encounters else "add", _shortest_name(game, pack, section, entry_id)
    news = ", in place of the earlier one" if replaced else ""
    return f"Saved {entry_id} in {pack.id}{news}. To use it: {verb} {word}\nIt is in {file}"


def _own_pack(game: Game[Any], wanted: str) -> Pack:
    """The pack to write to. If it is new, there is nothing at its path yet."""
    packs = discovery.installed()
    by_id = {pack.id or Path(pack.path).stem.lower(): pack for pack in reversed(packs)}
    fetched = {name for name, pack in by_id.items() if origin_of(Path(pack.path))}
    usual = series(f"my-{game.id}")
    name = format.read_pack_id(wanted) if wanted else next(name for name in usual if name not in fetched)
    if name in game_ids() or name in fetched:
        why = "is built in" if name in game_ids() else "came from elsewhere, and an update would replace it"
        raise Refusal(f"The pack {name} {why}. Leave out pack=, or name one of your own.")
    if not (pack := by_id.get(name)):
        return Pack(path=str(pack_folder.free_path(paths.packs(), name, ".toml")), id=name, rules=game.id)
    if pack.problems:
        raise Refusal(f"The pack {name} has a problem. Mend it, or use another pack=. {pack.problems[0]}")
    if pack.rules != game.id:
        raise Refusal(f"The pack {name} is for {pack.rules}, not {game.id}. Use another pack=.")
    return pack


def _write(pack: Pack, saving: Saving, section: str, entry_id: str) -> tuple[Path, bool]:
    """Returns the file, and whether the entry was there before."""
    root, label = Path(pack.path), f"{section}.{entry_id}"
    header = _PREFACE + tomli_w.dumps({"pack": {"id": pack.id, "rules": pack.rules}})
    before = Bundle.read(root) if root.exists() else Bundle.of_one(root.name, header.encode())
    head = next(iter(before.files))
    name = pack.files.get(label, _IN_FOLDER if root.is_dir() and head.lower() == MAIN_FILE else head)
    file, text = root / name if root.is_dir() else root, before.files.get(name, b"").decode()
    earlier = saved_blocks.find(text, label)
    if earlier and earlier.is_edited:
        raise Refusal(f"{entry_id} has been edited by hand since it was saved. {_choice(file)}")
    taken = {(e.section, normalize(word)) for e in pack.entries for word in (e.id, *e.aliases)}
    taken -= {(part, normalize(word)) for part, word in (earlier.entries if earlier else ())}
    if (section, normalize(entry_id)) in taken:
        raise Refusal(f"{pack.id} has another entry called {entry_id}, which is kept. {_choice(file)}")
    tables = _tables(saving, {word for part, word in taken if part == "items"})
    data = saved_blocks.written(text, label, tables, earlier).encode()
    _check(before, Bundle(before.files | {name: data}))
    with new_file(file.resolve(), overwrite=True) as partial:
        partial.write_bytes(data)
        if file.exists():
            shutil.copymode(file, partial)
    return file, bool(earlier)


def _choice(file: Path) -> str:
    return f"Save under another id, or delete it from {file}"


def _tables(saving: Saving, taken: set[str]) -> dict[str, Any]:
    """A scene's things take other ids where theirs are in use."""
    ids = {}
    for wanted in saving.items:
        ids[wanted] = next(choice for choice in series(wanted) if normalize(choice) not in taken)
        taken.add(normalize(ids[wanted]))

    def renamed(lines: Iterable[str]) -> list[str]:
        return [" ".join((ids[first], *rest)) for first, *rest in (line.split(" ", 1) for line in lines)]

    encounters = {name: keys | {"add": renamed(keys["add"])} for name, keys in saving.encounters.items()}
    items = {ids[name]: keys for name, keys in saving.items.items()}
    return {"items": items, "encounters": encounters} if encounters else {"items": items}


def _check(before: Bundle, after: Bundle) -> None:
    problems = after.check().problems
    known = set(before.check().problems) if problems else set()
    if fresh := [problem for problem in problems if problem not in known]:
        raise Refusal(f"Nothing was saved, as the pack would then have a problem. {fresh[0]}")


def _shortest_name(game: Game[Any], pack: Pack, section: str, entry_id: str) -> str:
    """The bare id, unless that means a built-in entry or is also another pack's."""
    try:
        entry = ReadOnlyLibrary(game).get(ADDABLE if section in ADDABLE else (section,), entry_id)
    except Refusal:
        entry = None
    return entry_id if entry and entry.pack == pack.id else f"{pack.id}:{entry_id}"
