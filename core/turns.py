"""The turn order, and the passing of turns and rounds."""

from dented.core.commands.context import CommandContext
from dented.core.errors import Refusal
from dented.core.rules.interface import Game
from dented.core.state.records import InitiativeSlot, T, Thing
from dented.core.state.world import World


def rank(game: Game[T], thing: T, scene: int) -> tuple[int, ...]:
    """Sorts from first to act to last."""
    seat = thing.seat(scene)
    assert seat
    return (
        -seat.initiative,
        game.side(thing, seat) if seat.side is None else seat.side,
        seat.place,
        thing.id,
    )


def takes_part(thing: Thing, scene: int) -> bool:
    """One who left the party elsewhere does not come back to a paused fight."""
    return (thing.pc or thing.scene == scene) and thing.seat(scene) is not None


def order(game: Game[T], world: World[T], scene: int = 0) -> list[T]:
    scene = scene or world.table.scene
    seated = [thing for thing in world.find("seated", True) if takes_part(thing, scene)]
    return sorted(seated, key=lambda thing: rank(game, thing, scene))


def rows(game: Game[T], world: World[T]) -> list[T]:
    """The scene as it is listed: the turn order, then the rest, each with its gear beneath it."""
    scene = world.table.scene
    roots = order(game, world) + [thing for thing in world.roots() if not thing.seat(scene)]
    return [thing for root in roots for thing in (root, *world.gear(root))]


def current(world: World[T]) -> T | None:
    scene = world.scene
    thing = world.get(scene.turn)
    return thing if thing and takes_part(thing, scene.id) else None


def seat_of(world: World[T], thing: T) -> InitiativeSlot:
    if seat := thing.seat(world.table.scene):
        return seat
    raise Refusal(f"{thing.name} has no initiative. Give it one with 'init'.")


def reseat(world: World[T], thing_id: int, **changes: object) -> None:
    thing = world[thing_id]
    world.put(thing.seated(seat_of(world, thing).but(**changes)))


def _able(play: CommandContext[T]) -> list[T]:
    world = play.world
    return [t for t in order(play.game, world) if not play.game.is_out(t) and not seat_of(world, t).delayed]


def advance(play: CommandContext[T]) -> None:
    """End the current turn and begin the next, with a new round if the order has run out."""
    world, game, scene = play.world, play.game, play.world.scene
    if not _able(play):
        if order(game, world):
            raise Refusal("Nobody can take a turn. Bring someone back with 'move', or 'end' the combat.")
        raise Refusal("Nobody has initiative yet. Give it with 'init NAME 17', or press i.")
    mark = scene.mark
    if actor := current(world):
        mark = rank(game, actor, scene.id)
        if seat_of(world, actor).ended != scene.round:
            reseat(world, actor.id, ended=scene.round)
            _end_turn(play, actor.id)
    waiting = [thing for thing in _able(play) if scene.round and rank(game, thing, scene.id) > mark]
    if not waiting:
        if scene.round:
            _end_round(play)
        world.put_scene(scene.but(round=scene.round + 1, turn=0, mark=()))
        waiting = _able(play)
    if waiting:
        begin_turn(play, waiting[0])
    else:
        play.say("Nobody is left to take a turn.")


def begin_turn(play: CommandContext[T], thing: T) -> None:
    world, scene = play.world, play.world.scene
    scene = scene.but(turn=thing.id, mark=rank(play.game, thing, scene.id))
    world.put_scene(scene)
    play.say(f"Round {scene.round}: {thing.name}'s turn.")
    if seat_of(world, thing).began != scene.round:
        reseat(world, thing.id, began=scene.round)
        play.game.begin_turn(play, world[thing.id])
    if due := [fact for fact in play.game.due(world[thing.id]) if fact not in play.lines[-1]]:
        play.say(f"{thing.name}: {', '.join(due)}.")


def _end_round(play: CommandContext[T]) -> None:
    """Whatever had no turn this round has its end of turn now."""
    world, scene = play.world, play.world.scene
    for thing in world.here("affected"):
        seat = thing.seat(scene.id)
        if not seat or (seat.delayed and seat.ended != scene.round):
            _end_turn(play, thing.id)


def _end_turn(play: CommandContext[T], thing_id: int) -> None:
    if play.game.is_out(play.world[thing_id]):
        return
    play.game.end_turn(play, play.world[thing_id])
    for condition in play.world[thing_id].conditions:
        thing = play.world[thing_id]
        if condition.rounds == 1:
            play.report(thing.without(condition.name), f"{condition.name} ends")
        elif condition.rounds:
            play.world.put(thing.having(condition.but(rounds=condition.rounds - 1)))
