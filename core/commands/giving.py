"""Gives a condition to some things, for `cond` and for any rule that leads to one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dented.core.commands.context import CommandContext
from dented.core.commands.parameter import Context
from dented.core.commands.parameters.durations import NO_DURATION, Duration, timed
from dented.core.commands.parameters.values import Check
from dented.core.conditions import changing, definitions
from dented.core.errors import Refusal
from dented.core.events.turns import ConditionSet, ShruggedOff
from dented.core.option_types import POSITIVE, Keys
from dented.core.state.records import Condition, ConditionRule, Thing, replace
from dented.core.text import cited


class Terms(NamedTuple):
    """What was typed after a condition's name."""

    amount: Check | None = None  # a value, or with a sign what to raise it by
    value: int | None = None  # a value that stands even if it is lower than the present one
    duration: Duration = NO_DURATION
    modifiers: list[Keys] | None = None

    @property
    def is_rise(self) -> bool:
        return bool(self.amount and self.amount.is_modifier)


def give(context: CommandContext[Any], things: Sequence[Thing], condition: Condition, terms: Terms) -> None:
    """Give a condition, and whatever it adds, to those that can have it."""
    name = condition.name
    game = context.game
    stands_alone = bool(terms.value) or condition.rule is None or not game.keeps_copies
    condition = _completed(context, things, condition, terms)
    bearers = []
    for thing in things:
        if context.named_a_side and thing.is_immune(name) and not context.anyway:
            context.emit(ShruggedOff(context.subject(thing), name))
        else:
            game.turns.check_condition(context, thing, name)
            bearers.append(thing)
    for thing in context.shown(bearers):
        given = condition
        if terms.is_rise:
            given = replace(condition, value=thing.value_of(name) + condition.points)
        present = thing.condition(name)
        if present and (terms.is_rise or terms.value) and not (terms.duration.is_given or terms.modifiers):
            given = replace(present, value=given.value)
        elif present and not game.keeps_copies:
            given = replace(given, dc=present.dc)  # its checks go on from where they were
        _store(
            context, thing.with_condition(given) if stands_alone else changing.with_copy(thing, given), given
        )
    game.turns.follow_up(context, context.shown(bearers))
    for added in condition.rule.adds if condition.rule else ():
        give_more(context, [thing for thing in bearers if not thing.is_immune(added.name)], added)


def give_more(context: CommandContext[Any], things: Sequence[Thing], condition: Condition) -> None:
    """Raise a condition by its value, or if it has none, give it."""
    has_value = condition.rule is not None and condition.rule.has_value
    terms = Terms(Check(condition.points, is_modifier=True)) if has_value else Terms()
    give(context, [context.world[thing.id] for thing in things], condition, terms)


def _completed(context: Context, things: Sequence[Thing], condition: Condition, terms: Terms) -> Condition:
    """Give a condition its value, its duration and any typed modifiers."""
    rule = condition.rule or ConditionRule()
    if terms.is_rise and condition.rule and not rule.has_value:
        name = condition.name
        raise Refusal(f"{cited(name)} has no value to raise. Leave out the number.", word=name)
    number = POSITIVE.read(terms.amount.number) if terms.amount else terms.value
    if number and rule.rolled_rounds and not rule.has_value:
        context.forbid(f"{cited(condition.name)} has no value. For a duration, write rounds={number}.")
    takes_all_actions = rule.spent and terms.duration.is_given  # as in "stunned for 1 minute"
    if number is None and rule.has_value and not takes_all_actions:
        number = 1
    if terms.modifiers:
        modifiers = rule.modifiers + definitions.as_modifiers(terms.modifiers)
        condition = replace(condition, rule=replace(rule, modifiers=modifiers))
    by_pc = not context.game.counts_on_creator and all(thing.pc for thing in things)
    return timed(context, replace(condition, value=number), terms.duration, by_pc=by_pc)


def _store(context: Context, after: Thing, given: Condition) -> None:
    highest = after.value_of(given.name)
    subject = context.update(context.game.turns.apply_conditions(context.world[after.id], after))
    context.emit(ConditionSet(subject, replace(given, rule=None), highest if highest > given.points else 0))
