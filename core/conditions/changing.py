"""Giving, lowering and ending conditions."""

from collections.abc import Callable

from dented.core.events.turns import ConditionEnded, ConditionSet
from dented.core.rules.resolution import Resolution
from dented.core.state.records import Condition, T, replace

Apply = Callable[[T, T], T]  # a game's `TurnHooks.apply_conditions`


def with_copy(thing: T, condition: Condition) -> T:
    """Add a copy of a condition beside any others. Of two that end together, only the higher is kept."""
    for index, other in enumerate(thing.conditions):
        if (
            other.name == condition.name
            and replace(other, value=condition.value, rule=other.rule or condition.rule) == condition
        ):
            if (other.value or 0) >= (condition.value or 0):
                return thing
            return replace(
                thing, conditions=(*thing.conditions[:index], condition, *thing.conditions[index + 1 :])
            )
    return replace(thing, conditions=(*thing.conditions, condition))


def lowered(thing: T, name: str, by: int = 1) -> T:
    """Lower every copy of a condition, and end those that reach 0."""
    conditions = []
    for condition in thing.conditions:
        if condition.name != name:
            conditions.append(condition)
        elif condition.value is None and condition.is_timed and condition.rule and condition.rule.spent:
            conditions.append(condition)  # it lasts for its duration, not for a number of actions
        elif condition.points > by:
            conditions.append(replace(condition, value=condition.points - by))
    return replace(thing, conditions=tuple(conditions))


def report(apply: Apply[T], resolution: Resolution[T], after: T, name: str) -> None:
    """Store a thing one of whose conditions has changed or ended, and log how that one now stands."""
    before = resolution.world[after.id]
    subject = resolution.update(apply(before, after))
    if left := after.condition(name):
        resolution.emit(ConditionSet(subject, replace(left, rule=None)))
        return
    ended = before.condition(name)
    resolution.emit(ConditionEnded(subject, name, ended.rule.ending if ended and ended.rule else ""))


def revise(
    apply: Apply[T], resolution: Resolution[T], thing: T, revised: Callable[[Condition], Condition | None]
) -> None:
    """Put each of a thing's conditions through a function, which ends it with None. Log what that changes."""
    world = resolution.world
    results = [(condition, revised(condition)) for condition in thing.conditions]
    if all(new is old for old, new in results):
        return
    # The ones that end go one name at a time, so that each is logged with the state that it leaves.
    left = [(new or old, new is None) for old, new in results]
    world.put(replace(thing, conditions=tuple(condition for condition, _ in left)))
    for name in dict.fromkeys(condition.name for condition, ends in left if ends):
        before = world[thing.id]
        others = (each for each in before.conditions if each.name != name)
        lasting = (condition for condition, ends in left if condition.name == name and not ends)
        after = replace(before, conditions=(*others, *lasting))
        if after.value_of(name) == before.value_of(name):
            world.put(after)  # only a lower copy has ended
        else:
            report(apply, resolution, after, name)
