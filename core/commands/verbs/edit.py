"""Verbs that edit, rename, hand over, hide and remove things."""

from typing import Any

from dented.core.blueprints import configured
from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.tokenizer import split_words
from dented.core.commands.verb import Verb
from dented.core.commands.verbs.add import holder
from dented.core.errors import Refusal
from dented.core.option_types import Keys, shown
from dented.core.rules.interface import COMMON_KEYS, Game
from dented.core.state import numbering
from dented.core.state.records import T
from dented.core.text import checked_name, listed


def set_keys(play: CommandContext[T], args: Args) -> None:
    targets = args.targets(play, keywords=tuple(args.verb.options))
    args.finish()
    if not args.options:
        raise args.lacks("a key and a value")
    game = play.game
    for thing in targets:
        if thing.owner and args.options.get("pc"):
            raise Refusal(f"{play.world.label(thing)} goes wherever its owner does. Set pc on the owner.")
        changed = configured(game, thing, args.options, play.shelf, new=False)
        play.report(
            changed, _edits(game.fields(thing), game.fields(game.settle(play.world, changed)), args.options)
        )


def _edits(before: Keys, after: Keys, asked: Keys) -> str:
    """Every number that moved, including those that only followed, and what was asked but did not."""
    moved = [
        key
        for key in after
        if key in before and before[key] != after[key] and (key != "state" or key in asked)
    ]
    notes = [f"{key} {shown(value)}" for key, value in asked.items() if key not in before or key not in after]
    notes += [
        f"{key} {shown(before[key])} → {shown(after[key])}"
        for key in sorted(moved, key=lambda k: k not in asked)
    ]
    notes += [
        f"{key} stays {shown(after[key])}"
        for key in asked
        if key in before and key in after and key not in moved
    ]
    return ", ".join(notes)


def rename(play: CommandContext[T], args: Args) -> None:
    thing = args.target(play, spare=1)
    name = checked_name(args.take("a new name").text)
    if numbering.is_taken(play.world, thing.place, name, but=thing.id):
        raise Refusal(f"The name {name} is taken there. Choose another.")
    play.say(f"{play.world.label(thing)} is now {name}.")
    numbering.retire(play.world, thing)
    play.world.put(thing.but(name=numbering.reserve(play.world, thing.place, name)))


def _relocate(play: CommandContext[T], thing: T, place: int) -> T:
    name = numbering.claim(play.world, place, thing.name, returning=True)
    numbering.retire(play.world, thing)
    moved = thing.but(name=name, owner=max(place, 0), scene=max(-place, 0), seats=(), pc=False)
    # What was out of sight with its owner does not come into view by being moved.
    play.world.put(play.game.handed(moved).but(hidden=thing.hidden or play.world.root(thing).hidden))
    return moved


def give(play: CommandContext[T], args: Args) -> None:
    world = play.world
    things = args.targets(play, spare=1)
    owner = holder(world, args.other(play, args.take("a new owner")))
    for thing in things:
        if thing.is_creature or world.gear(thing) or thing.id == owner.id:
            raise Refusal(f"{thing.name} cannot be gear of {owner.name}: only a single, separate object can.")
        if thing.owner == owner.id:
            raise Refusal(f"{owner.name} already has {thing.name}.")
        play.say(f"{owner.name} takes {_relocate(play, thing, owner.id).name}.")


def drop(play: CommandContext[T], args: Args) -> None:
    world = play.world
    for thing in args.targets(play):
        if not thing.owner:
            raise Refusal(f"Nobody holds {thing.name}. Name a piece of gear, as in: {args.verb.example}")
        play.say(f"{world[thing.owner].name} drops {_relocate(play, thing, -world.table.scene).name}.")


def remove(play: CommandContext[T], args: Args) -> None:
    things = args.targets(play)
    play.say(f"Removed {listed(map(play.world.label, things), 'and')}.")
    for thing in things:
        numbering.retire(play.world, thing)
        for gone in (*play.world.gear(thing), thing):
            play.world.remove(gone)


def _show(play: CommandContext[T], args: Args, *, hidden: bool) -> None:
    things = args.targets(play)
    play.world.put(*(thing.but(hidden=hidden) for thing in things))
    for thing in things:
        if not hidden and (owner := play.world.root(play.world[thing.id])).hidden:
            raise Refusal(f"{thing.name} is out of sight while {owner.name} is hidden. Reveal {owner.name}.")
    play.say(f"{'Hid' if hidden else 'Revealed'} {listed(map(play.world.label, things), 'and')}.")


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' and text.count('"') == 2 else text


def note(play: CommandContext[T], args: Args) -> None:
    first, _, rest = args.text.partition(" ")
    if not first or (first.lower() == "on" and not rest):
        raise args.lacks("some text")
    if first.lower() != "on":
        play.say(f"Note: {_unquoted(args.text)}")
        return
    target = next(split_words(rest))
    text = _unquoted(rest[target.end :].strip())
    for thing, _ in args.named(play, target):
        if not text and not thing.note:
            raise args.lacks("some text")
        play.targets.append(thing.id)
        play.world.put(thing.but(note=f"{thing.note}\n{text}".strip() if text else ""))
        play.say(f"Note on {play.world.label(thing)}: {text or 'cleared.'}")


def verbs(game: Game[Any]) -> list[Verb]:
    return [
        Verb(
            "set",
            "Things",
            "T key=value",
            "Change any number, flag or state, or bring a thing back",
            "set door state=broken",
            set_keys,
            {**game.keys, **COMMON_KEYS},
        ),
        Verb("rename", "Things", "T NAME", "Give a thing another name", 'rename door "Vault Door"', rename),
        Verb("give", "Things", "T OWNER", "Hand a thing to someone", "give sword ilse", give),
        Verb("drop", "Things", "T", "Leave gear on the ground", "drop ilse.shield", drop),
        Verb("remove", "Things", "T", "Delete a thing and its gear from the scene", "remove crate2", remove),
        Verb(
            "hide", "Things", "T", "Keep from the players", "hide orc", lambda p, a: _show(p, a, hidden=True)
        ),
        Verb(
            "reveal",
            "Things",
            "T",
            "Show to the players",
            "reveal pit",
            lambda p, a: _show(p, a, hidden=False),
        ),
        Verb(
            "note",
            "Things",
            "[on T] TEXT",
            "Keep a private note in the log, or on a thing",
            "note on door barred from inside",
            note,
            clauses=("on",),
            raw=True,
        ),
    ]
