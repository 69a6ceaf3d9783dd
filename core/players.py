"""What the players may know. Their screen is built from a `View` alone, so no secret can reach it."""

from typing import TYPE_CHECKING

from msgspec import Struct

from dented.core import turns
from dented.core.model import T
from dented.core.rules.game import Game, Gauge, Tone
from dented.core.text import titled
from dented.core.world import World

if TYPE_CHECKING:
    from dented.core.play import Play


class Row(Struct, frozen=True):
    name: str
    state: str
    tone: Tone
    gear: bool = False
    acting: bool = False
    in_order: bool = False
    gauge: Gauge | None = None  # the party's alone, like `facts`
    facts: str = ""


class View(Struct, frozen=True):
    game: str
    scene: str
    round: int
    rows: tuple[Row, ...]
    log: tuple[str, ...]


def can_see(world: World[T], thing: T) -> bool:
    root = world.root(thing)
    return not (thing.hidden or root.hidden) and (root.pc or root.scene == world.table.presented)


def view(game: Game[T], world: World[T], log: list[str]) -> View:
    scene = world.scene_of(world.table.presented)
    order = [thing for thing in turns.order(game, world, scene.id) if can_see(world, thing)]
    in_order = {thing.id for thing in order}
    turn, round_ = (
        (scene.turn, scene.round) if scene.turn in in_order else (scene.shown_turn, scene.shown_round)
    )
    rest = world.find("pc", True) + [thing for thing in world.roots(scene.id) if not thing.pc]
    rows = []
    for root in order + [thing for thing in rest if thing.id not in in_order]:
        for thing in (root, *world.gear(root)):
            if not can_see(world, thing):
                continue
            state, seated = game.state(thing), thing.id in in_order
            row = (
                thing.name,
                titled(state),
                game.tones[state],
                thing is not root,
                seated and thing.id == turn,
                seated,
            )
            if root.pc:
                facts = ", ".join(filter(None, [game.stat_line(world, thing), *game.tags(thing)]))
                rows.append(Row(*row, game.gauge(thing), facts))
            else:
                rows.append(Row(*row))
    return View(game.title, scene.name, round_, tuple(rows), tuple(log))


def tell(play: "Play[T]") -> list[str]:
    """An action in the players' words. It reads what changed in their sight, never the GM's log text."""
    after, before = play.world, play.world.under
    assert before
    if after.table.presented != before.table.presented:
        return [f"Scene: {after.scene.name}."]
    ids = [*play.told, *(thing.id for pair in after.changed() for thing in pair if thing)]
    lines = [line for thing_id in dict.fromkeys(ids) if (line := _about(play, before, thing_id))]
    was, now = before.scene_of(after.table.presented), after.scene_of(after.table.presented)
    if (was.shown_turn, was.shown_round) != (now.shown_turn, now.shown_round):
        actor = after.get(now.shown_turn)
        lines.append(f"Round {now.shown_round}: {actor.name}'s turn." if actor else "The combat ends.")
    return lines


def _about(play: "Play[T]", before: World[T], thing_id: int) -> str:
    game, after = play.game, play.world
    old, new = (t if (t := world.get(thing_id)) and can_see(world, t) else None for world in (before, after))
    if old is None or new is None:
        if new and (not new.owner or before.get(new.owner)):
            return f"{after.label(new)} is here."
        return f"{before.label(old)} is gone." if old and (not old.owner or after.get(old.owner)) else ""
    news = [play.told[thing_id]] if thing_id in play.told else []
    if before.label(old) != after.label(new):
        news.append(f"is now {after.label(new)}")
    if game.state(old) != game.state(new):
        news.append(f"is {titled(game.state(new))}")
    numbers = []
    if before.in_party(old) and after.in_party(new):
        if game.brief(old) != game.brief(new):
            numbers.append(f"{game.brief(old)} → {game.brief(new)}")
        numbers += [tag for tag in game.tags(new) if tag not in game.tags(old)]
    if not news and not numbers:
        return ""
    return " ".join([before.label(old), " and ".join(news)]).strip() + (
        f": {', '.join(numbers)}." if numbers else "."
    )
