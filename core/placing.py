"""Puts new things in a scene, each with its id, its name and its gear."""

from collections.abc import Sequence
from typing import NamedTuple

from dented.core import limits
from dented.core.blueprints import blueprint
from dented.core.catalogue import ADDABLE, Entry, ScopedCatalogue
from dented.core.commands.pack_lines import empty_scene, read_line
from dented.core.commands.parameter import Context, group
from dented.core.commands.parameters.entries import Addition, addition
from dented.core.commands.parameters.targets import things_after
from dented.core.commands.recording import counterparts
from dented.core.errors import Refusal, TooLargeToPreview, TooManyThings
from dented.core.rules.interface import Game
from dented.core.state import numbering
from dented.core.state.records import T, Thing, replace
from dented.core.state.world import World
from dented.core.text import cited


class _Newcomer(NamedTuple):
    thing: Thing  # in its place, but without its id
    lowest_number: int  # 0 if it need not be numbered
    gear: Sequence["_Newcomer"] = ()


def _copies(thing: Thing, count: int, gear: Sequence[_Newcomer] = ()) -> list[_Newcomer]:
    return [_Newcomer(thing, 1 if count > 1 else 0, gear) for _ in range(count)]


def _place(context: Context, newcomers: Sequence[_Newcomer]) -> list[Thing]:
    """Add things and their gear. If the command is being run again, each takes over its earlier id."""
    earlier_ids = {thing.id for thing in context.rerun.made}
    earlier_by_owner: dict[int, list[Thing]] = {}
    for thing in context.rerun.made:
        earlier_by_owner.setdefault(thing.owner if thing.owner in earlier_ids else 0, []).append(thing)

    placed: list[Thing] = []
    last_earlier = 0
    pairs = counterparts([new.thing for new in newcomers], earlier_by_owner.get(0, []), same_kind=False)
    for newcomer, counterpart in zip(newcomers, pairs, strict=True):
        listed_after = counterpart.listed_after if counterpart else last_earlier
        thing = replace(newcomer.thing, listed_after=listed_after)
        owner = _put(context, thing, newcomer.lowest_number, counterpart)
        if counterpart:
            last_earlier = owner.seniority[0]
        gear = [item.thing.moved_to(owner.id) for item in newcomer.gear]
        gear_pairs = counterparts(gear, earlier_by_owner.get(owner.id, []), same_kind=True)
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


def check_can_hold(world: World[T], owner: T) -> None:
    """Refuse an owner that is itself gear."""
    if owner.owner:
        raise Refusal(f"{world.label(owner)} is gear or a part, and cannot hold more. Name its owner.")


class Placement(NamedTuple):
    """What to add, and to whom."""

    what: Addition
    owners: list[Thing]  # none to add it to the scene


def placement(
    what: Addition = group(addition), owners: list[Thing] = things_after("on", "OWNER")
) -> Placement:
    """Declare the parameters of `add`, which an encounter's lines share."""
    return Placement(what, owners)


def _check_room(count: int, most: int) -> None:
    """Refuse to add more than `most` things, before any time is spent on them."""
    if count <= most:
        return
    if most < limits.THINGS:
        raise TooLargeToPreview(f"It adds over {most} things, too many to show here. Enter adds them.")
    raise TooManyThings


def _most_things(context: Context) -> int:
    return limits.PREVIEWED_THINGS if context.is_preview else limits.THINGS


def add_copies(context: Context, order: Placement, *, most: int = 0, already: int = 0) -> list[Thing]:
    """Add the copies that one line asks for, unless with those `already` added they come to over `most`."""
    what, owners = order
    most = most or _most_things(context)
    plan = blueprint(
        context.game, context.catalogue, what.entry, what.name, what.keys, owned=bool(owners), most_parts=most
    )
    each = 1 + sum(count for _, count in plan.gear)
    _check_room(already + each * what.copies * max(1, len(owners)), most)
    for owner in owners:
        check_can_hold(context.world, owner)
    gear = [copy for item, count in plan.gear for copy in _copies(item, count)]
    newcomers = []
    for place in [owner.id for owner in owners] or [-context.world.scene_id]:
        newcomers += _copies(plan.thing.moved_to(place), what.copies, gear)
    return _place(context, newcomers)


class Stage:
    """An empty scene to run an encounter's lines in, so that `on guard1` can only mean its own guard."""

    def __init__(
        self,
        game: Game[Thing],
        catalogue: ScopedCatalogue,
        loading: Sequence[str],
        *,
        most: int = limits.THINGS,
        already: int = 0,
    ) -> None:
        """`loading` has the full ids of this encounter and any that load it. Those `already` added some."""
        self._context = empty_scene(game, catalogue)
        self._loading = loading
        self._most = most
        self._already = already
        self.world = self._context.world

    def add(self, line: str, *, with_owner: bool = True) -> None:
        """Run one of the encounter's lines."""
        context = self._context
        already = self._already + self.world.count
        word, _, name = line.partition(" ")
        if word.lower() == "load" and not context.catalogue.get(ADDABLE, word):
            encounter = context.catalogue.need("encounters", name.strip().strip('"'), "encounter")
            add_encounter(context, encounter, self._loading, most=self._most, already=already)
        else:
            order = read_line(placement, context, line, ignoring="" if with_owner else "on")
            add_copies(context, order, most=self._most, already=already)


def add_encounter(
    context: Context, encounter: Entry, loading: Sequence[str] = (), *, most: int = 0, already: int = 0
) -> list[Thing]:
    """Add an encounter's things, hidden unless they are of the party. The other arguments are a `Stage`'s."""
    if encounter.full_id in loading:
        raise Refusal(f"{encounter.full_id} would load itself.")
    if len(loading) >= limits.NESTING:
        raise Refusal(f"More than {limits.NESTING} encounters load one another in a row.")
    catalogue = context.catalogue.seen_from(encounter.pack)
    most = most or _most_things(context)
    _check_room(already + len(encounter.add), most)
    stage = Stage(context.game, catalogue, (*loading, encounter.full_id), most=most, already=already)
    for line in encounter.add:
        try:
            stage.add(line)
        except (TooLargeToPreview, TooManyThings):
            raise
        except Refusal as refusal:
            if loading:  # the outermost says where
                raise
            raise Refusal(str(refusal)).within(f"In {encounter.full_id}, {cited(line)}") from None
    newcomers = []
    for root in stage.world.roots():
        base, number = numbering.split(root.name)
        thing = replace(root, name=base, scene=context.world.scene_id, hidden=root.hidden or not root.pc)
        newcomers.append(_Newcomer(thing, number, [_Newcomer(item, 0) for item in stage.world.gear(root)]))
    return _place(context, newcomers)
