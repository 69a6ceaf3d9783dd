"""How conditions run out: by turns, at the end of a combat, and as time passes."""

from collections.abc import Callable
from functools import partial

from dented.core import turns
from dented.core.conditions import changing
from dented.core.conditions.in_force import rule_for
from dented.core.rules.interface import Game
from dented.core.rules.resolution import Resolution
from dented.core.state.records import ROUNDS_IN, Condition, T, replace
from dented.core.state.world import Rank

ACTIONS = 3  # in a turn
END_OF_ROUND: Rank = (10**12,)  # the place of whatever has no initiative


def _revise_timed(
    game: Game[T], resolution: Resolution[T], revised: Callable[[Condition], Condition | None]
) -> None:
    """Revise the conditions of each thing here that has a timed one."""
    for thing in resolution.world.here("has_durations"):
        changing.revise(game.turns.apply_conditions, resolution, thing, revised)


def _after(rounds: int, condition: Condition) -> Condition | None:
    """Give a condition as it is some rounds later."""
    if not condition.is_timed:
        return condition
    if condition.rounds is None or condition.rounds <= rounds:
        return None
    return replace(condition, rounds=condition.rounds - rounds)


def begin_turn(game: Game[T], resolution: Resolution[T], actor: T) -> None:
    """Count down what an actor created, and start the last turn of what lasts through its next."""
    scene = resolution.world.scene
    was_counted = turns.slot_of(resolution.world, actor).counted == scene.round

    def revised(condition: Condition) -> Condition | None:
        if condition.by != actor.id or was_counted:
            return condition
        if condition.clock == "through":
            return replace(condition, clock="turn")
        return _after(1, replace(condition, place=scene.mark))

    _revise_timed(game, resolution, revised)


def end_turn(game: Game[T], resolution: Resolution[T], actor_id: int) -> None:
    """End what lasts until the end of this turn."""
    _revise_timed(
        game, resolution, lambda each: None if (each.clock, each.by) == ("turn", actor_id) else each
    )


def pass_places(game: Game[T], resolution: Resolution[T], after: Rank, up_to: Rank) -> None:
    """Count down for those who take no turn, such as the dead, as the round passes their places."""
    world = resolution.world
    scene = world.scene

    def revised(condition: Condition) -> Condition | None:
        if condition.clock == "bearer":
            return condition
        creator = world.get(condition.by)
        if creator is None or not turns.takes_part(creator, scene.id):
            place = END_OF_ROUND if creator or not condition.place else condition.place
            return _after(1, condition) if after < place <= up_to else condition
        slot = turns.slot_of(world, creator)
        has_no_turn = slot.began != scene.round and (slot.delayed or game.is_out(creator))
        if not (has_no_turn and after < turns.rank(game, creator, scene.id) <= up_to):
            return condition
        counted.add(creator.id)
        return _after(1, condition)

    counted: set[int] = set()
    _revise_timed(game, resolution, revised)
    for creator in map(world.__getitem__, counted):
        world.put(creator.with_slot(replace(turns.slot_of(world, creator), counted=scene.round)))


def wear_off(game: Game[T], resolution: Resolution[T], thing: T) -> None:
    """Lower and count down whatever does so as its bearer's turn ends."""
    world = resolution.world
    apply = game.turns.apply_conditions
    for name in dict.fromkeys(each.name for each in thing.conditions if rule_for(world, each).falls):
        changing.report(apply, resolution, changing.lowered(world[thing.id], name), name)
    changing.revise(
        apply, resolution, world[thing.id], lambda each: _after(1, each) if each.clock == "bearer" else each
    )


def end_combat(game: Game[T], resolution: Resolution[T]) -> None:
    """End what only lasts for a fight and, in a game that counts minutes, what has under one left."""
    world = resolution.world

    def revised(thing: T, condition: Condition) -> Condition | None:
        if condition.is_timed and game.counts_on_creator:
            is_short = (condition.rounds or 0) < ROUNDS_IN["minutes"]
            return None if is_short else replace(condition, place=())
        ending = rule_for(world, condition).ends_with_combat
        is_conscious = game.tones[thing.state] == "good"
        return None if ending == "always" or (ending == "conscious" and is_conscious) else condition

    for thing in world.here("has_conditions"):
        changing.revise(game.turns.apply_conditions, resolution, thing, partial(revised, thing))


def pass_time(game: Game[T], resolution: Resolution[T], rounds: int) -> None:
    """Count every duration in the scene down by some rounds, and lower whatever wears off by the turn."""
    world = resolution.world
    for thing in world.here("has_conditions"):
        for name in dict.fromkeys(each.name for each in thing.conditions):
            rule = rule_for(world, thing.condition(name) or Condition(name))
            if rule.falls or (rule.spent and thing.value_of(name)):
                after = changing.lowered(world[thing.id], name, rounds * (1 if rule.falls else ACTIONS))
                changing.report(game.turns.apply_conditions, resolution, after, name)
    _revise_timed(game, resolution, partial(_after, rounds))
