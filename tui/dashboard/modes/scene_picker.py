"""The list of scenes, for going to one or making another."""

from collections.abc import Sequence
from functools import partial

from typing_extensions import override

from dented.core.commands.tokenizer import quote
from dented.core.state.records import Scene, Thing
from dented.core.state.world import World
from dented.core.text import counted, normalize
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.picker import Choice, Picker
from dented.tui.dashboard.modes.submit import submit
from dented.tui.toolkit.boxes import Area
from dented.tui.toolkit.text import StyledLine, paragraph


class ScenePicker(Picker):
    """Lists the scenes, the current one last."""

    most_percent_for_names = 60

    def __init__(self, context: ModeContext) -> None:
        world = context.state.world
        others = [scene for scene in world.scenes() if scene.id != world.scene_id]
        choices = []
        for scene in [*others, world.scene]:
            go_there = partial(self._run, f"scene {quote(scene.name)}")
            choices.append(Choice(scene.name, _summary(world, scene), go_there))
        super().__init__(context, "Scenes", choices)

    @override
    def area(self, layout: Layout) -> Area:
        """Take only the list's place, so that the log stays in view and less is repainted."""
        return layout.left

    def _run(self, line: str) -> None:
        submit(self.context, line, (), self.state.seen_writes)

    @override
    def matches(self) -> list[Choice]:
        """Return the scenes whose name holds what is typed, then a new one unless a scene has that name."""
        name = self.editor.text.strip()
        typed = normalize(name)
        exact = []
        holding = []
        for choice in self.choices:
            plain_name = normalize(choice.name)
            if plain_name == typed:
                exact.append(choice)
            elif typed in plain_name:
                holding.append(choice)
        matches = exact + holding
        if name and not exact:
            make_it = partial(self._run, f"scene new {quote(name)}")
            matches.append(Choice(name, "make a new scene, and take the party there", make_it))
        return matches

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        return [
            self.editor.draw("Scene ›", width),
            *paragraph("Choose a scene, or type a name for a new one.", width, "muted"),
        ]


def _summary(world: World[Thing], scene: Scene) -> str:
    facts = []
    if scene.id == world.scene_id:
        facts.append("you are here")
    if scene.id == world.presented.id:
        facts.append("shown to players")
    visitors = [member for member in world.anywhere("pc") if member.scene == scene.id]
    facts.append(counted(len(world.root_ids(scene.id)) - len(visitors), "thing"))
    if scene.round:
        facts.append(f"round {scene.round}")
    return ", ".join(facts)
