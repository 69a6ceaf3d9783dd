"""Verbs of the turn order."""

from typing import Literal

from dented.core import rounds, turns
from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, declared
from dented.core.commands.parameters.options import OneOption
from dented.core.commands.parameters.targets import other, target, targets
from dented.core.commands.parameters.values import Check, keyword, total_or_modifier
from dented.core.commands.verb import verb
from dented.core.conditions import durations
from dented.core.errors import Incomplete, Refusal
from dented.core.events.turns import CombatEnded, Delayed, InitiativeSet, Moved
from dented.core.option_types import FLAG, Option
from dented.core.rules.interface import Game
from dented.core.state.records import InitiativeSlot, Scene, Thing, replace

_WHAT_INIT_NEEDS = "a total, or a modifier such as +3"


class _StartedTheFight(Parameter[bool]):
    """The flag `first`, in a game that rewards the side that starts a fight."""

    place = "option"

    def bound(self, name: str, game: Game[Thing]) -> Parameter[bool]:
        if not game.first_bonus:
            return self
        meaning = f"Of the side that started: wins ties, and rolls with +{game.first_bonus}"
        return OneOption(Option(FLAG, meaning), False, f"[{name}]", name)

    def read(self, args: Args, context: Context, later: Later) -> bool:
        return False


@verb(
    "init", "Turns", "Set initiative to a total, or roll it with a modifier or the thing's own", "init orc +5"
)
def set_initiative(
    context: Context,
    things: list[Thing] = targets(),
    typed: Check | None = total_or_modifier("[N]", _WHAT_INIT_NEEDS, is_optional=True),
    first: bool = declared(_StartedTheFight()),
) -> None:
    world = context.world
    for thing in things:
        if thing.owner:
            raise Refusal(
                f"{world.label(thing)} acts with its owner. Give {world[thing.owner].name} initiative."
            )
        check = typed
        if check is None or check.is_modifier:
            modifier = context.game.turns.initiative_modifier(world, thing, check.number if check else None)
            if modifier is None and context.named_a_side and thing.is_hazard and len(things) > 1:
                continue
            if modifier is None:
                raise Incomplete(
                    f"{thing.name} has no modifier of its own, so 'init' needs {_WHAT_INIT_NEEDS}."
                )
            check = Check(modifier, is_modifier=True)
        event = InitiativeSet(context.subject(thing), check.number, first=first)
        if check.is_modifier:
            throw = replace(context.game.initiative, prompt=f"{thing.name}'s initiative", thing=thing.id)
            roll = context.dice.roll(throw, by_pc=thing.pc and typed is None)
            bonus = context.game.first_bonus if first else 0
            total = roll.total + check.number + bonus
            event = replace(event, total=total, roll=roll, modifier=check.number, first_bonus=bonus)
        slot = thing.slot(world.scene_id) or InitiativeSlot(world.scene_id, 0)
        spent = slot.spent if slot.delayed else slot.ended
        slot = replace(
            slot, initiative=event.total, first=first, side=None, place=0, delayed=False, spent=spent
        )
        world.put(turns.with_new_slot(world, thing, slot))
        context.emit(event)
    if not context.events:
        raise Incomplete(f"'init' needs {_WHAT_INIT_NEEDS}, as in: init orc +5")


@verb("next", "Turns", "End this turn and begin the next")
def next_turn(context: Context) -> None:
    rounds.advance(context.game, context)


@verb("delay", "Turns", "Pass the turn until a 'move' brings it back")
def delay(context: Context) -> None:
    actor = turns.current(context.world)
    if actor is None:
        raise Refusal("It is nobody's turn, so nobody can delay. 'next' starts a turn.")
    if actor.state in ("dying", "unconscious"):
        context.forbid(f"{actor.name} is {actor.state}, and cannot delay.")
    context.targets.append(actor.id)
    context.world.put(actor.with_slot(replace(turns.slot_of(context.world, actor), delayed=True)))
    context.emit(Delayed(context.subject(actor)))
    rounds.advance(context.game, context)


@verb("move", "Turns", "Move a row in the turn order", "move ilse after orc")
def move(
    context: Context,
    thing: Thing = target(),
    where: Literal["before", "after"] = keyword("before", "after"),
    anchor: Thing = other("U", "another name", follows_keyword=True),
) -> None:
    world = context.world
    game = context.game
    if thing.id == anchor.id or thing.owner:
        raise Refusal(f"{world.label(thing)} cannot go {where} {anchor.name}. Name two combatants.")
    turns.slot_of(world, anchor)
    earlier = thing.slot(world.scene_id)
    place = turns.rank(game, anchor, world.scene_id)
    turns.insert(game.turns.side, world, [thing], place, after=where == "after")
    context.emit(Moved(context.subject(thing), where, context.subject(anchor)))
    if earlier and earlier.delayed and where == "before" and world.scene.turn == anchor.id:
        rounds.begin_turn(game, context, world[thing.id])


@verb("end", "Turns", "End the combat and clear initiative")
def end_combat(context: Context) -> None:
    world = context.world
    scene = world.scene
    context.emit(CombatEnded(scene.round))
    world.put(*(thing.without_slot(scene.id) for thing in turns.order(context.game, world)))
    world.put_scene(Scene(scene.id, scene.name))
    durations.end_combat(context.game, context)
    context.game.turns.end_combat(context)
    if not scene.round and not world.changed():
        raise Refusal("There is no combat to end. Start one with 'init' and 'next'.")
