"""What the players may know. Their screen is built from a `View` alone, so no secret can reach it."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from dented.core import turns
from dented.core.rules.interface import Game, Gauge, Tone
from dented.core.state.records import T
from dented.core.state.world import World
from dented.core.text import listed, titled

if TYPE_CHECKING:
    from dented.core.commands.context import CommandContext


class Row(Struct, frozen=True):
    name: str
    state: str
    tone: Tone
    gear: bool = False
    acting: bool = False
    in_order: bool = False
    gauge: Gauge | None = None  # the party's alone, like `facts` and `tags`
    facts: str = ""
    tags: str = ""


class View(Struct, frozen=True):
    game: str
    scene: str
    round: int
    rows: tuple[Row, ...]
    log: tuple[str, ...]


def can_see(world: World[T], thing: T) -> bool:
    root = world.root(thing)
    return not (thing.hidden or root.hidden) and (root.pc or root.scene == world.table.presented)


def follow_turn(world: World[T]) -> None:
    """After any command, the players' marker moves to whoever is acting, unless that is a secret."""
    for scene in map(world.scene_of, {world.table.scene, world.table.presented}):
        actor = world.get(scene.turn)
        shown = scene.but(shown_turn=scene.turn, shown_round=scene.round)
        if actor and not actor.hidden and turns.takes_part(actor, scene.id) and shown != scene:
            world.put_scene(shown)


def _row(game: Game[T], world: World[T], thing: T) -> Row:
    state = game.state(thing)
    row = Row(thing.name, titled(state), game.tones[state], gear=bool(thing.owner))
    if not world.in_party(thing):
        return row
    facts = game.stat_line(world, thing)
    tags = [tag for tag in game.tags(thing) if tag not in facts.split(", ")]
    return replace(row, gauge=game.gauge(thing), facts=facts, tags=", ".join(tags))


def view(game: Game[T], world: World[T], log: list[str]) -> View:
    scene = world.scene_of(world.table.presented)
    order = turns.order(game, world, scene.id)
    seated = {thing.id for thing in order}
    rest = world.find("pc", True) + [thing for thing in world.roots(scene.id) if not thing.pc]
    rows = []
    for root in order + [thing for thing in rest if thing.id not in seated]:
        for thing in (root, *world.gear(root)):
            if can_see(world, thing):
                row = _row(game, world, thing)
                in_order = thing.id in seated
                rows.append(replace(row, in_order=in_order, acting=in_order and thing.id == scene.shown_turn))
    return View(game.title, scene.name, scene.shown_round, tuple(rows), tuple(log))


def _sighted(world: World[T], thing_id: int) -> T | None:
    thing = world.get(thing_id)
    return thing if thing and can_see(world, thing) else None


def tell(play: "CommandContext[T]") -> list[str]:
    """An action in the players' words. It reads what changed in their sight, never the GM's log text."""
    after, before = play.world, play.world.under
    assert before
    if after.table.presented != before.table.presented:
        return [f"Scene: {after.scene.name}."]
    ids = [*play.told, *(thing.id for pair in after.changed() for thing in pair if thing)]
    pairs = [(_sighted(before, n), _sighted(after, n)) for n in dict.fromkeys(ids)]
    lines = [line for old, new in pairs if old and new and (line := _about(play, before, old, new))]
    lines += _passing([old for old, new in pairs if old and not new], before, after, "gone")
    lines += _passing([new for old, new in pairs if new and not old], after, before, "here")
    was, now = before.scene_of(after.table.presented), after.scene_of(after.table.presented)
    if (was.shown_turn, was.shown_round) != (now.shown_turn, now.shown_round):
        actor = after.get(now.shown_turn)
        lines.append(f"Round {now.shown_round}: {actor.name}'s turn." if actor else "The combat ends.")
    return lines


def _passing(things: list[T], seen: World[T], unseen: World[T], word: str) -> list[str]:
    """Hiding reads just like removing, and revealing like adding. Gear passes with its owner."""
    names = [seen.label(thing) for thing in things if not thing.owner or _sighted(unseen, thing.owner)]
    return [f"{listed(names, 'and')} {'is' if len(names) == 1 else 'are'} {word}."] if names else []


def _about(play: "CommandContext[T]", before: World[T], old: T, new: T) -> str:
    game, after = play.game, play.world
    news = [play.told[new.id]] if new.id in play.told else []
    if old.owner != new.owner:
        news.append(f"passes to {after[new.owner].name}" if new.owner else "is dropped")
    if old.name != new.name:
        news.append(f"is now {new.name}")
    if game.state(old) != game.state(new):
        news.append(f"is {titled(game.state(new))}")
    numbers = []
    if before.in_party(old) and after.in_party(new):
        if game.brief(old) != game.brief(new):
            numbers.append(f"{game.brief(old)} → {game.brief(new)}")
        numbers += [tag for tag in game.tags(new) if tag not in game.tags(old)]
    if not news and not numbers:
        return ""
    sentence = f"{before.label(old)} {' and '.join(news)}".strip()
    return f"{sentence}: {', '.join(numbers)}." if numbers else f"{sentence}."
