"""Gives new things their ids and names. When a command is run again, they take over the earlier ids."""

from collections.abc import Sequence
from typing import NamedTuple

from dented.core.commands.parameter import Context
from dented.core.state import numbering
from dented.core.state.records import Thing, replace
from dented.core.text import normalize


class Newcomer(NamedTuple):
    """A thing that is about to be added."""

    thing: Thing  # in its place, but without its id
    lowest_number: int  # 0 if it need not be numbered
    gear: Sequence["Newcomer"] = ()


def copies_of(thing: Thing, count: int, gear: Sequence[Newcomer] = ()) -> list[Newcomer]:
    """Make copies of a thing, which are numbered if there are several."""
    return [Newcomer(thing, 1 if count > 1 else 0, gear) for _ in range(count)]


def admit(context: Context, newcomers: Sequence[Newcomer]) -> list[Thing]:
    """Add things and their gear. If the command is being run again, each takes over its earlier id."""
    earlier_ids = {thing.id for thing in context.rerun.made}
    earlier_by_owner: dict[int, list[Thing]] = {}
    for thing in context.rerun.made:
        earlier_by_owner.setdefault(thing.owner if thing.owner in earlier_ids else 0, []).append(thing)

    placed: list[Thing] = []
    last_earlier = 0
    pairs = _counterparts([new.thing for new in newcomers], earlier_by_owner.get(0, []), same_kind=False)
    for newcomer, counterpart in zip(newcomers, pairs, strict=True):
        listed_after = counterpart.listed_after if counterpart else last_earlier
        thing = replace(newcomer.thing, listed_after=listed_after)
        owner = _put(context, thing, newcomer.lowest_number, counterpart)
        if counterpart:
            last_earlier = owner.seniority[0]
        gear = [item.thing.moved_to(owner.id) for item in newcomer.gear]
        gear_pairs = _counterparts(gear, earlier_by_owner.get(owner.id, []), same_kind=True)
        for thing, item, earlier in zip(gear, newcomer.gear, gear_pairs, strict=True):
            _put(context, thing, item.lowest_number, earlier)
        placed.append(owner)
    return placed


def _put(context: Context, thing: Thing, lowest_number: int, counterpart: Thing | None) -> Thing:
    if lowest_number:
        name = numbering.next_in_series(context.world, thing.place, thing.name, lowest_number)
    else:
        name = numbering.claim(context.world, thing.place, thing.name)
    thing = replace(thing, id=context.new_id(counterpart), name=name)
    context.world.put(thing)
    return thing


def _series(thing: Thing) -> str:
    return normalize(numbering.split(thing.name)[0])


def _counterparts(new: Sequence[Thing], earlier: Sequence[Thing], *, same_kind: bool) -> list[Thing | None]:
    """Pair each thing that a command adds with the one that it added before a correction, if any.

    Later commands know a thing by its id, so each must take over the right one: first by owner and
    name, and then in order. With `same_kind`, a shield never takes over from armor.
    """
    by_name: dict[tuple[int, str], list[Thing]] = {}
    for thing in reversed(earlier):
        by_name.setdefault((thing.owner, _series(thing)), []).append(thing)
    pairs: list[Thing | None] = []
    for thing in new:
        namesakes = by_name.get((thing.owner, _series(thing)))
        pairs.append(namesakes.pop() if namesakes else None)

    taken = {thing.id for thing in pairs if thing}
    by_kind: dict[str, list[Thing]] = {}
    for thing in reversed(earlier):
        if thing.id not in taken:
            by_kind.setdefault(thing.kind if same_kind else "", []).append(thing)
    for index, thing in enumerate(new):
        left = by_kind.get(thing.kind if same_kind else "")
        if pairs[index] is None and left:
            pairs[index] = left.pop()
    return pairs
