"""The passing of turns and rounds."""

from collections.abc import Iterator

from dented.core import turns
from dented.core.conditions import durations
from dented.core.errors import Refusal
from dented.core.events.turns import LeftOut, NobodyLeft, Reminded, TurnBegan
from dented.core.rules.interface import Game
from dented.core.rules.resolution import Resolution
from dented.core.state.records import T, replace
from dented.core.state.world import Rank, World


def _can_act(game: Game[T], world: World[T], thing: T) -> bool:
    return not game.is_out(thing) and not turns.slot_of(world, thing).delayed


def _able_to_act(game: Game[T], world: World[T], after: Rank = ()) -> Iterator[T]:
    return (thing for thing in turns.following(game, world, after) if _can_act(game, world, thing))


def _next_to_act(game: Game[T], world: World[T], reached: Rank) -> T | None:
    """Find who is first after a place in the order, and has not had this round's turn."""
    for thing in _able_to_act(game, world, reached):
        if turns.slot_of(world, thing).spent != world.scene.round:
            return thing
    return None


def advance(game: Game[T], resolution: Resolution[T]) -> None:
    """End the current turn and begin the next, with a new round if the order has run out."""
    world = resolution.world
    scene = world.scene
    if not turns.turn_order(game, world).ids:
        raise Refusal("Nobody has initiative yet. Give it with 'init NAME 17', or press i.")
    if not any(_able_to_act(game, world)):
        raise Refusal("Nobody can take a turn. Bring someone back with 'move', or 'end' the combat.")

    reached = turns.reached(game.turns.side, world)
    durations.end_turn(game, resolution, scene.turn)
    if actor := turns.current(world):
        slot = turns.slot_of(world, actor)
        if slot.ended != scene.round:
            world.put(actor.with_slot(replace(slot, ended=scene.round)))
            _end_turn(game, resolution, actor.id)

    successor = _next_to_act(game, world, reached) if scene.round else None
    if successor is None:
        if scene.round:
            durations.pass_places(game, resolution, reached, durations.END_OF_ROUND)
            _end_round(game, resolution)
        world.put_scene(replace(scene, round=scene.round + 1, turn=0, mark=()))
        reached = ()
        successor = next(_able_to_act(game, world), None)
    if successor:
        durations.pass_places(game, resolution, reached, turns.rank(game, successor, scene.id))
        begin_turn(game, resolution, world[successor.id])
    else:
        resolution.emit(NobodyLeft())
    if not scene.round:
        _name_those_left_out(game, resolution)


def _name_those_left_out(game: Game[T], resolution: Resolution[T]) -> None:
    world = resolution.world
    creatures = (thing for thing in world.actors() if thing.is_creature and not game.is_out(thing))
    if left_out := [thing for thing in creatures if not thing.slot(world.scene_id)]:
        resolution.emit(LeftOut(tuple(map(resolution.subject, left_out))))


def begin_turn(game: Game[T], resolution: Resolution[T], thing: T) -> None:
    """Give a thing the turn, and remind the GM of whatever the start of the turn has not just logged."""
    world = resolution.world
    scene = world.scene
    world.put_scene(replace(scene, turn=thing.id, mark=turns.rank(game, thing, scene.id)))
    resolution.emit(TurnBegan(resolution.subject(thing), scene.round))
    slot = turns.slot_of(world, thing)
    if slot.began != scene.round:
        world.put(thing.with_slot(replace(slot, began=scene.round, attacks=0, reacted=False)))
        durations.begin_turn(game, resolution, world[thing.id])
        thing = world[thing.id]
        game.turns.begin_turn(resolution, thing)
    after = world[thing.id]
    just_changed = set(after.conditions) - set(thing.conditions)
    unmentioned = after.without_conditions(*(condition.name for condition in just_changed))
    if reminders := game.display.reminders(unmentioned):
        resolution.emit(Reminded(resolution.subject(thing), tuple(reminders)))


def _end_round(game: Game[T], resolution: Resolution[T]) -> None:
    """Apply the end of a turn to whatever had no turn in this round."""
    scene = resolution.world.scene
    for thing in resolution.world.here("has_conditions"):
        slot = thing.slot(scene.id)
        if not slot or (slot.delayed and slot.ended != scene.round):
            _end_turn(game, resolution, thing.id)


def _end_turn(game: Game[T], resolution: Resolution[T], thing_id: int) -> None:
    world = resolution.world
    if not game.is_out(world[thing_id]):
        game.turns.end_turn(resolution, world[thing_id])
        durations.wear_off(game, resolution, world[thing_id])
