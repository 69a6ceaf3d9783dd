"""Saving throws, Perception checks, and the d20 of any check that is typed."""

from typing import NamedTuple

from dented.core.commands.parameters.options import option
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import Check, value
from dented.core.commands.verb import verb
from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.option_types import COUNT, Value, choice
from dented.core.rules.pf2e import statistics
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.stat_block_events import CheckRolled
from dented.core.rules.pf2e.verbs.hit_syntax import Context
from dented.core.rules.pf2e.vocabulary import (
    SAVE_SPELLINGS,
    SAVES,
    STATISTIC_NAMES,
    Degree,
    Statistic,
    degree_of,
)

_ROLLED: tuple[Statistic, ...] = ("fort", "ref", "will", "perception")
_STATISTIC: Value[Statistic] = choice("check", _ROLLED, {**SAVE_SPELLINGS})


class BasicSave(NamedTuple):
    """A save that each target of a hit makes."""

    statistic: Statistic
    dc: int


def total_and_natural(
    context: Context, check: Check, natural: int, throw: Throw, *, by_pc: bool = False
) -> tuple[int, int]:
    """Give a typed check's total, and its d20 or else 0. A modifier with no `natural` is rolled."""
    if not check.is_modifier:
        return check.number, natural
    natural = natural or context.dice.roll(throw, by_pc=by_pc).total
    return check.number + natural, natural


def _lacking(context: Context, thing: Pf2eThing, statistic: Statistic) -> Refusal:
    label = context.world.label(thing)
    return Refusal(
        f"{label} has no {STATISTIC_NAMES[statistic]} on record. Give it {statistic}= with 'set'.",
        keys=[statistic],
    )


def check_can_save(context: Context, thing: Pf2eThing, save: BasicSave) -> None:
    """Refuse a creature that lacks a save, unless its player can be asked."""
    if thing.is_creature and not thing.pc and statistics.recorded(thing)[save.statistic] is None:
        raise _lacking(context, thing, save.statistic).advising("Or call its save, as in orc:s.")


def _roll(context: Context, thing: Pf2eThing, statistic: Statistic, dc: int | None) -> Degree | None:
    """Make a check, and log it. A player who is asked gives the total or the degree, not the d20."""
    modifier = statistics.current(context.world, thing, statistic)
    name = f"{context.world.label(thing)}'s {STATISTIC_NAMES[statistic]}"
    throw = Throw(
        statistic,
        name if dc is None else f"{name}, DC {dc}",
        20,
        thing=thing.id,
        asks_total=True,
        outcomes=() if dc is None else tuple(SAVES),
        can_roll=modifier is not None,
    )
    roll = context.dice.roll(throw, by_pc=thing.pc, opposing=True)
    natural = roll.total if roll.faces else 0
    total: int | None = roll.total
    degree = SAVES.get(roll.outcome)
    if degree:
        total = None
    elif natural and modifier is not None:
        total = natural + modifier
    elif natural and thing.pc and context.is_guessing:  # its player may call any result
        total = None
        degree = "critical failure" if natural == 1 else "critical success"
    elif natural:
        raise _lacking(context, thing, statistic)
    if total is not None and dc is not None:
        degree = degree_of(total, dc, natural)
    context.emit(CheckRolled(context.subject(thing), statistic, total, dc, degree, natural))
    return degree


def roll_save(context: Context, thing: Pf2eThing, save: BasicSave) -> Degree | None:
    """Roll a basic save. An object that has none fails."""
    if not thing.is_creature and statistics.recorded(thing)[save.statistic] is None:
        return "failure"
    return _roll(context, thing, save.statistic, save.dc)


@verb("check", "Questions", "Roll a save or Perception, and log it", "check orc will dc=21")
def check(
    context: Context,
    things: list[Pf2eThing] = targets(),
    statistic: Statistic = value("fort|ref|will|perception", "fort, ref, will or perception", _STATISTIC),
    dc: int | None = option(COUNT, "Gives each result its degree of success", None, "[dc=N]"),
) -> None:
    for thing in things:
        _roll(context, thing, statistic, dc)
