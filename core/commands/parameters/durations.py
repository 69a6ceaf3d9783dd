"""The options that say how long a condition lasts."""

from typing import Any, NamedTuple

from dented.core import turns
from dented.core.commands.context import CommandContext
from dented.core.commands.parameter import Context
from dented.core.commands.parameters.options import by_game, option
from dented.core.commands.parameters.targets import thing_option
from dented.core.dice import notation
from dented.core.dice.notation import Dice
from dented.core.errors import Refusal
from dented.core.events.turns import DurationRolled
from dented.core.option_types import COUNT, Value
from dented.core.rules.interface import Game
from dented.core.state.records import ROUNDS_IN, Condition, Thing, replace
from dented.core.text import listed

_NUMBER_OR_DICE = Value(lambda raw: notation.parse(str(raw)), COUNT.schema)


class Duration(NamedTuple):
    """How long a condition lasts, as it was typed."""

    amount: Dice | None
    unit: str
    creator: Thing | None
    through: Thing | None

    @property
    def is_given(self) -> bool:
        return self.amount is not None or self.through is not None


def _rounds(game: Game[Thing]) -> Dice | None:
    if game.counts_on_creator:
        meaning = "Counts down as its creator's turn starts; 0 is until this turn ends"
    else:
        meaning = "Counts down as its bearer's turn ends"
    return option(_NUMBER_OR_DICE, meaning, None, "[rounds=N]")


def _longer(meaning: str) -> Dice | None:
    return by_game(lambda game: option(_NUMBER_OR_DICE, meaning, None) if game.counts_on_creator else None)


def _someone(meaning: str) -> Thing | None:
    return by_game(lambda game: thing_option(meaning) if game.counts_on_creator else None)


def typed_duration(
    rounds: Dice | None = by_game(_rounds),
    minutes: Dice | None = _longer("A duration, of 10 rounds each"),
    hours: Dice | None = _longer("A duration, of 600 rounds each"),
    by: Thing | None = _someone("Its creator, if not whoever has the turn"),
    through: Thing | None = _someone("It ends as this one's next turn ends"),
) -> Duration:
    """Declare a duration, which may be left out."""
    amounts = {"rounds": rounds, "minutes": minutes, "hours": hours}
    given = [unit for unit, amount in amounts.items() if amount is not None]
    keys = [*given, "through"] if through else given
    if len(keys) > 1:
        raise Refusal(f"Give one duration: {listed(keys)}.", keys=keys)
    unit = given[0] if given else "rounds"
    return Duration(amounts[unit], unit, by, through)


NO_DURATION = Duration(None, "rounds", None, None)


def timed(
    context: CommandContext[Any], condition: Condition, duration: Duration, *, by_pc: bool = False
) -> Condition:
    """Give a condition its duration, or else its rule's. Any dice are rolled here."""
    world = context.world
    actor = turns.current(world) if context.game.counts_on_creator else None
    if duration.through:
        return _following(context, replace(condition, clock="through"), duration.through)
    amount = duration.amount or _usual_rounds(condition)
    if amount is None:
        return condition
    rounds = _in_rounds(context, condition.name, amount, duration.unit, by_pc)
    if rounds > 0:
        creator = duration.creator or actor
        if creator is None:
            return replace(condition, rounds=rounds)
        return _following(context, replace(condition, rounds=rounds, clock="creator"), creator)
    if rounds == 0 and duration.unit == "rounds" and actor:
        return _following(context, replace(condition, clock="turn"), actor)
    if rounds == 0 and duration.unit == "rounds" and context.game.counts_on_creator:
        raise Refusal("rounds=0 ends with the present turn, and nobody has the turn.", keys=["rounds"])
    raise Refusal("A duration is 1 or more.", keys=[duration.unit])


def _usual_rounds(condition: Condition) -> Dice | None:
    rule = condition.rule
    if rule and rule.rolled_rounds:
        return notation.parse(rule.rolled_rounds)
    return Dice(flat=rule.rounds) if rule and rule.rounds else None


def _in_rounds(context: Context, name: str, amount: Dice, unit: str, by_pc: bool) -> int:
    if not amount.pools:
        return amount.flat * ROUNDS_IN[unit]
    rolled = context.dice.total(amount, "duration", f"How many {unit} {name} lasts", by_pc=by_pc)
    context.emit(DurationRolled(rolled, unit))
    return max(1, rolled.total) * ROUNDS_IN[unit]


def _following(context: Context, condition: Condition, thing: Thing) -> Condition:
    """Tie a condition to a thing's turns. Gear has its owner's."""
    world = context.world
    owner = world.root(thing)
    place = turns.rank(context.game, owner, world.scene_id) if owner.slot(world.scene_id) else ()
    return replace(condition, by=owner.id, place=place)
