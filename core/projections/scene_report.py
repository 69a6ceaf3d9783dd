"""The current scene as JSON and as plain text, for `show`."""

from dented.core import turns
from dented.core.option_types import Keys
from dented.core.rules.interface import Game
from dented.core.state.records import T
from dented.core.state.world import World
from dented.core.text import titled


def as_data(game: Game[T], world: World[T]) -> Keys:
    scene, actor = world.scene, turns.current(world)
    return {
        "rules": game.id,
        "scene": scene.name,
        "presented": world.scene_of(world.table.presented).name,
        "round": scene.round,
        "turn": actor.name if actor else None,
        "things": [_thing(game, world, thing) for thing in turns.rows(game, world)],
    }


def _thing(game: Game[T], world: World[T], thing: T) -> Keys:
    seat = thing.seat(world.table.scene)
    return {
        "name": thing.name,
        "kind": thing.kind,
        "owner": world[thing.owner].name if thing.owner else None,
        "state": game.state(thing),
        **game.facts(world, thing),
        "conditions": {condition.name: condition.value for condition in thing.conditions},
        "initiative": seat.initiative if seat else None,
        "delayed": bool(seat and seat.delayed),
        "pc": thing.pc,
        "hidden": thing.hidden,
        "impervious": thing.impervious,
        "note": thing.note,
    }


def numbers(game: Game[T], world: World[T], thing: T) -> str:
    gauge = game.gauge(thing)
    pips = f"{gauge.pip_unit} {gauge.pips[0]}/{gauge.pips[1]}" if gauge.pip_unit else ""
    return ", ".join(
        filter(None, [gauge.text and f"{gauge.unit} {gauge.text}", pips, game.stat_line(world, thing)])
    )


def as_text(game: Game[T], world: World[T]) -> list[str]:
    scene, actor = world.scene, turns.current(world)
    lines = [f"{scene.name} ({game.title})" + f", round {scene.round}" * bool(scene.round)]
    for thing in turns.rows(game, world):
        seat = thing.seat(scene.id)
        lead = (
            f"{'>' if thing is actor else ' '}{seat.initiative if seat else '':>3} {'  ' * bool(thing.owner)}"
        )
        facts = numbers(game, world, thing)
        tags = [tag for tag in game.tags(thing) if tag not in facts] + ["hidden"] * thing.hidden
        lines.append(
            f"{lead}{thing.name}: " + ", ".join(filter(None, [titled(game.state(thing)), facts, *tags]))
        )
    return lines
