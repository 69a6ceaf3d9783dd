"""Verbs that move the party between scenes."""

from collections.abc import Iterable

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, Surroundings, declared
from dented.core.commands.parameters.values import optional_keyword
from dented.core.commands.targets import handle, matching, only
from dented.core.commands.verb import verb
from dented.core.errors import Refusal, Unknown
from dented.core.events.turns import Renumbered, SceneEntered, ScenePresented
from dented.core.state import numbering
from dented.core.state.records import Scene, Thing, replace
from dented.core.text import checked_name, cited, listed, spelling


class _SceneName(Parameter[str]):
    usage = "NAME"
    takes_rest = True

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        return () if is_begun else [handle(scene.name) for scene in surroundings.world.scenes()]

    def read(self, args: Args, context: Context, later: Later) -> str:
        if not args.words:
            scenes = listed(scene.name for scene in context.world.scenes())
            raise args.lacks(f"one of {scenes}, or 'new' and a name")
        return checked_name(" ".join(word.text for word in args.take_all()))


@verb("scene", "Scenes", "Go to a scene with the party; all else waits as it is", "scene new crypt")
def go_to_scene(
    context: Context, new: bool = optional_keyword("new", "[new]"), name: str = declared(_SceneName())
) -> None:
    world = context.world
    recalled = context.recall_name()
    scene = _new_scene(context, name, recalled) if new else _existing_scene(context, name, recalled)
    context.named.append((scene.id,))
    if scene.id == world.scene_id:
        raise Refusal(f"You are already in {scene.name}.")
    context.emit(SceneEntered(scene.name, new))
    for member in world.anywhere("pc"):
        _renumber_namesake(context, member, scene)
        world.put(replace(member, scene=scene.id))
    world.session_state = replace(world.session_state, scene=scene.id)


def _new_scene(context: Context, name: str, recalled: tuple[int, ...] | None) -> Scene:
    world = context.world
    for scene in world.scenes():
        if spelling(scene.name) == spelling(name):
            raise Refusal(f"There is already a scene called {scene.name}. Leave out 'new' to go there.")
    scene = Scene(world.session_state.scenes + 1, name)
    if recalled and recalled != (scene.id,):  # later commands know a scene by its id
        raise Refusal("The scenes would be made in another order.")
    world.put_scene(scene)
    world.session_state = replace(world.session_state, scenes=scene.id)
    return scene


def _existing_scene(context: Context, name: str, recalled: tuple[int, ...] | None) -> Scene:
    scenes = context.world.scenes()
    found = (
        matching(name, scenes) if recalled is None else [scene for scene in scenes if scene.id in recalled]
    )
    if not found:
        known = [scene.name for scene in scenes]
        raise Unknown(
            f"No scene is called {cited(name)}; this session has {listed(known, 'and')}. "
            "'scene new' makes one.",
            word=name,
            choices=known,
        )
    return only(name, found, lambda scene: scene.name)


def _renumber_namesake(context: Context, member: Thing, scene: Scene) -> None:
    """Number a thing in the scene that has an arriving member's name, so that the two can be told apart."""
    world = context.world
    for namesake in world.named(member.name):
        if namesake.scene == scene.id and spelling(namesake.name) == spelling(member.name):
            name = numbering.claim(world, -scene.id, namesake.name)
            context.emit(Renumbered(context.subject(namesake), name))
            world.put(replace(namesake, name=name))
    numbering.reserve(world, -scene.id, member.name)


@verb("present", "Scenes", "Show this scene in the players' view")
def present(context: Context) -> None:
    world = context.world
    world.session_state = replace(world.session_state, presented=world.scene_id)
    context.emit(ScenePresented(world.scene.name))
