"""The turn order."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse

from dented.core.errors import Refusal
from dented.core.rules.interface import Game
from dented.core.state.records import InitiativeSlot, T, Thing, replace
from dented.core.state.world import Rank, TurnOrder, World

SideOf = Callable[[T, InitiativeSlot], int]  # a game's `TurnHooks.side`


def rank_by(side_of: SideOf[T], thing: T, scene: int) -> Rank:
    """Give a thing's rank. In a tie, its side is the one that a move put it on, or else the game's."""
    slot = thing.slot(scene)
    assert slot
    side = side_of(thing, slot) if slot.side is None else slot.side
    return (-slot.initiative, side, slot.place, *thing.seniority)


def rank(game: Game[T], thing: T, scene: int) -> Rank:
    """Give a thing's rank in a game."""
    return rank_by(game.turns.side, thing, scene)


def reached(side_of: SideOf[T], world: World[T]) -> Rank:
    """Give the place that the round has come to. It stays there if whoever has the turn moves or leaves."""
    scene = world.scene
    actor = current(world)
    if actor and slot_of(world, actor).spent != scene.round:
        return rank_by(side_of, actor, scene.id)
    return scene.mark


def with_new_slot(world: World[T], thing: T, slot: InitiativeSlot) -> T:
    """Give a thing another place in the order. If it has the turn, that is its last of this round."""
    scene = world.scene
    return thing.with_slot(replace(slot, spent=scene.round) if scene.turn == thing.id else slot)


def insert(side_of: SideOf[T], world: World[T], things: Sequence[T], anchor: Rank, *, after: bool) -> None:
    """Move things to just before or after a place in the order, and end any delay of theirs."""
    scene = world.scene
    mark = reached(side_of, world)
    moving = {thing.id for thing in things}
    tied = []
    for thing in _combatants(world, scene.id):
        if thing.id not in moving:
            old_rank = rank_by(side_of, thing, scene.id)
            if old_rank[:2] == anchor[:2]:
                tied.append((old_rank, thing))
    tied.sort(key=lambda pair: pair[0])
    minus_initiative, side = anchor[:2]
    arrivals = []
    for thing in things:
        slot = thing.slot(scene.id) or InitiativeSlot(scene.id, 0)
        slot = replace(slot, initiative=-minus_initiative, side=side, delayed=False, spent=0)
        arrivals.append((anchor, with_new_slot(world, thing, slot)))
    position = sum(old_rank <= anchor if after else old_rank < anchor for old_rank, _ in tied)
    tied[position:position] = arrivals

    # Those who tie are numbered afresh, so the round's mark must be too.
    last_passed = -len(tied) - 1
    for place, (old_rank, thing) in enumerate(tied, -len(tied)):
        world.put(thing.with_slot(replace(slot_of(world, thing), place=place)))
        is_later_arrival = after and thing.id in moving
        if old_rank < mark or (old_rank == mark and not is_later_arrival):
            last_passed = place
    if mark[:2] == anchor[:2]:
        mark = (*anchor[:2], last_passed + 1)
    world.put_scene(replace(scene, mark=mark))


def takes_part(thing: Thing, scene: int) -> bool:
    """Tell whether a thing is in a scene's turn order. One who left the party elsewhere is not."""
    return (thing.pc or thing.scene == scene) and thing.slot(scene) is not None


def _combatants(world: World[T], scene: int) -> list[T]:
    """List the things with initiative in a scene, oldest first."""
    return [thing for thing in world.anywhere("has_initiative") if takes_part(thing, scene)]


def turn_order(game: Game[T], world: World[T], scene: int = 0) -> TurnOrder:
    """Give a scene's turn order, by default the current one's. The world keeps it until it changes."""
    scene = scene or world.scene_id
    if scene not in world.turn_orders:
        id_by_rank = {rank(game, thing, scene): thing.id for thing in _combatants(world, scene)}
        ranks = sorted(id_by_rank)
        world.turn_orders[scene] = TurnOrder([id_by_rank[each] for each in ranks], ranks)
    return world.turn_orders[scene]


def order(game: Game[T], world: World[T], scene: int = 0) -> list[T]:
    """List the things with initiative in a scene, by default the current one, in the order that they act."""
    return [world[thing_id] for thing_id in turn_order(game, world, scene).ids]


def following(game: Game[T], world: World[T], place: Rank) -> Iterator[T]:
    """Yield the things that act after a place in the current scene's order. With (), that is all."""
    sorted_order = turn_order(game, world)
    return map(world.__getitem__, sorted_order.ids[bisect_right(sorted_order.ranks, place) :])


def root_ids_in_order(game: Game[T], world: World[T]) -> list[int]:
    """List the ids of the things without an owner as they are shown: the turn order, then the rest."""
    in_order = turn_order(game, world).ids
    return [*in_order, *filterfalse(set(in_order).__contains__, world.root_ids())]


def rows(game: Game[T], world: World[T]) -> list[T]:
    """List the whole scene as it is shown, each thing with its gear beneath it."""
    roots = (world[root_id] for root_id in root_ids_in_order(game, world))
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
