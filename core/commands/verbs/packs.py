"""Verbs that work on the user's packs, outside the session and its undo."""

from typing import Any

from dented.core.catalogue import Saving
from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.tokenizer import Word, quote
from dented.core.commands.verb import Verb
from dented.core.errors import Refusal
from dented.core.option_types import NAME, Keys, Option
from dented.core.rules.interface import Game
from dented.core.state import numbering
from dented.core.state.records import T
from dented.core.state.world import World
from dented.core.text import checked_name, cited, counted, slug


def _item(game: Game[T], world: World[T], thing: T, name: str) -> Keys:
    item: Keys = {"name": name, "kind": thing.kind, **game.template(thing)}
    extras = {"pc": thing.pc, "impervious": thing.impervious, "note": thing.note, "caution": thing.caution}
    item |= {key: value for key, value in extras.items() if value}
    if thing.owner and thing.hidden:
        item["hidden"] = True
    if gear := [_item(game, world, part, part.name) for part in world.gear(thing)]:
        item["gear" if thing.is_creature else "parts"] = gear
    return item


def save(play: CommandContext[T], args: Args) -> None:
    game, world = play.game, play.world
    whole_scene = bool(args.keyword("scene"))
    things = [thing for thing in world.roots() if not thing.pc] if whole_scene else [args.target(play)]
    entry_id = _id(args.clauses.get("as") or _missing_id(args))
    if not things:
        raise Refusal("This scene has nothing to save but the party. Save a pc by name.")
    items: dict[str, Keys] = {}
    ids, lines = dict[str, str](), []
    for thing in things:
        item = _item(game, world, thing, numbering.split(thing.name)[0])
        if repr(item) not in ids:
            stem = f"{entry_id}-{slug(item['name'])[:40]}".strip("-") if whole_scene else entry_id
            ids[repr(item)] = f"{stem}-{len(items) + 1}" if stem in items else stem
            items[ids[repr(item)]] = item
        lines.append(f"{ids[repr(item)]} as {quote(thing.name)}")
    encounters = {entry_id: {"add": lines}} if whole_scene else {}
    saving = Saving(args.options.get("pack", ""), items, encounters)
    play.effect = lambda: play.shelf.catalogue.save(saving)
    what = f"this scene ({counted(len(things), 'thing')})" if whole_scene else world.label(things[0])
    play.answer(f"Save {what} as {entry_id} in {saving.pack or 'your own pack'}.")


def _missing_id(args: Args) -> Word:
    raise args.lacks("'as' and an id")


def _id(word: Word) -> str:
    if entry_id := slug(checked_name(word.text)):
        return entry_id
    raise Refusal(f"{cited(word.text)} cannot be an id. Use letters, digits and hyphens.")


def reload(play: CommandContext[Any], args: Args) -> None:
    play.effect = play.shelf.catalogue.reload
    play.answer("Read the packs again.")


def verbs(game: Game[Any]) -> list[Verb]:
    return [
        Verb(
            "save",
            "Scenes",
            "T|scene as ID",
            "Write a thing or the scene, undamaged, to your own pack",
            "save scene as ambush",
            save,
            {"pack": Option(NAME, "The id of the pack to write to")},
            ("as",),
            ("scene",),
        ),
        Verb("reload", "Scenes", "", "Read edited packs again", "reload", reload),
    ]
