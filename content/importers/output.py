"""Writes imported entries as a pack."""

from pathlib import Path

import tomli_w

from dented.content.importers.batch import ImportBatch, ImportTooLarge
from dented.content.packs import format
from dented.core import limits
from dented.core.atomic_files import new_file
from dented.core.errors import Refusal
from dented.core.rules.games import game_ids
from dented.core.rules.pf2e.game import GAME
from dented.core.text import listed, slug, titled


def choose_pack_id(out: Path, given: str | None) -> str:
    """Return the id given with `--id`, or one made from the file's name. Refuse an unusable one."""
    try:
        pack_id = format.read_pack_id(slug(out.stem) if given is None else given)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Give one with --id.") from None
    if slug(pack_id).replace("-", "") in game_ids():
        raise Refusal(f"'{pack_id}' is the id of a built-in pack. Give another with --id.")
    return pack_id


def check_output_path(out: Path, *, overwrite: bool) -> None:
    """Refuse a path that is not a `.toml` file, or that exists and may not be overwritten."""
    if out.suffix.lower() != ".toml" or (out.exists() and not out.is_file()):
        raise Refusal(f"{out} cannot be a pack. Give --out a file whose name ends in .toml.")
    if out.exists() and not overwrite:
        raise Refusal(f"{out} already exists. Choose another name, or add --force to overwrite it.")


def write_pack(data: bytes, out: Path, *, overwrite: bool) -> None:
    """Write a single-file pack."""
    with new_file(out.absolute(), overwrite=overwrite) as partial:
        partial.write_bytes(data)


def pack_bytes(batch: ImportBatch, pack_id: str, source: str) -> bytes:
    """Make a pack's TOML from a batch's entries, in order of id."""
    header = {"id": pack_id, "name": titled(pack_id), "rules": GAME.id, "source": source}
    licenses = sorted(batch.licenses - {""})
    if licenses:
        header["license"] = f"As its sources: {listed(licenses, 'and')}"
    items = {entry_id: draft.table for entry_id, draft in sorted(batch.entries.items())}
    data = tomli_w.dumps({"pack": header, "items": items}, multiline_strings=True).encode()
    if len(data) > limits.PACK_BYTES:
        raise ImportTooLarge
    return data
