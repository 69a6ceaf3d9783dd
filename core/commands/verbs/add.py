"""Verbs that bring things from packs into the scene."""

from dented.core import placing
from dented.core.catalogue import Entry
from dented.core.commands.pack_lines import ADD_EXAMPLE
from dented.core.commands.parameter import Context, group
from dented.core.commands.parameters.entries import encounter_entry
from dented.core.commands.verb import verb
from dented.core.events.things import Added, Loaded
from dented.core.state.records import Thing


@verb("add", "Things", "Add an entry, a material or a bare kind", ADD_EXAMPLE)
def add(context: Context, order: placing.Placement = group(placing.placement)) -> None:
    things = placing.add_copies(context, order, placing.Room.for_command(context))
    context.targets += [thing.id for thing in things]
    first = things[0]
    if first.caution:
        context.cautions.append(first.caution)
    gear = tuple(item.name for item in context.world.gear(first))
    context.emit(Added(tuple(map(context.subject, things)), _numbers(context, first), gear, first.hidden))


def _numbers(context: Context, thing: Thing) -> tuple[str, ...]:
    game = context.game
    thing = game.stats.settle(context.world, thing)
    gauge = game.display.gauge(thing)
    numbers = []
    if gauge.text:
        numbers.append(f"{gauge.unit} {gauge.most or gauge.text}")
    if gauge.pip_unit:
        _, most_pips = gauge.pips
        numbers.append(f"{gauge.pip_unit} {most_pips}")
    return (*numbers, *game.display.statistics(context.world, thing))


@verb("load", "Scenes", "Bring in a pack's encounter, hidden", "load ambush")
def load(context: Context, encounter: Entry = encounter_entry()) -> None:
    things = placing.add_encounter(context, encounter, placing.Room.for_command(context))
    context.targets += [thing.id for thing in things]
    is_hidden = any(thing.hidden for thing in things)
    context.emit(Loaded(encounter.name, tuple(map(context.subject, things)), encounter.note, is_hidden))
