"""Verbs of the turn order."""

from typing import Any

from msgspec.structs import replace

from dented.core import turns
from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.verb import Verb
from dented.core.errors import Refusal
from dented.core.option_types import FLAG, Option
from dented.core.rules.interface import Game
from dented.core.state.records import InitiativeSlot, Scene, T
from dented.core.text import counted


def init(play: CommandContext[T], args: Args) -> None:
    world, scene = play.world, play.world.table.scene
    things = args.targets(play)
    number, rolled = args.total_or_modifier("a total, or a modifier such as +3")
    first = args.options.get("first", False)
    for thing in things:
        if thing.owner:
            raise Refusal(
                f"{world.label(thing)} acts with its owner. Give {world[thing.owner].name} initiative."
            )
        total, sum_text = number, ""
        if rolled:
            roll = play.dice.roll(replace(play.game.initiative, why=f"{thing.name}'s initiative"))
            bonus = play.game.first_bonus * first
            total += roll.total + bonus
            sum_text = f"{roll}{number:+}{f' + {bonus} for starting' if bonus else ''} = "
        earlier = thing.seat(scene) or InitiativeSlot(scene, 0)
        seat = InitiativeSlot(scene, total, first, began=earlier.began, ended=earlier.ended)
        play.report(thing.seated(seat), f"initiative {sum_text}{total}{', first' if first else ''}")


def next_turn(play: CommandContext[T], args: Args) -> None:
    turns.advance(play)


def delay(play: CommandContext[T], args: Args) -> None:
    actor = turns.current(play.world)
    if actor is None:
        raise Refusal("It is nobody's turn, so nobody can delay. 'next' starts a turn.")
    turns.reseat(play.world, actor.id, delayed=True)
    play.say(f"{actor.name} delays, until a 'move' brings it back.")
    turns.advance(play)


def move(play: CommandContext[T], args: Args) -> None:
    world, game, scene = play.world, play.game, play.world.table.scene
    thing = args.target(play, keywords=("before", "after"))
    where = args.keyword("before", "after")
    if not where:
        raise args.lacks("'before' or 'after'")
    other = args.other(play, args.take("another name"))
    if thing.id == other.id or thing.owner:
        raise Refusal(f"{world.label(thing)} cannot go {where} {other.name}. Name two combatants.")
    anchor, side = turns.seat_of(world, other), turns.rank(game, other, scene)[1]
    tied = [
        t.id
        for t in turns.order(game, world)
        if t.id != thing.id and turns.rank(game, t, scene)[:2] == (-anchor.initiative, side)
    ]
    tied.insert(tied.index(other.id) + (where == "after"), thing.id)
    seat = thing.seat(scene) or InitiativeSlot(scene, 0)
    world.put(thing.seated(seat.but(initiative=anchor.initiative, side=side, delayed=False)))
    for place, thing_id in enumerate(tied, -len(tied)):
        turns.reseat(world, thing_id, place=place)
    play.say(f"{thing.name} now acts {where} {other.name}.")
    if seat.delayed and where == "before" and world.scene.turn == other.id:
        turns.begin_turn(play, world[thing.id])


def end(play: CommandContext[T], args: Args) -> None:
    world, scene = play.world, play.world.scene
    play.say(f"The combat ends after {counted(scene.round, 'round')}." if scene.round else "The combat ends.")
    world.put(*(thing.unseated(scene.id) for thing in turns.order(play.game, world)))
    world.put_scene(Scene(scene.id, scene.name))
    play.game.end_combat(play)
    if not scene.round and not world.changed():
        raise Refusal("There is no combat to end. Start one with 'init' and 'next'.")


def verbs(game: Game[Any]) -> list[Verb]:
    first = {
        "first": Option(FLAG, f"Of the side that started: wins ties, and rolls with +{game.first_bonus}")
    }
    return [
        Verb(
            "init",
            "Turns",
            "T N [first]" if game.first_bonus else "T N",
            "Set initiative to a total, or roll it with a modifier",
            "init orc +5",
            init,
            first if game.first_bonus else {},
        ),
        Verb("next", "Turns", "", "End this turn and begin the next", "next", next_turn),
        Verb("delay", "Turns", "", "Pass the turn until a 'move' brings it back", "delay", delay),
        Verb(
            "move",
            "Turns",
            "T before|after U",
            "Move a row in the turn order",
            "move ilse after orc",
            move,
            words=("before", "after"),
        ),
        Verb("end", "Turns", "", "End the combat and clear initiative", "end", end),
    ]
