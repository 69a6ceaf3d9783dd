"""Carries out a line of `add`, or all the lines of an encounter, within the limit on things."""

from collections.abc import Sequence
from typing import NamedTuple

from dented.core import limits
from dented.core.blueprints import blueprint
from dented.core.catalogue import ADDABLE, Entry, ScopedCatalogue
from dented.core.commands.pack_lines import empty_scene, read_line
from dented.core.commands.parameter import Context, group
from dented.core.commands.parameters.entries import Addition, addition
from dented.core.commands.parameters.targets import things_after
from dented.core.errors import Refusal, TooLargeToPreview, TooManyThings
from dented.core.newcomers import Newcomer, admit, copies_of
from dented.core.rules.interface import Game
from dented.core.state import numbering
from dented.core.state.records import T, Thing, replace
from dented.core.state.world import World
from dented.core.text import cited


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


class Room(NamedTuple):
    """How many things one command may add, over all the encounters that it loads."""

    most: int = limits.THINGS
    used: int = 0

    @classmethod
    def for_command(cls, context: Context) -> "Room":
        """Give the room that a command starts with. A preview has less."""
        return cls(limits.PREVIEWED_THINGS if context.is_preview else limits.THINGS)

    def after(self, count: int) -> "Room":
        """Give the room that is left once some more things are added."""
        return Room(self.most, self.used + count)

    def check(self, count: int) -> None:
        """Refuse more things than there is room for, before any time is spent on them."""
        if self.used + count <= self.most:
            return
        if self.most < limits.THINGS:
            raise TooLargeToPreview(
                f"It adds over {self.most} things, too many to show here. Enter adds them."
            )
        raise TooManyThings


def add_copies(context: Context, order: Placement, room: Room) -> list[Thing]:
    """Add the copies that one line asks for."""
    what, owners = order
    plan = blueprint(
        context.game,
        context.catalogue,
        what.entry,
        what.name,
        what.keys,
        owned=bool(owners),
        most_parts=room.most,
    )
    each = 1 + sum(count for _, count in plan.gear)
    room.check(each * what.copies * max(1, len(owners)))
    for owner in owners:
        check_can_hold(context.world, owner)
    gear = [copy for item, count in plan.gear for copy in copies_of(item, count)]
    newcomers = []
    for place in [owner.id for owner in owners] or [-context.world.scene_id]:
        newcomers += copies_of(plan.thing.moved_to(place), what.copies, gear)
    return admit(context, newcomers)


class Stage:
    """An empty scene to run an encounter's lines in, so that `on guard1` can only mean its own guard."""

    def __init__(
        self, game: Game[Thing], catalogue: ScopedCatalogue, loading: Sequence[str], room: Room = Room()
    ) -> None:
        """`loading` has the full ids of this encounter and any that load it."""
        self._context = empty_scene(game, catalogue)
        self._loading = loading
        self._room = room
        self.world = self._context.world

    def add(self, line: str, *, with_owner: bool = True) -> None:
        """Run one of the encounter's lines."""
        context = self._context
        room = self._room.after(self.world.count)
        word, _, name = line.partition(" ")
        if word.lower() == "load" and not context.catalogue.get(ADDABLE, word):
            encounter = context.catalogue.need("encounters", name.strip().strip('"'), "encounter")
            add_encounter(context, encounter, room, self._loading)
        else:
            order = read_line(placement, context, line, ignoring="" if with_owner else "on")
            add_copies(context, order, room)


def add_encounter(context: Context, encounter: Entry, room: Room, loading: Sequence[str] = ()) -> list[Thing]:
    """Add an encounter's things, hidden unless they are of the party. `loading` is as for a `Stage`."""
    if encounter.full_id in loading:
        raise Refusal(f"{encounter.full_id} would load itself.")
    if len(loading) >= limits.NESTING:
        raise Refusal(f"More than {limits.NESTING} encounters load one another in a row.")
    catalogue = context.catalogue.seen_from(encounter.pack)
    room.check(len(encounter.add))
    stage = Stage(context.game, catalogue, (*loading, encounter.full_id), room)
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
        newcomers.append(Newcomer(thing, number, [Newcomer(item, 0) for item in stage.world.gear(root)]))
    return admit(context, newcomers)
