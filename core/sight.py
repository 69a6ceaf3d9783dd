"""What the players can see, and what they are told of a command."""

from dented.core import turns
from dented.core.events.base import Event, Subject
from dented.core.events.public import Act, Seen, SightChanged
from dented.core.events.turns import CombatEnded, SceneEntered, TurnBegan
from dented.core.rules.interface import Game
from dented.core.rules.resolution import Resolution
from dented.core.state.records import T, replace
from dented.core.state.world import World


def can_see(world: World[T], thing: T) -> bool:
    """Tell whether the players see a thing: it is not hidden, and is in the party or the presented scene."""
    root = world.root(thing)
    if thing.hidden or root.hidden:
        return False
    return root.pc or root.scene == world.session_state.presented


def follow_turn(world: World[T]) -> None:
    """Move the players' marker to whoever is acting, unless that is a secret."""
    for scene in (world.scene, world.presented):
        actor = world.get(scene.turn)
        shown = replace(scene, shown_turn=scene.turn, shown_round=scene.round)
        if actor and not actor.hidden and turns.takes_part(actor, scene.id) and shown != scene:
            world.put_scene(shown)


def _in_sight(world: World[T], thing_id: int) -> T | None:
    thing = world.get(thing_id)
    return thing if thing and can_see(world, thing) else None


def public_events(game: Game[T], resolution: Resolution[T]) -> list[Event]:
    """Give the players' events for a command. They come from what is in sight, so they hold no secret."""
    after = resolution.world
    before = after.under
    assert before
    if after.presented.id != before.presented.id:
        return [SceneEntered(after.presented.name)]

    events: list[Event] = []
    gone = []
    come = []
    for thing_id in dict.fromkeys([*resolution.acts, *(thing.id for thing in after.changed())]):
        old = _in_sight(before, thing_id)
        new = _in_sight(after, thing_id)
        if old and new:
            events += _seen(game, before, after, thing_id, resolution.acts.get(thing_id))
        elif old:
            gone.append(old)
        elif new:
            come.append(new)
    if subjects := _apart_from_owners(gone, before, after):
        events.append(SightChanged(subjects, "gone"))
    if subjects := _apart_from_owners(come, after, before):
        events.append(SightChanged(subjects, "here"))

    was = before.presented
    now = after.presented
    if (was.shown_turn, was.shown_round) != (now.shown_turn, now.shown_round):
        actor = after.get(now.shown_turn)
        events.append(TurnBegan(Subject(actor.id, actor.name), now.shown_round) if actor else CombatEnded(0))
    return events


def _apart_from_owners(things: list[T], seen_in: World[T], unseen_in: World[T]) -> tuple[Subject, ...]:
    """Refer to the things that came or went, leaving out gear that did so with its owner."""
    alone = (thing for thing in things if not thing.owner or _in_sight(unseen_in, thing.owner))
    return tuple(Subject(thing.id, seen_in.label(thing)) for thing in alone)


def _seen(game: Game[T], before: World[T], after: World[T], thing_id: int, act: Act | None) -> list[Event]:
    """Give the event, if there is one, for a thing that stayed in sight."""
    old = before[thing_id]
    new = after[thing_id]
    nothing = Seen(Subject(thing_id, before.label(old)))
    seen = replace(nothing, act=act)
    if old.state != new.state:
        seen = replace(seen, thing=replace(seen.thing, state=new.state, was=old.state))
    if old.name != new.name:
        seen = replace(seen, renamed=new.name)
    if new.owner and old.owner != new.owner:
        seen = replace(seen, passed_to=Subject(new.owner, after[new.owner].name))
    elif old.owner != new.owner:
        seen = replace(seen, dropped=True)
    if before.in_party(old) and after.in_party(new):
        display = game.display
        if display.brief(old) != display.brief(new):
            seen = replace(seen, numbers=(display.brief(old), display.brief(new)))
        old_tags = set(display.tags(old))
        seen = replace(seen, tags=tuple(tag for tag in display.tags(new) if tag not in old_tags))
    return [] if seen == nothing else [seen]
