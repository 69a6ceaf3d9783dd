"""Verbs that work on the user's packs, outside the session and its undo."""

from typing import Any

from dented.core.catalogue import Saving
from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, declared
from dented.core.commands.parameters.options import option
from dented.core.commands.parameters.targets import OneTarget
from dented.core.commands.parameters.values import as_name
from dented.core.commands.requests import ReloadPacks, SaveToPack
from dented.core.commands.tokenizer import quote
from dented.core.commands.verb import verb
from dented.core.errors import Refusal
from dented.core.events.answers import AboutToReload, AboutToSave
from dented.core.option_types import NAME, Keys
from dented.core.state import numbering
from dented.core.state.records import Thing
from dented.core.text import cited, slug

_LONGEST_STEM = 40


class _ThingOrScene(OneTarget):
    """One target, or None for the word `scene`."""

    words = ("scene",)

    def read(self, args: Args, context: Context, later: Later) -> Any:
        if args.words and args.words[0].keyword in self.words:
            args.words.pop(0)
            return None
        return super().read(args, context, later)


def _item(context: Context, thing: Thing, name: str) -> Keys:
    """Write a thing, undamaged and with its gear, as an item of a pack."""
    item: Keys = {"name": name, "kind": thing.kind, **context.game.stats.template(thing)}
    extras = {"pc": thing.pc, "impervious": thing.impervious, "note": thing.note, "caution": thing.caution}
    item |= {key: value for key, value in extras.items() if value}
    if thing.hidden:
        item["hidden"] = True
    if gear := [_item(context, part, part.name) for part in context.world.gear(thing)]:
        item["gear" if thing.is_creature else "parts"] = gear
    return item


def _scene_as_encounter(context: Context, things: list[Thing], entry_id: str, pack: str) -> Saving:
    """Write things as an encounter, with one item for each set of identical ones."""
    items: dict[str, Keys] = {}
    ids_by_content: dict[str, str] = {}
    lines = []
    for thing in things:
        item = _item(context, thing, numbering.split(thing.name)[0])
        content = repr(item)
        if content not in ids_by_content:
            item_id = f"{entry_id}-{slug(item['name'])[:_LONGEST_STEM]}".strip("-")
            if item_id in items:
                item_id = f"{item_id}-{len(items) + 1}"
            ids_by_content[content] = item_id
            items[item_id] = item
        lines.append(f"{ids_by_content[content]} as {quote(thing.name)}")
    return Saving(pack, items, {entry_id: {"add": lines}})


@verb("save", "Scenes", "Write a thing or the scene, undamaged, to your own pack", "save scene as ambush")
def save(
    context: Context,
    thing: Thing | None = declared(_ThingOrScene("T|scene")),
    name: str = as_name("as ID", missing="'as' and an id"),
    pack: str = option(NAME, "The id of the pack to write to", "", usage=""),
) -> SaveToPack:
    entry_id = slug(name)
    if not entry_id:
        raise Refusal(f"{cited(name)} cannot be an id. Use letters, digits and hyphens.", word=name)
    if thing:
        things = [thing]
        saving = Saving(pack, {entry_id: _item(context, thing, numbering.split(thing.name)[0])}, {})
    else:
        things = [root for root in context.world.roots() if not root.pc]
        if not things:
            raise Refusal("This scene has nothing to save but the party. Save a pc by name.")
        saving = _scene_as_encounter(context, things, entry_id, pack)
    context.emit(AboutToSave(entry_id, pack, tuple(map(context.subject, things)), whole_scene=not thing))
    return SaveToPack(saving)


@verb("reload", "Scenes", "Read edited packs again")
def reload(context: Context) -> ReloadPacks:
    context.emit(AboutToReload())
    return ReloadPacks()
