"""Draws an entry of the catalogue: its row in the list, and its detail."""

from dented.content.catalogue.library import Library
from dented.content.catalogue.sample import sample
from dented.content.packs.listing import Listing
from dented.core.catalogue import Entry
from dented.core.commands.registry import verbs
from dented.core.errors import Refusal
from dented.core.house_rules import under_house_rules
from dented.core.projections import scene_report
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.core.state.world import World
from dented.tui.dashboard.views.detail import facts, labelled
from dented.tui.toolkit.boxes import Area, list_row
from dented.tui.toolkit.text import StyledLine, clip, justified, pad, paragraph

Added = tuple[World[Thing], Thing]  # a draft of the world, and the thing that a line has added to it

_ROOM_FOR_KIND = 59  # the least width of a row that also gives the entry's kind
_ROOM_FOR_LONG_BOOK = 72
_NUMBERS_WIDTH = 14  # as in HP 120 AC 25, with a space before it


def entry_row(listing: Listing, numbers: str, width: int, *, is_chosen: bool) -> StyledLine:
    """Draw an entry's name, its main numbers, its level, and its book or else its pack."""
    source = listing.book or listing.pack
    level = "" if listing.level is None else f"L{listing.level}"
    if width >= _ROOM_FOR_KIND:
        kind = "material" if listing.section == "materials" else listing.kind
        if listing.book and width < _ROOM_FOR_LONG_BOOK:
            kind = ""
        source_width = 18 if width >= _ROOM_FOR_LONG_BOOK else 12
        origin = f" {kind} {level:>3} {pad(source, source_width)}"
    elif listing.book:
        origin = f" {level:>3} {pad(source, 12)}"
    else:
        origin = f" {level} {clip(source, 10)} "
    name_width = max(12, min(34, width - 26))
    if listing.book:
        name_width = max(12, min(34, width - 1 - _NUMBERS_WIDTH - len(origin)))
    left = [(pad(listing.name, name_width), "text"), (f" {numbers}", "muted")]
    return list_row(justified(left, [(origin, "muted")], width - 1), width, is_chosen=is_chosen)


def entry_detail(
    library: Library, scene: World[Thing], listing: Listing, area: Area, added: Added | None
) -> list[StyledLine]:
    """Draw what adding an entry to the session's world would make, and where it comes from.

    With nothing `added`, the entry is drawn as its pack has it.
    """
    game = library.game
    width = area.inner_width
    if not listing.pack:
        return _bare_kind_detail(game, listing.kind, width)
    pack = {pack.id: pack for pack in library.packs}[listing.pack]
    source = labelled([("From", listing.book or pack.name)], width)
    try:
        entry = _entry(library, listing)
        if entry.section == "encounters":
            return _encounter_detail(entry, width, area.inner_height - len(source)) + source
        world, thing = added or sample(game, library, entry)
    except Refusal as refusal:
        return paragraph(str(refusal), width, "warn") + source
    terms = listing.license if listing.book else pack.license
    identity = labelled([("Id", entry.full_id), ("Licence", terms)], width)
    heading = paragraph(", ".join(scene_report.numbers(game, world, thing)), width, "title")
    heading += labelled([("", game.display.appraisal(scene, thing))], width)
    details = facts(game, world, thing, width, with_gear=True)
    if listing.book:  # a stat block is often taller than the panel
        return heading + source + identity + details
    return heading + source + details + identity


def _encounter_detail(entry: Entry, width: int, height: int) -> list[StyledLine]:
    """Draw an encounter's note and as many of its lines as there are rows for, and count the rest."""
    note = labelled([("", entry.note)], width)
    room = max(2, height - len(note))
    lines = entry.add
    if len(lines) > room:
        shown = lines[: room - 1]
        lines = (*shown, f"and {len(lines) - len(shown):,} more")
    return note + labelled([("Adds", "\n".join(lines))], width)


def _entry(library: Library, listing: Listing) -> Entry:
    """Read the whole of a listed entry, or refuse if its pack no longer has it."""
    entry = library.get((listing.section,), listing.full_id)
    if entry is None:
        raise Refusal("Its pack has changed. Type 'reload' to read it again.")
    return entry


def main_numbers(library: Library, house_rules: tuple[Entry, ...], listing: Listing) -> str:
    """Give the numbers for an entry's row, as a session with some house rules would have them."""
    if not listing.pack:
        return "your own numbers"
    if listing.book:
        return listing.numbers
    try:
        entry = _entry(library, listing)
        if entry.section == "encounters":
            return f"{len(entry.add)} to add"
        _, thing = sample(library.game, under_house_rules(library, library.game.id, house_rules), entry)
        return library.game.display.listing(thing)
    except Refusal:
        return "needs numbers"


def _bare_kind_detail(game: Game[Thing], kind: str, width: int) -> list[StyledLine]:
    keys = []
    for name, option in verbs(game)["add"].options.items():
        if not option.is_flag and kind in (option.kinds or game.kinds):
            keys.append(name)
    example = paragraph(f"Give it numbers, as in:\nadd {kind} {game.examples[kind]}", width)
    return example + labelled([("Keys", ", ".join(keys))], width)
