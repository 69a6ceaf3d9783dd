"""Runs a line: text, then a verb and its words, then the rules. The result is a `Play`, not yet saved."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from dented.core import limits, players
from dented.core.commands.args import Args
from dented.core.commands.verb import Verb
from dented.core.errors import Incomplete, Refusal
from dented.core.history import Asked
from dented.core.model import T
from dented.core.play import Play, Setting
from dented.core.roller import Roller
from dented.core.rules import game_ids, load_game
from dented.core.rules.game import Game
from dented.core.text import clean, unknown
from dented.core.world import World


@cache
def verbs(game: Game[Any]) -> dict[str, Verb]:
    """Every verb of a game: its own, then those that all games share."""
    from dented.core.commands import adding, combat, conditions, keeping, questions, revising, scenes, things

    shared = (adding, things, conditions, combat, scenes, keeping, revising, questions)
    return {verb.name: verb for verb in (*game.verbs, *(v for module in shared for v in module.verbs(game)))}


def checked_line(line: str) -> str:
    if len(line) > limits.COMMAND:
        raise Refusal(f"A command can have at most {limits.COMMAND:,} characters. Shorten this one.")
    return clean(line).strip()


def find_verb(game: Game[Any], line: str) -> tuple[Verb, str]:
    """The verb of a line, and the rest of it."""
    if not line.strip():
        raise Incomplete("Type a command, such as: add wood as Table")
    word, *rest = line.split(None, 1)
    if verb := verbs(game).get(word.lower()):
        return verb, "".join(rest)
    if not rest and any(name.startswith(word.lower()) for name in verbs(game)):
        raise Incomplete(
            str(unknown("command", word, [n for n in verbs(game) if n.startswith(word.lower())]))
        )
    for other in map(load_game, game_ids()):
        if word.lower() in verbs(other):
            raise Refusal(f"'{word.lower()}' belongs to {other.title}. This session plays {game.title}.")
    raise unknown("command", word, verbs(game))


def perform(
    setting: Setting[T], world: World[T], asked: Asked, called: Sequence[int] | None = None
) -> Play[T]:
    """`called` stands in for the line's own `roll=` when a command is run a second time."""
    verb, rest = find_verb(setting.game, asked.line)
    args = Args(verb, rest)
    play = Play(setting, world, asked)
    play.anyway = args.options.pop("anyway", False)
    typed = args.options.pop("roll", ())
    play.dice = Roller(setting.luck, typed if called is None else called, asked.rolls)
    verb.run(play, args)
    args.finish()
    play.dice.finish()
    if play.logged and not play.replaces:
        _settle(play)
        players.follow_turn(play.world)
        play.public = players.tell(play)
        play.steps = [
            asked.but(
                selection=asked.selection if args.used_selection else (),
                targets=tuple(play.targets),
                rolls=tuple(play.dice.rolls),
                made=tuple(play.made),
            )
        ]
    return play


def _settle(play: Play[T]) -> None:
    world = play.world
    touched = (thing for pair in world.changed() for thing in pair if thing)
    for thing_id in dict.fromkeys(n for thing in touched for n in (thing.id, thing.owner)):
        if thing := world.get(thing_id):
            world.put(play.game.settle(world, thing))
