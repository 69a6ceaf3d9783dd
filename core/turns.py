"""The turn order."""

from dented.core.errors import Refusal
from dented.core.rules.interface import Game
from dented.core.state.records import InitiativeSlot, T, Thing
from dented.core.state.world import World


def side(game: Game[T], thing: T, slot: InitiativeSlot) -> int:
    """Give a thing's side in a tie: the one that `move` put it on, or else the game's."""
    return game.turns.side(thing, slot) if slot.side is None else slot.side


def rank(game: Game[T], thing: T, scene: int) -> tuple[int, ...]:
    """Give a key that sorts things from the first to act to the last."""
    slot = thing.slot(scene)
    assert slot
    return (-slot.initiative, side(game, thing, slot), slot.place, thing.id)


def takes_part(thing: Thing, scene: int) -> bool:
    """Tell whether a thing is in a scene's turn order. One who left the party elsewhere is not."""
    return (thing.pc or thing.scene == scene) and thing.slot(scene) is not None


def order(game: Game[T], world: World[T], scene: int = 0) -> list[T]:
    """List the things with initiative in a scene, by default the current one, in the order that they act."""
    scene = scene or world.scene_id
    combatants = [thing for thing in world.anywhere("has_initiative") if takes_part(thing, scene)]
    return sorted(combatants, key=lambda thing: rank(game, thing, scene))


def rows(game: Game[T], world: World[T]) -> list[T]:
    """List the scene as it is shown: the turn order, then the rest, each with its gear beneath it."""
    scene = world.scene_id
    roots = order(game, world) + [thing for thing in world.roots() if not thing.slot(scene)]
    return [thing for root in roots for thing in (root, *world.gear(root))]


def current(world: World[T]) -> T | None:
    """Give the thing that has the turn."""
    scene = world.scene
    thing = world.get(scene.turn)
    return thing if thing and takes_part(thing, scene.id) else None


def slot_of(world: World[T], thing: T) -> InitiativeSlot:
    """Give a thing's place in the current scene's turn order, or refuse if it has none."""
    if slot := thing.slot(world.scene_id):
        return slot
    raise Refusal(f"{thing.name} has no initiative. Give it one with 'init'.")
