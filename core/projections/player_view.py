"""What the players may know. Their screen is built from a `View` alone, so no secret can reach it."""

from collections.abc import Iterable

from msgspec import Struct

from dented.core import turns
from dented.core.events.base import Event, as_text
from dented.core.rules.interface import Game, Gauge, Tone
from dented.core.sight import can_see
from dented.core.state.records import T, replace
from dented.core.state.world import World
from dented.core.text import titled


class Row(Struct, frozen=True):
    """A thing that the players can see."""

    name: str
    state: str
    tone: Tone
    gear: bool = False
    acting: bool = False
    in_order: bool = False
    gauge: Gauge | None = None  # only the party has this, `facts` and `tags`
    facts: str = ""
    tags: str = ""


class View(Struct, frozen=True):
    """All that the players' screen shows."""

    game: str
    scene: str
    round: int
    rows: tuple[Row, ...]
    log: tuple[str, ...]


def _row(game: Game[T], world: World[T], thing: T) -> Row:
    row = Row(thing.name, titled(thing.state), game.tones[thing.state], gear=bool(thing.owner))
    if not world.in_party(thing):
        return row
    facts = game.display.statistics(world, thing)
    tags = [tag for tag in game.display.tags(thing) if tag not in facts]
    return replace(row, gauge=game.display.gauge(thing), facts=", ".join(facts), tags=", ".join(tags))


def view(game: Game[T], world: World[T], public_events: Iterable[Event]) -> View:
    """Make the players' view of the presented scene, with the latest public events as its log."""
    scene = world.presented
    order = turns.order(game, world, scene.id)
    ordered_ids = {thing.id for thing in order}
    others = world.anywhere("pc") + [thing for thing in world.roots(scene.id) if not thing.pc]
    rows = []
    for root in order + [thing for thing in others if thing.id not in ordered_ids]:
        for thing in (root, *world.gear(root)):
            if can_see(world, thing):
                in_order = thing.id in ordered_ids
                acting = in_order and thing.id == scene.shown_turn
                rows.append(replace(_row(game, world, thing), in_order=in_order, acting=acting))
    log = as_text(public_events).splitlines()
    return View(game.title, scene.name, scene.shown_round, tuple(rows), tuple(log))
