"""Verbs that edit, rename, hand over, hide and remove things."""

from dented.core.blueprints import configured
from dented.core.commands.parameter import Context
from dented.core.commands.parameters.options import Shift, thing_keys
from dented.core.commands.parameters.targets import other, target, targets
from dented.core.commands.parameters.values import new_name
from dented.core.commands.verb import verb
from dented.core.errors import Refusal
from dented.core.events.base import Subject
from dented.core.events.things import Dropped, Edit, Edited, Removed, Renamed, Taken, VisibilitySet
from dented.core.option_types import Keys, shown
from dented.core.placing import check_can_hold
from dented.core.state import numbering
from dented.core.state.records import Thing, replace


@verb("set", "Things", "Change any number, flag or state, or bring a thing back", "set door state=broken")
def set_keys(context: Context, things: list[Thing] = targets(), keys: Keys = thing_keys(new=False)) -> None:
    stats = context.game.stats
    for thing in things:
        if thing.owner and keys.get("pc"):
            label = context.world.label(thing)
            raise Refusal(f"{label} goes wherever its owner does. Set pc on the owner.", keys=["pc"])
        before = stats.editable(thing)
        present = stats.template(thing) | before
        values = {
            key: value.applied_to(present.get(key)) if isinstance(value, Shift) else value
            for key, value in keys.items()
        }
        for key, value in keys.items():
            if isinstance(value, Shift):
                context.game.keys[key].value.read(values[key])  # refuses a result past the key's limit
        changed = configured(context.game, thing, values, context.catalogue, new=False)
        edits = _edits(before, stats.editable(stats.settle(context.world, changed)), values)
        context.emit(Edited(context.update(changed), edits))


def _edits(before: Keys, after: Keys, asked: Keys) -> tuple[Edit, ...]:
    """List what was set, then what changed as a result, then what was set but stayed as it was."""
    comparable = {key: Edit(key, shown(after[key]), shown(before[key])) for key in after if key in before}
    changed = [edit for key, edit in comparable.items() if before[key] != after[key]]
    return (
        *(Edit(key, shown(value)) for key, value in asked.items() if key not in comparable),
        *(edit for edit in changed if edit.key in asked),
        *(edit for edit in changed if edit.key not in asked and edit.key != "state"),
        *(comparable[key] for key in asked if key in comparable and before[key] == after[key]),
    )


@verb("rename", "Things", "Give a thing another name", 'rename door "Vault Door"')
def rename(context: Context, thing: Thing = target(), name: str = new_name()) -> None:
    world = context.world
    if numbering.is_taken(world, thing.place, name, except_by=thing.id):
        raise Refusal(f"The name {name} is taken there. Choose another.", word=name)
    context.emit(Renamed(context.subject(thing), name))
    numbering.retire(world, thing)
    world.put(replace(thing, name=numbering.reserve(world, thing.place, name)))


def _relocate(context: Context, thing: Thing, place: int) -> Subject:
    """Move a thing to a new owner or to the ground. What was out of sight with its owner stays hidden."""
    world = context.world
    name = numbering.claim(world, place, thing.name, returning=True)
    numbering.retire(world, thing)
    hidden = thing.hidden or world.root(thing).hidden
    moved = replace(thing.moved_to(place), name=name, seats=(), pc=False, hidden=hidden)
    world.put(context.game.stats.handed_over(moved))
    return Subject(thing.id, name)


@verb("give", "Things", "Hand a thing to someone", "give sword ilse")
def give(
    context: Context, things: list[Thing] = targets(), owner: Thing = other("OWNER", "a new owner")
) -> None:
    check_can_hold(context.world, owner)
    for thing in things:
        if thing.is_creature or context.world.gear(thing) or thing.id == owner.id:
            raise Refusal(f"{thing.name} cannot be gear of {owner.name}: only a single, separate object can.")
        if thing.owner == owner.id:
            raise Refusal(f"{owner.name} already has {thing.name}.")
        context.emit(Taken(context.subject(owner), _relocate(context, thing, owner.id)))


@verb("drop", "Things", "Leave gear on the ground", "drop ilse.shield")
def drop(context: Context, things: list[Thing] = targets()) -> None:
    for thing in things:
        if not thing.owner:
            raise Refusal(f"Nobody holds {thing.name}. Name a piece of gear, as in: {drop.example}")
        owner = context.subject(context.world[thing.owner])
        context.emit(Dropped(owner, _relocate(context, thing, -context.world.scene_id)))


@verb("remove", "Things", "Delete a thing and its gear from the scene", "remove crate2")
def remove(context: Context, things: list[Thing] = targets()) -> None:
    world = context.world
    context.emit(Removed(tuple(map(context.subject, things))))
    for thing in things:
        numbering.retire(world, thing)
        for gone in (*world.gear(thing), thing):
            world.remove(gone)


@verb("hide", "Things", "Keep from the players", "hide orc")
def hide(context: Context, things: list[Thing] = targets()) -> None:
    context.world.put(*(replace(thing, hidden=True) for thing in things))
    context.emit(VisibilitySet(tuple(map(context.subject, things)), hidden=True))


@verb("reveal", "Things", "Show to the players", "reveal pit")
def reveal(context: Context, things: list[Thing] = targets()) -> None:
    world = context.world
    world.put(*(replace(thing, hidden=False) for thing in things))
    for thing in things:
        owner = world.root(world[thing.id])
        if owner.hidden:
            raise Refusal(f"{thing.name} is out of sight while {owner.name} is hidden. Reveal {owner.name}.")
    context.emit(VisibilitySet(tuple(map(context.subject, things)), hidden=False))
