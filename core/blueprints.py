"""Turns a pack's entry into a thing. The thing copies its numbers, and never looks back."""

from typing import Any, Generic

from msgspec import Struct

from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.commands.context import CommandContext
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.rules.interface import COMMON_KEYS, Game
from dented.core.state import numbering
from dented.core.state.records import T
from dented.core.text import listed, titled

ADDABLE = ("items", "materials")


class Blueprint(Struct, Generic[T], frozen=True):
    thing: T
    gear: list[tuple[T, int]]  # each with its number of copies


def find_entry(game: Game[Any], shelf: ScopedCatalogue, word: str) -> Entry:
    """A bare kind, or else a pack's item or material."""
    if word.lower() in game.kinds:
        return Entry("", "items", word.lower(), titled(word.lower()), word.lower())
    entry = shelf.catalogue.get(ADDABLE, word, shelf.within)
    if entry is None:
        missing = shelf.catalogue.missing("entry", ADDABLE, word, game.kinds)
        own = f" To make your own, start from a bare kind: add creature {game.examples['creature']}"
        raise (
            missing
            if shelf.within or "?" in str(missing) or "creature" not in game.kinds
            else Refusal(f"{missing}{own}")
        )
    return entry


def configured(game: Game[T], thing: T, keys: Keys, shelf: ScopedCatalogue, *, new: bool) -> T:
    own = {name: value for name, value in keys.items() if name not in COMMON_KEYS}
    for name in own:
        if (kinds := game.keys[name].kinds) and thing.kind not in kinds:
            raise Refusal(
                f"'{name}' is for the kind {listed(kinds)}, and {thing.name} is of kind {thing.kind}."
            )
    thing = thing.but(**{name: value for name, value in keys.items() if name in COMMON_KEYS})
    return game.configure(thing, own, shelf, new=new) if own else thing


def design(
    game: Game[T], shelf: ScopedCatalogue, entry: Entry, name: str, keys: Keys
) -> tuple[T, list[tuple[str, Entry | str]]]:
    """The thing that an entry and some typed keys make, and its parts with the pack of each."""
    chain = [entry]
    if entry.base:
        chain.insert(0, find_entry(game, ScopedCatalogue(shelf.catalogue, entry.pack), entry.base))
    first = chain[0]
    thing = game.thing_type(
        1, name or entry.name or first.name, entry.kind or first.kind or "object", source=_source(first)
    )
    for link in chain:
        layer = {"material": link.full_id} if link.section == "materials" else link.keys
        thing = configured(game, thing, layer, ScopedCatalogue(shelf.catalogue, link.pack), new=True)
        thing = thing.but(note=link.note or thing.note, caution=link.caution or thing.caution)
    thing = game.finish(configured(game, thing, keys, shelf, new=True), shelf)
    return thing, [(link.pack, part) for link in chain for part in link.parts]


def _source(entry: Entry) -> str:
    return entry.full_id if entry.pack and entry.id else ""


def place_copies(play: CommandContext[T], plan: Blueprint[T], place: int, copies: int) -> list[T]:
    world, made = play.world, []
    for _ in range(copies):
        name = (numbering.numbered if copies > 1 else numbering.claim)(world, place, plan.thing.name)
        thing = plan.thing.but(id=play.new_id(), name=name, owner=max(place, 0), scene=max(-place, 0))
        world.put(thing)
        for item, count in plan.gear:
            place_copies(play, Blueprint(item, []), thing.id, count)
        made.append(thing)
    return made
