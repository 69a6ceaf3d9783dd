"""Runs a line: text, then a verb and its words, then the rules. The result is a `Play`, not yet saved."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from dented.core import limits
from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext, Environment
from dented.core.commands.verb import Verb
from dented.core.dice.roller import Roller
from dented.core.errors import Incomplete, Refusal
from dented.core.projections import player_view
from dented.core.rules import game_ids, load_game
from dented.core.rules.interface import Game
from dented.core.state.actions import CommandRecord
from dented.core.state.records import T
from dented.core.state.world import World
from dented.core.text import clean, unknown


@cache
def verbs(game: Game[Any]) -> dict[str, Verb]:
    """Every verb of a game: its own, then those that all games share."""
    from dented.core.commands.verbs import add, conditions, edit, history, initiative, packs, queries, scenes

    shared = (add, edit, conditions, initiative, scenes, packs, history, queries)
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
    setting: Environment[T], world: World[T], asked: CommandRecord, called: Sequence[int] | None = None
) -> CommandContext[T]:
    """`called` stands in for the line's own `roll=` when a command is run a second time."""
    verb, rest = find_verb(setting.game, asked.line)
    args = Args(verb, rest)
    play = CommandContext(setting, world, asked)
    play.anyway = args.options.pop("anyway", False)
    typed = args.options.pop("roll", ())
    play.dice = Roller(setting.luck, typed if called is None else called, asked.rolls)
    verb.run(play, args)
    args.finish()
    play.dice.finish()
    if play.logged and not play.replaces:
        _settle(play)
        player_view.follow_turn(play.world)
        play.public = player_view.tell(play)
        play.steps = [
            asked.but(
                selection=asked.selection if args.used_selection else (),
                targets=tuple(play.targets),
                rolls=tuple(play.dice.rolls),
                made=tuple(play.made),
            )
        ]
    return play


def _settle(play: CommandContext[T]) -> None:
    world = play.world
    touched = (thing for pair in world.changed() for thing in pair if thing)
    for thing_id in dict.fromkeys(n for thing in touched for n in (thing.id, thing.owner)):
        if thing := world.get(thing_id):
            world.put(play.game.settle(world, thing))
