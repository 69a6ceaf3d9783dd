"""Implements `dented import`, which turns spreadsheets and JSON into a pack."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from dented.content.file_kinds import SHEET_SUFFIXES, suffix_of
from dented.content.importers.batch import ImportBatch
from dented.content.importers.output import check_output_path, choose_pack_id, pack_bytes, write_pack
from dented.content.install.bundle import InvalidPack
from dented.content.install.conversion import from_sheets
from dented.content.install.source import Address
from dented.content.packs.toml_files import MAIN_FILE
from dented.content.text_files import read_bytes
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.platform_calls import shell_line
from dented.core.rules.games import game_ids
from dented.core.text import counted, listed
from dented.tui.cli.pack_output import left_out, print_lines
from dented.tui.cli.progress import progress_line

_FILES_PER_REASON = 10


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `dented import` to its parser."""
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        type=Path,
        help="a JSON file, a folder or a zip of them, or a spreadsheet",
    )
    parser.add_argument(
        "--rules", type=str.lower, choices=game_ids(), help="the game that a spreadsheet is for"
    )
    parser.add_argument("--out", metavar="PACK.toml", required=True, type=Path, help="the pack to write")
    parser.add_argument("--id", help="the pack's id; made from its file name unless given")
    parser.add_argument("--force", action="store_true", help="overwrite PACK.toml")
    parser.add_argument("--verbose", action="store_true", help="list every note and every skipped file")


def run(args: argparse.Namespace) -> int:
    """Import the files, write the pack and print a summary. Refuse if nothing could be imported."""
    check_output_path(args.out, overwrite=args.force)
    pack_id = choose_pack_id(args.out, args.id)
    if any(suffix_of(file.name) in SHEET_SUFFIXES for file in args.files):
        return _import_sheets(args, pack_id)
    batch = ImportBatch()
    _read_with_progress(batch, batch.find_files(args.files))
    if not batch.entries:
        for line in _skipped_lines(batch, verbose=args.verbose):
            print(line, file=sys.stderr)
        raise Refusal("Nothing was imported, so no pack was written. Give Foundry VTT or Pathbuilder JSON.")

    write_pack(pack_bytes(batch, pack_id, "dented import"), args.out, overwrite=args.force)
    for line in _skipped_lines(batch, verbose=args.verbose):
        print(line)
    print_lines(*_summary_lines(batch, args.out, pack_id, verbose=args.verbose))
    return 0


def _import_sheets(args: argparse.Namespace, pack_id: str) -> int:
    if not all(suffix_of(file.name) in SHEET_SUFFIXES for file in args.files):
        raise Refusal("Spreadsheets and JSON go into separate packs. Import each kind by itself.")
    files = ((file.name, read_bytes(file, limits.PACK_BYTES)) for file in args.files)
    bundle = from_sheets(args.files[0].name, files, Address("path", "", args.rules or "", pack_id))
    pack = bundle.check()
    if pack.problems:
        raise InvalidPack(pack.problems)
    write_pack(bundle.files[MAIN_FILE], args.out, overwrite=args.force)
    summary = f"Imported {_counted_entries(len(pack.entries))} into {args.out}."
    print_lines(*left_out(bundle.left_out), summary, _how_to_install(args.out))
    return 0


def _how_to_install(out: Path) -> str:
    return f"To install it: dented pack add {shell_line([str(out)])}"


def _read_with_progress(batch: ImportBatch, files: list[Path]) -> None:
    with progress_line() as progress:
        for number, file in enumerate(files):
            progress("Reading", number, len(files))
            batch.read_file(file, progress)


def _skipped_lines(batch: ImportBatch, *, verbose: bool) -> Iterator[str]:
    for reason, places in batch.skipped.items():
        shown = places if verbose else places[:_FILES_PER_REASON]
        for place in shown:
            yield f"Skipped {place}: {reason}"
        if len(places) > len(shown):
            yield f"Skipped {len(places) - len(shown):,} more for the same reason; --verbose lists them."


def _summary_lines(batch: ImportBatch, out: Path, pack_id: str, *, verbose: bool) -> Iterator[str]:
    notes = _notes_by_entry(batch)
    if verbose:
        for entry_id, entry_notes in notes.items():
            for note in entry_notes:
                yield f"Note on {entry_id}: {note}"
    yield f"Imported {_counted_entries(len(batch.entries))} into {out}: {_counts_by_kind(batch)}."
    yield f"{batch.skipped_count:,} skipped; {counted(batch.duplicate_count, 'identical duplicate')} merged."
    if notes:
        note_count = counted(sum(len(entry_notes) for entry_notes in notes.values()), "note")
        line = f"{note_count} on {_counted_entries(len(notes))}, for what was assumed or not applied."
        if not verbose:
            line += " They are in the pack, and --verbose lists them."
        yield line
    built_in_ids = batch.built_in_ids
    if built_in_ids:
        yield f"Also built in: {listed(built_in_ids, 'and', 3)}. Add yours as {pack_id}:{built_in_ids[0]}."
    yield _how_to_install(out)


def _notes_by_entry(batch: ImportBatch) -> dict[str, list[str]]:
    notes = {entry_id: draft.all_notes for entry_id, draft in batch.entries.items()}
    return {entry_id: entry_notes for entry_id, entry_notes in notes.items() if entry_notes}


def _counts_by_kind(batch: ImportBatch) -> str:
    counts = Counter(draft.kind for draft in batch.entries.values())
    phrases = []
    for kind, count in counts.most_common():
        plural = "armor" if kind == "armor" else f"{kind}s"
        phrases.append(counted(count, kind, plural))
    return ", ".join(phrases)


def _counted_entries(count: int) -> str:
    return counted(count, "entry", "entries")
