"""Verbs that move the party between scenes."""

from typing import Any

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.targets import matching, only
from dented.core.commands.verb import Verb
from dented.core.errors import Refusal
from dented.core.rules.interface import Game
from dented.core.state import numbering
from dented.core.state.records import Scene, T
from dented.core.text import checked_name, cited, listed, normalize


def scene(play: CommandContext[T], args: Args) -> None:
    world = play.world
    new = args.keyword("new")
    if not args.words:
        raise args.lacks("a name" if new else f"one of {listed(s.name for s in world.scenes())}, or 'new'")
    name = checked_name(" ".join(word.text for word in args.words))
    args.words.clear()
    found = matching(name, world.scenes())
    if new:
        if found and normalize(found[0].name) == normalize(name):
            raise Refusal(f"There is already a scene called {found[0].name}. Leave out 'new' to go there.")
        target = Scene(world.table.scenes + 1, name)
        world.put_scene(target)
        world.set_table(scenes=target.id)
    elif not found:
        known = listed((s.name for s in world.scenes()), "and")
        raise Refusal(f"No scene is called {cited(name)}; this session has {known}. 'scene new' makes one.")
    elif (target := only(name, found, lambda s: s.name)).id == world.table.scene:
        raise Refusal(f"You are already in {target.name}.")
    play.say(f"Scene: {target.name}{' (new)' if new else ''}.")
    for member in world.find("pc", True):
        _make_room(play, member, target)
        world.put(member.but(scene=target.id))
    world.set_table(scene=target.id)


def _make_room(play: CommandContext[T], member: T, target: Scene) -> None:
    """Two things of one name could not be told apart, so the one that waited there takes a number."""
    for namesake in play.world.find("name", normalize(member.name)):
        if namesake.scene == target.id:
            name = numbering.claim(play.world, -target.id, namesake.name)
            play.world.put(namesake.but(name=name))
            play.say(f"The {namesake.name} that was here is now {name}.")
    numbering.reserve(play.world, -target.id, member.name)


def present(play: CommandContext[T], args: Args) -> None:
    play.world.set_table(presented=play.world.table.scene)
    play.say(f"The players see {play.world.scene.name}.")


def verbs(game: Game[Any]) -> list[Verb]:
    return [
        Verb(
            "scene",
            "Scenes",
            "[new] NAME",
            "Go to a scene with the party; all else waits as it is",
            "scene new crypt",
            scene,
            words=("new",),
        ),
        Verb("present", "Scenes", "", "Show this scene in the players' view", "present", present),
    ]
