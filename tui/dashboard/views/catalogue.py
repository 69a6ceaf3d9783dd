"""Draws an entry of the catalogue: its row in the list, and its detail."""

from dented.content.catalogue.library import Library
from dented.core.blueprints import blueprint
from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.commands.registry import verbs
from dented.core.errors import Refusal
from dented.core.projections import scene_report
from dented.core.rules.interface import Game
from dented.core.state.records import Thing, replace
from dented.core.state.world import World
from dented.tui.dashboard.views.detail import facts, labelled
from dented.tui.toolkit.boxes import list_row
from dented.tui.toolkit.text import StyledLine, clip, justified, pad, paragraph

_ROOM_FOR_KIND = 59  # the least width of a row that also gives the entry's kind


def entry_row(library: Library, entry: Entry, width: int, *, is_chosen: bool) -> StyledLine:
    """Draw an entry's name, its main numbers and its pack."""
    name_width = max(12, min(34, width - 26))
    left = [(pad(entry.name, name_width), "text"), (f" {_main_numbers(library, entry)}", "muted")]
    if width >= _ROOM_FOR_KIND:
        kind = "material" if entry.section == "materials" else entry.kind
        origin = f" {kind}  {pad(entry.pack, 12)}"
    else:
        origin = f" {clip(entry.pack, 10)} "
    return list_row(justified(left, [(origin, "muted")], width - 1), width, is_chosen=is_chosen)


def entry_detail(library: Library, entry: Entry, width: int) -> list[StyledLine]:
    """Draw what adding an entry would make, and where it comes from."""
    game = library.game
    if not entry.pack:
        return _bare_kind_detail(game, entry.kind, width)
    pack = {pack.id: pack for pack in library.packs}[entry.pack]
    source = labelled([("From", pack.name)], width)
    if entry.section == "encounters":
        return labelled([("", entry.note), ("Adds", "\n".join(entry.add))], width) + source
    try:
        world, thing = _sample(library, entry)
    except Refusal as refusal:
        return paragraph(str(refusal), width, "warn") + source
    return [
        *paragraph(", ".join(scene_report.numbers(game, world, thing)), width, "title"),
        *source,
        *facts(game, world, thing, width, with_gear=True),
        *labelled([("Id", entry.full_id), ("Licence", pack.license)], width),
    ]


def _main_numbers(library: Library, entry: Entry) -> str:
    if not entry.pack:
        return "your own numbers"
    if entry.section == "encounters":
        return f"{len(entry.add)} to add"
    try:
        _, thing = _sample(library, entry)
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


def _sample(library: Library, entry: Entry) -> tuple[World[Thing], Thing]:
    """Build an entry's thing in a world of its own. It is refused if the entry needs more keys."""
    game: Game[Thing] = library.game
    plan = blueprint(game, ScopedCatalogue(library), entry)
    world: World[Thing] = World()
    world.put(replace(plan.thing, scene=1, hidden=False))
    for gear_id, (gear, _) in enumerate(plan.gear, 2):
        world.put(replace(gear, id=gear_id, owner=1))
    return world, game.stats.settle(world, world[1])
