"""Turns a pack's entry into a thing. The thing has its own numbers, which pack edits leave alone."""

from typing import NamedTuple

from dented.core import limits
from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.commands.pack_lines import empty_scene, read_line
from dented.core.commands.parameters.entries import addition, find_entry
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.rules.interface import COMMON_KEYS, Game
from dented.core.state.records import T, Thing, replace
from dented.core.text import listed


class Blueprint(NamedTuple):
    """A thing that is not yet in any scene."""

    thing: Thing
    gear: list[tuple[Thing, int]]  # each with its number of copies


def configured(game: Game[T], thing: T, keys: Keys, catalogue: ScopedCatalogue, *, new: bool) -> T:
    """Apply keys to a thing: those that all games share, and then the game's own."""
    common = {name: value for name, value in keys.items() if name in COMMON_KEYS}
    own = {name: value for name, value in keys.items() if name not in COMMON_KEYS}
    for name in own:
        kinds = game.keys[name].kinds
        if kinds and thing.kind not in kinds:
            raise Refusal(
                f"'{name}' is for the kind {listed(kinds)}, and {thing.name} is of kind {thing.kind}.",
                keys=[name, "kind"],
            )
    thing = replace(thing, **common)
    return game.stats.configure(thing, own, catalogue, new=new) if own else thing


def lineage_of(game: Game[Thing], catalogue: ScopedCatalogue, entry: Entry) -> list[Entry]:
    """List the entries that this one starts from, the furthest first, and then the entry itself."""
    lineage = [entry]
    while lineage[0].base:
        try:
            base = find_entry(game, catalogue.seen_from(lineage[0].pack), lineage[0].base)
        except Refusal as refusal:
            raise refusal.about("item") from None
        if any((base.full_id, base.section) == (layer.full_id, layer.section) for layer in lineage):
            reason = "It starts from itself. For another pack's entry of the same id, write PACK:ID."
            raise Refusal(reason, keys=["item"])
        if len(lineage) > limits.NESTING:
            raise Refusal(f"It is a variant of more than {limits.NESTING} others in a row.", keys=["item"])
        lineage.insert(0, base)
    return lineage


def _thing(
    game: Game[Thing], catalogue: ScopedCatalogue, lineage: list[Entry], name: str, keys: Keys
) -> Thing:
    nearest_first = lineage[::-1]
    thing = game.thing_type(
        id=1,
        name=name or next((layer.name for layer in nearest_first if layer.name), ""),
        kind=next((layer.kind for layer in nearest_first if layer.kind), "object"),
        source=next((layer.full_id for layer in nearest_first if layer.pack and layer.id), ""),
    )
    for layer in lineage:
        layer_keys = {"material": layer.full_id} if layer.section == "materials" else layer.keys
        thing = configured(game, thing, layer_keys, catalogue.seen_from(layer.pack), new=True)
        thing = replace(thing, note=layer.note or thing.note, caution=layer.caution or thing.caution)
    return game.stats.finish(configured(game, thing, keys, catalogue, new=True), catalogue)


def _check_can_be_gear(thing: Thing, *, has_parts: bool) -> None:
    advice = "so it cannot be gear or a part. Add it by itself."
    if has_parts:
        raise Refusal(f"{thing.name} has gear or parts of its own, {advice}", keys=["item"])
    if thing.is_creature:
        raise Refusal(f"{thing.name} is a creature, {advice}", keys=["kind"])
    if thing.pc:
        raise Refusal(f"{thing.name} is a pc, {advice}", keys=["pc"])


def blueprint(
    game: Game[Thing],
    catalogue: ScopedCatalogue,
    entry: Entry,
    name: str = "",
    keys: Keys | None = None,
    *,
    owned: bool = False,
    most_parts: int = limits.THINGS,
) -> Blueprint:
    """Build an entry, with any typed keys over its own. If it is `owned`, it must be fit to be gear.

    Only the first `most_parts` of its gear and parts are built.
    """
    keys = keys or {}
    lineage = lineage_of(game, catalogue, entry)
    thing = _thing(game, catalogue, lineage, name, keys)
    if owned:
        _check_can_be_gear(thing, has_parts=any(layer.parts for layer in lineage))
    elif thing.is_hazard and "hidden" not in keys and all("hidden" not in layer.keys for layer in lineage):
        thing = replace(thing, hidden=True)

    gear: list[tuple[Thing, int]] = []
    for layer in lineage:
        within = catalogue.seen_from(layer.pack)
        for part in layer.parts[: most_parts - len(gear)]:
            if isinstance(part, Entry):
                gear.append((blueprint(game, within, part, owned=True).thing, 1))
            else:
                gear.append(gear_from(game, within, part))
    return Blueprint(thing, gear)


def gear_from(game: Game[Thing], catalogue: ScopedCatalogue, line: str) -> tuple[Thing, int]:
    """Build one line of an entry's gear or parts, and give its number of copies."""
    what = read_line(addition, empty_scene(game, catalogue), line)
    return blueprint(game, catalogue, what.entry, what.name, what.keys, owned=True).thing, what.copies
