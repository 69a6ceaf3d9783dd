"""What a rule works with while it runs: a draft of the world, dice, and the events so far."""

from typing import Generic

from dented.core.dice.roller import Roller
from dented.core.errors import Forbidden
from dented.core.events.base import Event, Subject
from dented.core.events.public import Act
from dented.core.state.records import T
from dented.core.state.world import World


class Resolution(Generic[T]):
    """One command's effects in the making. Nothing here is saved or shown until the session takes it."""

    def __init__(self, world: World[T], dice: Roller) -> None:
        self.world = world.draft()
        self.dice = dice
        self.anyway = False  # the GM overrules whatever the rules forbid
        self.events: list[Event] = []
        self.acts: dict[int, Act] = {}  # what the players see done to each thing, whatever comes of it

    def subject(self, thing: T) -> Subject:
        """Refer to a thing in an event."""
        return Subject(thing.id, self.world.label(thing))

    def update(self, thing: T) -> Subject:
        """Store a changed thing, and refer to it with any new state, for the event that explains why."""
        was = self.world[thing.id].state
        self.world.put(thing)
        if thing.state == was:
            return self.subject(thing)
        return Subject(thing.id, self.world.label(thing), thing.state, was)

    def emit(self, event: Event) -> None:
        """Add an event to the command's result."""
        self.events.append(event)

    def show_players(self, thing: T, act: Act) -> None:
        """Let the players see something done to a thing, if the thing is in their sight."""
        self.acts[thing.id] = act

    def forbid(self, reason: str, *, word: str = "", suggestion: str = "") -> None:
        """Refuse because a rule says no, unless the command has `anyway`."""
        if not self.anyway:
            raise Forbidden(reason, word=word, suggestion=suggestion).advising(
                "Add 'anyway' to overrule that."
            )
