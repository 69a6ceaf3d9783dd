"""Events of things that come, go and are edited."""

from collections.abc import Iterable

from dented.core.events.base import Event, Subject, ThingEvent
from dented.core.state.compact import Compact
from dented.core.text import listed


def names(things: Iterable[Subject], most: int = 8) -> str:
    """List the names of some things."""
    return listed((thing.name for thing in things), "and", most)


class Added(Event, frozen=True, tag="added"):
    """Copies of one thing entered the scene."""

    things: tuple[Subject, ...]
    numbers: tuple[str, ...] = ()  # of each, as the game displays them
    gear: tuple[str, ...] = ()
    hidden: bool = False

    def text(self) -> str:
        facts = list(self.numbers)
        if self.hidden:
            facts.append("hidden")
        if self.gear:
            facts.append(f"with {listed(self.gear, 'and', most=4)}")
        added = f"Added {names(self.things, most=4)}"
        return f"{added}: {', '.join(facts)}." if facts else f"{added}."


class Loaded(Event, frozen=True, tag="loaded"):
    """An encounter entered the scene."""

    encounter: str
    things: tuple[Subject, ...]
    note: str = ""
    hidden: bool = True  # some of it, at least

    def text(self) -> str:
        ending = ": hidden until 'reveal'." if self.hidden else "."
        loaded = f"Loaded {self.encounter}: {names(self.things, most=4)}{ending}"
        return f"{loaded}\n{self.note}" if self.note else loaded


class Edit(Compact, frozen=True):
    """One key's values, as they would be typed. `before` is None where the key has no value to read back."""

    key: str
    after: str
    before: str | None = None

    def __str__(self) -> str:
        if self.before is None:
            return f"{self.key} {self.after}"
        if self.before == self.after:
            return f"{self.key} stays {self.after}"
        return f"{self.key} {self.before} → {self.after}"


class Edited(ThingEvent, frozen=True, tag="edited"):
    """Keys were set on a thing."""

    edits: tuple[Edit, ...]

    def text(self) -> str:
        return ", ".join(map(str, self.edits))


class Renamed(Event, frozen=True, tag="renamed"):
    """A thing took another name."""

    thing: Subject
    name: str

    def text(self) -> str:
        return f"{self.thing.name} is now {self.name}."


class Taken(Event, frozen=True, tag="taken"):
    """A thing became someone's gear."""

    by: Subject
    thing: Subject

    def text(self) -> str:
        return f"{self.by.name} takes {self.thing.name}."


class Dropped(Event, frozen=True, tag="dropped"):
    """Gear was left on the ground."""

    by: Subject
    thing: Subject

    def text(self) -> str:
        return f"{self.by.name} drops {self.thing.name}."


class Removed(Event, frozen=True, tag="removed"):
    """Things left the session, with their gear."""

    things: tuple[Subject, ...]

    def text(self) -> str:
        return f"Removed {names(self.things)}."


class VisibilitySet(Event, frozen=True, tag="visibility"):
    """Things were hidden from the players, or revealed."""

    things: tuple[Subject, ...]
    hidden: bool

    def text(self) -> str:
        return f"{'Hid' if self.hidden else 'Revealed'} {names(self.things)}."


class Noted(Event, frozen=True, tag="noted"):
    """The GM made a note, in the log or on a thing. An empty note clears the thing's notes."""

    note: str
    thing: Subject | None = None

    def text(self) -> str:
        if self.thing is None:
            return f"Note: {self.note}"
        return f"Note on {self.thing.name}: {self.note or 'cleared.'}"


class PassedOver(Event, frozen=True, tag="passed-over"):
    """One of several targets was already past harm."""

    thing: Subject
    state: str

    def text(self) -> str:
        return f"{self.thing.name} is already {self.state}."


class HouseRulesChanged(Event, frozen=True, tag="house"):
    """A session took up a pack's rules, or with no pack went back to the built-in ones."""

    pack: str = ""
    rules: tuple[str, ...] = ()  # as in sizes.door

    def text(self) -> str:
        if not self.pack:
            return "No more house rules."
        return f"House rules from {self.pack}, from now on: {listed(self.rules, 'and', 6)}."
