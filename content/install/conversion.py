"""Makes a pack of whatever was fetched: TOML as it is, and anything else by converting it."""

from collections.abc import Iterable
from pathlib import PurePosixPath

import tomli_w

from dented.content.file_kinds import (
    JSON_SUFFIXES,
    LEVELDB_MESSAGE,
    SHEET_SUFFIXES,
    is_leveldb,
    kind_of,
    suffix_of,
)
from dented.content.install import file_sets
from dented.content.install.bundle import Bundle
from dented.content.install.file_sets import FileSet
from dented.content.install.source import Address
from dented.content.install.toml_bundle import toml_bundle
from dented.content.packs.model import BESTIARY
from dented.content.packs.toml_files import MAIN_FILE, TOO_LARGE_MESSAGE
from dented.content.text_files import BadFile, megabytes
from dented.content.zip_files import BoundedZip
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.progress import Progress
from dented.core.rules.games import game_ids, load_game
from dented.core.text import cited, clean, listed, normalize, shorten, slug, titled

NamedData = Iterable[tuple[str, bytes]]
_LONGEST_ID = 50


def from_file(name: str, data: bytes, address: Address, progress: Progress) -> Bundle:
    """Make a pack of one file of any kind."""
    match kind_of(name, data):
        case "zip":
            return _from_zip(name, data, address, progress)
        case "json":
            return _from_json(name, [(name, data)], address, progress)
        case "csv" | "xlsx":
            return from_sheets(name, [(name, data)], address)
    if address.rules and suffix_of(name) != ".toml" and b"[pack]" not in data.lower():
        return from_sheets(name, [(name, data)], address)  # as spreadsheets save text with tabs
    if len(data) > limits.PACK_BYTES:
        raise Refusal(TOO_LARGE_MESSAGE)
    return Bundle.single_file(name, data)


def _from_zip(name: str, data: bytes, address: Address, progress: Progress) -> Bundle:
    from dented.content.importers.foundry_zip import is_release

    archive = BoundedZip(data)
    if is_release(name, archive):
        from dented.content.install.bestiary import bestiary_bundle

        return bestiary_bundle(data, "", progress)
    return from_files(name, file_sets.of_zip(archive), address, progress)


def from_files(name: str, files: FileSet, address: Address, progress: Progress) -> Bundle:
    """Make a pack of the TOML among some files, or else of their sheets or their JSON."""
    if bundle := toml_bundle(files):
        return bundle
    readable = [path for path in files.sizes if path not in files.links]
    sheets = [path for path in readable if suffix_of(path) in SHEET_SUFFIXES]
    documents = [path for path in readable if suffix_of(path) in JSON_SUFFIXES]
    leveldb_folders = {clean(str(PurePosixPath(path).parent)) for path in readable if is_leveldb(path)}
    if sheets and (address.rules or not documents):
        _check_size(sum(files.sizes[path] for path in sheets), limits.SHEET_BYTES)
        return from_sheets(name, files.read(sheets), address)
    if documents:
        _check_size(max(files.sizes[path] for path in documents), limits.IMPORT_BYTES)
        try:
            bundle = _from_json(name, files.read(documents), address, progress)
        except NothingToConvert:
            if not leveldb_folders:
                raise
        else:
            if leveldb_folders:
                bundle.left_out[LEVELDB_MESSAGE] = sorted(leveldb_folders)
            return bundle
    if leveldb_folders:
        raise BadFile(LEVELDB_MESSAGE)
    held = f"It holds {listed(map(cited, files.sizes), 'and', 3)}, but" if files.sizes else "It has"
    raise Refusal(f"{held} no {MAIN_FILE}, spreadsheet or Foundry JSON.")


class NothingToConvert(Refusal):
    """No JSON document had anything that a pack could hold."""


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(f"What it holds is larger than the limit of {megabytes(limit)}. Split it.")


def _pack_id(name: str, address: Address) -> str:
    """Give the id that the user chose, or make one from a file's name."""
    if address.pack_id:
        return address.pack_id
    stem = PurePosixPath(name).stem if suffix_of(name)[1:].isalpha() else name
    made = slug(stem)[:_LONGEST_ID].strip("-") or "imported"
    return f"my-own-{made}" if normalize(made) in (*game_ids(), BESTIARY) else made


def _from_json(name: str, files: NamedData, address: Address, progress: Progress) -> Bundle:
    from dented.content.importers.batch import ImportBatch
    from dented.content.importers.output import pack_bytes

    batch = ImportBatch()
    byte_count = 0
    for path, data in files:
        byte_count += len(data)
        progress("Converting", byte_count, 0)
        batch.read_json(path, data)
    if not batch.entries:
        reasons = [f"{places[0]}: {reason}" for reason, places in batch.skipped.items()]
        raise NothingToConvert(" ".join(["Nothing in it can be used.", *reasons[:3]]))
    data = pack_bytes(batch, _pack_id(name, address), shorten(clean(name), 100))
    return Bundle({MAIN_FILE: data}, batch.skipped, is_id_made_up=not address.pack_id)


def from_sheets(name: str, files: NamedData, address: Address) -> Bundle:
    """Make a pack with an item for each row of some spreadsheets."""
    from dented.content.importers.sheets import cells
    from dented.content.importers.sheets.items import SheetItems

    if not address.rules:
        choices = listed(f"--rules {game_id}" for game_id in game_ids())
        raise Refusal(f"A spreadsheet does not say which game it is for. Add {choices}.")
    sheets = []
    for path, data in files:
        try:
            is_workbook = kind_of(path, data) == "xlsx"
            sheets += cells.read_xlsx(path, data) if is_workbook else [cells.read_csv(path, data)]
        except BadFile as error:
            raise error if path == name else error.within(clean(path)) from None
    found = SheetItems(load_game(address.rules), sheets)
    pack_id = _pack_id(name, address)
    header = {
        "id": pack_id,
        "name": titled(pack_id),
        "rules": address.rules,
        "source": shorten(clean(name), 100),
    }
    return Bundle(
        {MAIN_FILE: tomli_w.dumps({"pack": header, "items": found.items}).encode(errors="replace")},
        found.left_out,
        is_id_made_up=not address.pack_id,
        problems=found.problems,
        places=found.places,
    )
