"""Verbs that answer, and change nothing."""

from typing import Any

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.verb import Verb
from dented.core.rules.interface import Game


def roll(play: CommandContext[Any], args: Args) -> None:
    asked = args.dice("some dice")
    total, text = play.dice.total(asked, "Roll")
    play.answer(f"{text} = {total}")
    if play.setting.luck.guessed:
        play.headline = f"Roll {asked}"


def show(play: CommandContext[Any], args: Args) -> None:
    play.shows_scene = True
    play.answer(f"Scene: {play.world.scene.name}.")


def verbs(game: Game[Any]) -> list[Verb]:
    return [
        Verb("roll", "Questions", "DICE", "Roll some dice", "roll 2d6+3", roll),
        Verb("show", "Questions", "", "Print the scene", "show", show),
    ]
