"""Verbs that bring things from packs into the scene."""

import re
from typing import Any

from dented.core import limits
from dented.core.blueprints import ADDABLE, Blueprint, design, find_entry, place_copies
from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.tokenizer import split_words
from dented.core.commands.verb import Verb
from dented.core.errors import Refusal
from dented.core.option_types import Keys, whole
from dented.core.rules.interface import COMMON_KEYS, Game
from dented.core.state import numbering
from dented.core.state.actions import CommandRecord
from dented.core.state.records import T
from dented.core.state.world import World
from dented.core.text import checked_name, cited, listed

COPIES_WORD = re.compile(r"[x×](-?[0-9]+)")


def _copies(args: Args) -> int:
    for word in args.words[1:]:
        if match := COPIES_WORD.fullmatch(word.keyword):
            args.words.remove(word)
            try:
                return whole(match[1], 1, limits.COPIES)
            except Refusal as refusal:
                raise Refusal(f"Copies: {refusal}") from None
    return 1


def _flag_as_entry(args: Args) -> None:
    """An entry may share its id with a flag, as in `add buckler`."""
    first = next(split_words(args.text), None)
    if first and first.keyword in args.options and all(COPIES_WORD.fullmatch(w.keyword) for w in args.words):
        del args.options[first.keyword]
        args.words.insert(0, first)


def _what(args: Args, game: Game[Any], shelf: ScopedCatalogue) -> Entry:
    """The first word, or the first few if together they name an entry: `wood door`."""
    for count in range(min(len(args.words), 4), 1, -1):
        if entry := shelf.catalogue.get(ADDABLE, " ".join(w.text for w in args.words[:count]), shelf.within):
            del args.words[:count]
            return entry
    return find_entry(game, shelf, args.take("something to add").text)


def _read(game: Game[T], shelf: ScopedCatalogue, args: Args, *, owned: bool) -> tuple[Blueprint[T], int]:
    _flag_as_entry(args)
    copies = _copies(args)
    entry = _what(args, game, shelf)
    args.finish()
    if spare := {"roll", "anyway"} & set(args.options):
        raise Refusal(f"'{spare.pop()}' has no meaning in a pack. Leave it out.")
    name = checked_name(args.clauses["as"].text) if "as" in args.clauses else ""
    return blueprint(game, shelf, entry, name, args.options, owned=owned), copies


def blueprint(
    game: Game[T],
    shelf: ScopedCatalogue,
    entry: Entry,
    name: str = "",
    keys: Keys | None = None,
    *,
    owned: bool = False,
) -> Blueprint[T]:
    """An entry as a thing with its gear and parts, not yet in any scene."""
    thing, parts = design(game, shelf, entry, name, keys or {})
    if owned and (parts or thing.is_creature or thing.pc):
        why = "has gear or parts of its own" if parts else "is a creature" if thing.is_creature else "is a pc"
        raise Refusal(f"{thing.name} {why}, so it cannot be gear or a part. Add it by itself.")
    gear = []
    for pack, part in parts:
        within = ScopedCatalogue(shelf.catalogue, pack)
        if isinstance(part, Entry):
            gear.append((blueprint(game, within, part, owned=True).thing, 1))
        else:
            gear.append(gear_from(game, within, part))
    return Blueprint(thing if owned or thing.kind != "hazard" else _concealed(thing, entry, keys), gear)


def gear_from(game: Game[T], shelf: ScopedCatalogue, line: str) -> tuple[T, int]:
    """The thing that one line of an entry's gear or parts makes, and its number of copies."""
    made, copies = _read(game, shelf, Args(_add_verb(game, clauses=("as",)), line), owned=True)
    return made.thing, copies


def _concealed(thing: T, entry: Entry, keys: Keys | None) -> T:
    """Hazards start hidden, unless something says otherwise."""
    return thing if "hidden" in entry.keys or "hidden" in (keys or ()) else thing.but(hidden=True)


def add(play: CommandContext[T], args: Args) -> None:
    world = play.world
    plan, copies = _read(play.game, play.shelf, args, owned="on" in args.clauses)
    places = [-world.table.scene]
    if "on" in args.clauses:
        places = [holder(world, owner).id for owner, _ in args.named(play, args.clauses["on"])]
    made = [thing for place in places for thing in place_copies(play, plan, place, copies)]
    play.targets += [thing.id for thing in made]
    if plan.thing.caution:
        play.cautions.append(plan.thing.caution)
    _announce(play, "Added", made, _numbers(play, made[0]))


def holder(world: World[T], owner: T) -> T:
    if owner.owner:
        raise Refusal(f"{world.label(owner)} is gear or a part, and cannot hold more. Name its owner.")
    return owner


def _numbers(play: CommandContext[T], thing: T) -> str:
    thing = play.game.settle(play.world, thing)
    gauge = play.game.gauge(thing)
    parts = [f"{gauge.unit} {gauge.most if '/' in gauge.text else gauge.text}" if gauge.text else ""]
    parts += [f"{gauge.pip_unit} {gauge.pips[1]}" if gauge.pip_unit else ""]
    parts += [play.game.stat_line(play.world, thing), "hidden" if thing.hidden else ""]
    if gear := play.world.gear(thing):
        parts.append("with " + listed((item.name for item in gear), "and", most=4))
    return ", ".join(filter(None, parts))


def _announce(play: CommandContext[T], verb: str, made: list[T], more: str) -> None:
    names = listed(map(play.world.label, made), "and", most=4)
    play.say(f"{verb} {names}: {more}." if more else f"{verb} {names}.")


def rehearse(play: CommandContext[T], encounter: Entry) -> World[T]:
    """An encounter's lines run in an empty scene, where `on guard1` can only mean its own guard."""
    stage = CommandContext(play.setting, World[T](), CommandRecord(""))
    stage.shelf = ScopedCatalogue(play.shelf.catalogue, encounter.pack)
    verb = _add_verb(play.game)
    for line in encounter.add:
        try:
            add(stage, Args(verb, line))
        except Refusal as refusal:
            raise Refusal(f"In {encounter.full_id}, {cited(line)}: {refusal}") from None
    return stage.world


def load(play: CommandContext[T], args: Args) -> None:
    encounter = play.shelf.need("encounters", args.take("an encounter").text, "encounter")
    stage, world, made = rehearse(play, encounter), play.world, []
    place = -world.table.scene
    for root in stage.roots():
        base, number = numbering.split(root.name)
        name = (
            numbering.numbered(world, place, base, number) if number else numbering.claim(world, place, base)
        )
        made.append(root.but(id=play.new_id(), name=name, scene=-place, hidden=True))
        world.put(made[-1])
        for item in stage.gear(root):
            numbering.reserve(world, made[-1].id, item.name)
            world.put(item.but(id=play.new_id(), owner=made[-1].id))
    play.targets += [thing.id for thing in made]
    _announce(play, f"Loaded {encounter.name}:", made, "hidden until 'reveal'")
    if encounter.note:
        play.say(encounter.note)


def _add_verb(game: Game[Any], clauses: tuple[str, ...] = ("as", "on")) -> Verb:
    return Verb(
        "add",
        "Things",
        "WHAT [xN] [as NAME] [on OWNER] [key=value]",
        "Add an entry, a material or a bare kind",
        "add wood x3 as Crate",
        add,
        {name: key for name, key in {**game.keys, **COMMON_KEYS}.items() if name != "state"},
        clauses,
    )


def verbs(game: Game[Any]) -> list[Verb]:
    return [
        _add_verb(game),
        Verb("load", "Scenes", "ENCOUNTER", "Bring in a pack's encounter, hidden", "load ambush", load),
    ]
