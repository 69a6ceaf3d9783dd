"""The current scene as JSON and as plain text, for `show`."""

from dented.core import turns
from dented.core.option_types import Keys
from dented.core.rules.interface import Game
from dented.core.state.records import T, highest_by_name
from dented.core.state.world import World
from dented.core.text import titled


def as_data(game: Game[T], world: World[T]) -> Keys:
    """Give the scene as JSON data."""
    actor = turns.current(world)
    return {
        "rules": game.id,
        "scene": world.scene.name,
        "presented": world.presented.name,
        "round": world.scene.round,
        "turn": actor.name if actor else None,
        **game.display.scene_as_json(world),
        "things": [_thing_as_data(game, world, thing) for thing in turns.rows(game, world)],
    }


def _thing_as_data(game: Game[T], world: World[T], thing: T) -> Keys:
    slot = thing.slot(world.scene_id)
    return {
        "name": thing.name,
        "kind": thing.kind,
        "owner": world[thing.owner].name if thing.owner else None,
        "state": thing.state,
        **game.display.as_json(world, thing),
        "conditions": {
            name: condition.value for name, condition in highest_by_name(thing.conditions).items()
        },
        "initiative": slot.initiative if slot else None,
        "delayed": bool(slot and slot.delayed),
        "pc": thing.pc,
        "hidden": thing.hidden,
        "impervious": thing.impervious,
        "note": thing.note,
    }


def numbers(game: Game[T], world: World[T], thing: T) -> list[str]:
    """List all of a thing's numbers, such as `HP 12/20` and `AC 18`."""
    gauge = game.display.gauge(thing)
    found = []
    if gauge.text:
        found.append(f"{gauge.unit} {gauge.text}")
    if gauge.pip_unit:
        filled, most = gauge.pips
        found.append(f"{gauge.pip_unit} {filled}/{most}")
    return found + game.display.statistics(world, thing)


def as_text(game: Game[T], world: World[T]) -> list[str]:
    """Give the scene as lines of text."""
    scene = world.scene
    actor = turns.current(world)
    heading = f"{scene.name} ({game.title})"
    lines = [f"{heading}, round {scene.round}" if scene.round else heading]
    for thing in turns.rows(game, world):
        slot = thing.slot(scene.id)
        marker = ">" if thing is actor else " "
        initiative = slot.initiative if slot else ""
        indent = "  " if thing.owner else ""
        facts = numbers(game, world, thing)
        facts += [tag.text for tag in game.display.tags(thing) if tag.text not in facts]
        if thing.hidden:
            facts.append("hidden")
        lines.append(
            f"{marker}{initiative:>3} {indent}{thing.name}: {', '.join([titled(thing.state), *facts])}"
        )
    return lines
