"""`dented import`."""

import argparse
import shlex
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from dented.content.importers.batch import Harvest
from dented.content.importers.output import check_target, checked_id, write_pack
from dented.core.errors import Refusal
from dented.core.text import clean, counted, listed

_FILES_PER_REASON = 10
_REDRAW_SECONDS = 0.1


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="+", type=Path, help="a JSON file, or a folder of them"
    )
    parser.add_argument("--out", metavar="PACK.toml", required=True, type=Path, help="the pack to write")
    parser.add_argument("--id", help="the pack's id; made from its file name unless given")
    parser.add_argument("--force", action="store_true", help="overwrite PACK.toml")
    parser.add_argument("--verbose", action="store_true", help="list every note and every skipped file")


def _read_all(harvest: Harvest, files: list[Path]) -> None:
    is_watched, due = sys.stderr.isatty(), 0.0
    try:
        for number, file in enumerate(files, 1):
            if is_watched and time.monotonic() >= due:
                print(f"\rReading file {number:,} of {len(files):,}", end="", file=sys.stderr, flush=True)
                due = time.monotonic() + _REDRAW_SECONDS
            harvest.read(file)
    finally:
        if is_watched:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")


def _skips(harvest: Harvest, *, verbose: bool) -> Iterator[str]:
    for reason, places in harvest.skipped.items():
        shown = places if verbose else places[:_FILES_PER_REASON]
        yield from (f"Skipped {place}: {reason}" for place in shown)
        if rest := len(places) - len(shown):
            yield f"Skipped {rest:,} more for the same reason; --verbose lists them."


def _summary(harvest: Harvest, out: Path, pack_id: str, *, verbose: bool) -> Iterator[str]:
    notes = {entry_id: lines for entry_id, draft in harvest.entries.items() if (lines := draft.all_notes)}
    if verbose:
        yield from (f"Note on {entry_id}: {line}" for entry_id, lines in notes.items() for line in lines)
    kinds = Counter(draft.kind for draft in harvest.entries.values())
    made = ", ".join(counted(n, kind, kind if kind == "armor" else "") for kind, n in kinds.most_common())
    yield f"Imported {_entries(len(harvest.entries))} into {out}: {made}."
    skipped = sum(map(len, harvest.skipped.values()))
    yield f"{skipped:,} skipped; {counted(harvest.merged, 'identical duplicate')} merged."
    if notes:
        count = counted(sum(map(len, notes.values())), "note")
        where = "" if verbose else " They are in the pack, and --verbose lists them."
        yield f"{count} on {_entries(len(notes))}, for what was assumed or not applied.{where}"
    if shadowed := harvest.shadowed:
        yield f"Also built in: {listed(shadowed, 'and', 3)}. Add yours as {pack_id}:{shadowed[0]}."
    yield f"To install it: dented pack add {shlex.quote(str(out))}"


def run(args: argparse.Namespace) -> int:
    check_target(args.out, overwrite=args.force)
    pack_id, harvest = checked_id(args.out, args.id), Harvest()
    _read_all(harvest, harvest.find(args.files))
    if harvest.entries:
        write_pack(harvest, args.out, pack_id, overwrite=args.force)
    for line in _skips(harvest, verbose=args.verbose):
        print(line, file=sys.stdout if harvest.entries else sys.stderr)
    if not harvest.entries:
        raise Refusal("Nothing was imported, so no pack was written. Give Foundry VTT or Pathbuilder JSON.")
    for line in _summary(harvest, args.out, pack_id, verbose=args.verbose):
        print(clean(line))
    return 0
