"""What the players may know. Their screen is built from a `View` alone, so no secret can reach it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice

from msgspec import Struct

from dented.core import sight, turns
from dented.core.events.base import Event
from dented.core.events.public import Appeared, Seen
from dented.core.events.turns import CombatEnded, SceneEntered
from dented.core.rules.interface import Game, Gauge, Tone
from dented.core.state import numbering
from dented.core.state.records import T, replace
from dented.core.state.world import World
from dented.core.text import titled

LOG_LINES = 40


class Row(Struct, frozen=True):
    """A thing that the players can see."""

    name: str
    state: str
    tone: Tone
    gear: bool = False
    acting: bool = False
    in_order: bool = False
    tags: str = ""
    short_tags: str = ""
    gauge: Gauge | None = None  # only the party has this and `facts`
    facts: str = ""
    is_news: bool = True  # False for gear that can be left out, such as an unharmed sword


class View(Struct, frozen=True):
    """All that the players' screen shows."""

    game: str
    scene: str
    round: int
    rows: tuple[Row, ...]
    log: tuple[str, ...]


def _is_damaged(game: Game[T], thing: T) -> bool:
    gauge = game.display.gauge(thing)
    pips_left, most_pips = gauge.pips
    return gauge.now < gauge.most or pips_left < most_pips or game.tones[thing.state] != "good"


def _row(game: Game[T], world: World[T], thing: T, name: str) -> Row:
    """Make a thing's row, from a world that has no hidden gear in it."""
    row = Row(name, titled(thing.state), game.tones[thing.state], gear=bool(thing.owner))
    tags = game.display.tags(thing)
    if not world.in_party(thing):
        public = [tag for tag in tags if tag.is_public and row.tone != "gone"]
        text = ", ".join(tag.medium for tag in public)
        return replace(row, tags=text, short_tags=" ".join(tag.short for tag in public))
    facts = game.display.statistics(world, thing)
    folded = game.display.folded(thing) if thing.owner else None
    return replace(
        row,
        gauge=game.display.gauge(thing),
        facts=", ".join(facts),
        tags=", ".join(tag.text for tag in tags if tag.text not in facts),
        short_tags=" ".join(tag.short for tag in tags),
        is_news=not thing.owner or bool(folded and folded.short) or _is_damaged(game, thing),
    )


def _public_names(things: Iterable[T]) -> dict[int, str]:
    """Name the things in sight. A lone copy has no number, which would tell of the others."""
    bases = {thing.id: (thing, numbering.split(thing.name)[0]) for thing in things}
    copies = Counter((thing.owner, base) for thing, base in bases.values())
    return {
        thing.id: base if copies[thing.owner, base] == 1 and not thing.pc else thing.name
        for thing, base in bases.values()
    }


def _retold(world: World[T], names: Mapping[int, str], event: Event) -> Event | None:
    """Give an event with each thing's present name, or None if it is about nothing that is in sight now."""

    def label(thing_id: int) -> str:
        owner = world[thing_id].owner
        return f"{names[owner]}'s {names[thing_id]}" if owner else names[thing_id]

    match event:
        case SceneEntered() | CombatEnded():
            return event
        case Appeared(things=things):
            seen = tuple(replace(each, name=label(each.id)) for each in things if each.id in names)
            return Appeared(seen) if seen else None
        case Seen(thing=thing, passed_to=to) if thing.id in names and (to is None or to.id in names):
            name = names[thing.id] if to or event.dropped else label(thing.id)
            return replace(
                event, thing=replace(thing, name=name), passed_to=to and replace(to, name=names[to.id])
            )
    return None  # format 1 kept only words, which may name what is now hidden


def view(game: Game[T], world: World[T], public_events: Iterable[Event]) -> View:
    """Make the players' view of the presented scene. Its log is made from events that come newest first."""
    scene = world.presented
    order = turns.order(game, world, scene.id)
    ordered_ids = {thing.id for thing in order}
    others = world.anywhere("pc") + [thing for thing in world.roots(scene.id) if not thing.pc]
    seen_world = world.draft()
    things = []
    for root in order + [thing for thing in others if thing.id not in ordered_ids]:
        if sight.can_see(world, root):
            gear = world.gear(root)
            things += [sight.as_seen(game, world, root), *(item for item in gear if not item.hidden)]
            for item in gear:
                if root.pc and item.hidden:
                    seen_world.remove(item)
    names = _public_names(things)
    rows = []
    for thing in things:
        owner = world.root(thing)
        if thing.owner and owner.is_creature and not owner.pc and not _is_damaged(game, thing):
            continue
        in_order = thing.id in ordered_ids
        row = _row(game, seen_world, thing, names[thing.id])
        rows.append(replace(row, in_order=in_order, acting=in_order and thing.id == scene.shown_turn))
    retold = (_retold(world, names, event) for event in public_events)
    log = [event.text() for event in islice(filter(None, retold), LOG_LINES)]
    return View(game.title, scene.name, scene.shown_round, tuple(rows), tuple(reversed(log)))
