"""What the players can see, and what they are told of a command."""

from dented.core import turns
from dented.core.events.base import Event, Subject
from dented.core.events.public import Act, Appeared, Seen
from dented.core.events.turns import CombatEnded, SceneEntered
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


def as_seen(game: Game[T], world: World[T], thing: T) -> T:
    """Give a thing without whatever hidden gear or hidden cover adds to it."""
    secrets = _hidden_gear(world, thing)
    shelter = world.get(thing.behind) if thing.behind else None
    if shelter and (shelter.hidden or world.root(shelter).hidden):
        secrets.append(shelter)
    return game.stats.without(thing, secrets) if secrets else thing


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
    come = []
    for thing_id in dict.fromkeys([*resolution.acts, *(thing.id for thing in after.changed())]):
        old = _in_sight(before, thing_id)
        new = _in_sight(after, thing_id)
        if old and new:
            events += _seen(game, before, after, thing_id, resolution.acts.get(thing_id))
        elif new:
            come.append(new)
    # Gear that came with its owner goes without saying.
    if alone := [thing for thing in come if not thing.owner or _in_sight(before, thing.owner)]:
        events.append(Appeared(tuple(Subject(thing.id, after.label(thing)) for thing in alone)))
    if before.presented.shown_round and not after.presented.shown_round:
        events.append(CombatEnded(0))
    return events


def _seen(game: Game[T], before: World[T], after: World[T], thing_id: int, act: Act | None) -> list[Event]:
    """Give the event, if there is one, for a thing that stayed in sight."""
    old = as_seen(game, before, before[thing_id])
    new = as_seen(game, after, after[thing_id])
    nothing = Seen(Subject(thing_id, before.label(old)))
    seen = replace(nothing, act=act)
    if old.state != new.state:
        seen = replace(seen, thing=replace(seen.thing, state=new.state, was=old.state))
    if new.owner and old.owner != new.owner:
        seen = replace(seen, passed_to=Subject(new.owner, after[new.owner].name))
    elif old.owner != new.owner:
        seen = replace(seen, dropped=True)
    if before.in_party(old) and after.in_party(new):
        display = game.display
        is_same_gear = _hidden_gear(before, old) == _hidden_gear(after, new)  # hiding is not announced
        if display.brief(old) != display.brief(new) and (is_same_gear or act):
            seen = replace(seen, numbers=(display.brief(old), display.brief(new)))
        old_tags = set(display.tags(old))
        new_tags = (tag.text for tag in display.tags(new) if tag not in old_tags)
        seen = replace(seen, tags=tuple(tag for tag in new_tags if tag not in display.brief(new).split()))
    return [] if seen == nothing else [seen]


def _hidden_gear(world: World[T], thing: T) -> list[T]:
    """List a party member's hidden gear. Nobody else's numbers are shown."""
    return [item for item in world.gear(thing) if item.hidden] if thing.pc else []
