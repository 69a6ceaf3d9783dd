"""The conditions that apply to a thing, with those that they imply, and the modifiers that they give."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from msgspec import Struct

from dented.core.conditions.modifiers import Reason
from dented.core.state.built_in import BuiltIn
from dented.core.state.records import Condition, ConditionRule, Modifier, T, Thing
from dented.core.state.world import World

_NO_RULE = ConditionRule()


class InForce(Struct, frozen=True):
    """A condition as it applies."""

    name: str
    value: int | None
    rule: ConditionRule
    source: str  # the stored condition that it comes from, which may be itself

    @property
    def points(self) -> int:
        """Its value, or 1 if it has none."""
        return self.value or 1


class _Effects(Struct, frozen=True):
    conditions: Mapping[str, InForce]
    modifiers: list[tuple[Modifier, Reason]]


def rule_for(world: World[T], condition: Condition) -> ConditionRule:
    """Give what a condition does. One that no pack defines does nothing."""
    return condition.rule or world.built_in.rule(condition.name) or _NO_RULE


def conditions_of(world: World[T], thing: Thing) -> Mapping[str, InForce]:
    """Give the highest copy of each condition that a thing has, stored or implied."""
    return _effects(thing, world.built_in).conditions


def reasons_for(world: World[T], thing: Thing, statistic: Collection[str]) -> list[Reason]:
    """List its conditions' modifiers to a statistic, given all the words that cover that statistic."""
    modifiers = _effects(thing, world.built_in).modifiers
    return [
        reason for modifier, reason in modifiers if any(word in statistic for word in modifier.statistics)
    ]


def summaries(world: World[T], thing: Thing) -> list[tuple[str, str]]:
    """List each of a thing's conditions with what it means, for the detail panel."""
    lines = []
    for each in conditions_of(world, thing).values():
        copies = [str(condition) for condition in thing.conditions if condition.name == each.name]
        if each.rule.summary:
            name = " and ".join(copies) if len(copies) > 1 else each.name
            lines.append((name.capitalize(), each.rule.summary))
    return lines


@lru_cache(maxsize=512)
def _effects(thing: Thing, built_in: BuiltIn) -> _Effects:
    highest: dict[str, InForce] = {}
    modifiers: dict[tuple[str, Modifier], Reason] = {}
    waiting = [(condition, condition.name) for condition in thing.conditions]
    waiting += [(each, each.name) for each in thing.conditions_from_state() if not thing.is_immune(each.name)]
    for condition, source in waiting:
        name = condition.name
        value = condition.value
        rule = condition.rule or built_in.rule(name) or _NO_RULE
        if name not in highest or (value or 0) > (highest[name].value or 0):
            highest[name] = InForce(name, value, rule, source)
        points = thing.points_past_threshold(condition.points) if rule.past_threshold else condition.points
        for modifier in rule.modifiers:
            amount = modifier.amount * points if modifier.per_value else modifier.amount
            earlier = modifiers.get((name, modifier))
            if earlier is None or abs(amount) > abs(earlier.amount):
                modifiers[name, modifier] = Reason(amount, source, modifier.type)
        waiting += [(implied, source) for implied in rule.implies if not thing.is_immune(implied.name)]
    return _Effects(highest, [(modifier, reason) for (_, modifier), reason in modifiers.items()])
