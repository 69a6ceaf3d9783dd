"""The entries of the log.

Steps form a tree: each names the step that it followed, and none is ever altered or removed. The session's
*head* is the step that it stands just after. An *action* is what one line of input added: one step, or
several for an `amend`. Undo, redo and `rewind` only move the head.
"""

from collections.abc import Iterator
from typing import Literal, Protocol

from msgspec import Struct

from dented.core.catalogue import Entry
from dented.core.dice.rolls import Roll
from dented.core.events.base import Event, Subject
from dented.core.history.changes import Change
from dented.core.state.compact import Compact
from dented.core.state.records import Count, Positive

# Why a step is not on the way from the start to the head. It is empty for those that are.
Mark = Literal["", "undone", "replaced"]


class Target(Compact, frozen=True):
    """A selected or marked row, with its save if it has one."""

    id: Positive
    save: str = ""


class Lookup(Compact, frozen=True):
    """What a word meant in the packs when a command ran."""

    sections: tuple[str, ...]
    word: str
    within: str
    entry: Entry | None


class Reaction(Compact, frozen=True):
    """A thing that stepped in after a command had run, such as a shield."""

    thing: Positive
    forced: bool = False  # whether that took `anyway`


class CommandRecord(Compact, frozen=True):
    """A command, with all that it took from outside itself, so that it can be run again with the same."""

    line: str
    verb: str = ""
    targets: tuple[Positive, ...] = ()
    named: tuple[tuple[Positive, ...], ...] | None = ()  # the ids behind each name; None from format 1
    rolls: tuple[Roll, ...] = ()
    selection: tuple[Target, ...] = ()
    made: tuple[Positive, ...] = ()  # the ids of the things that it added
    lookups: tuple[Lookup, ...] = ()
    reaction: Reaction | None = None
    spare_rolls: tuple[Roll, ...] = ()  # from an earlier run, which a correction left unused


class Effects(Compact, frozen=True):
    """The part of a step that only going back needs."""

    changes: tuple[Change, ...] = ()
    commands: tuple[CommandRecord, ...] = ()  # one; none for a `rewind`; several for format 1's `amend`
    actor: Subject | None = None  # whoever had the turn


class NewStep(Struct, frozen=True):
    """A step that is about to be stored."""

    scene: str
    round: int
    events: tuple[Event, ...]
    effects: Effects = Effects()
    public: tuple[Event, ...] = ()  # what the players are told
    about: tuple[int, ...] = ()  # the things in whose history it belongs


class LogEntry(Struct, frozen=True):
    """A stored step, as the log shows it."""

    id: int
    action: int  # the number that `dented log` shows, and `rewind` takes
    scene: str
    round: Count
    mark: Mark
    text: str  # the events as they were worded, for searching and printing
    events: tuple[Event, ...]

    def __hash__(self) -> int:
        """Leave out the events, of which a step on a crowd has thousands. Each frame looks entries up."""
        return hash((self.id, self.mark))


class Step(Struct, frozen=True):
    """A stored step, as going back reads it."""

    id: int
    parent: int  # 0 for the start of the session
    is_inferred: bool  # its parent was worked out from a session of format 1
    effects: Effects


class History(Protocol):
    """What commands can read of the log."""

    head: int  # 0 at the start of the session

    def step(self, step_id: int) -> Step:
        """Read one step."""

    def entry(self, step_id: int) -> LogEntry:
        """Read one step's log entry."""

    def action(self, number: int) -> list[LogEntry]:
        """Read the entries of one action."""

    def length(self) -> int:
        """Count the actions."""

    def redoable(self) -> int:
        """Give the number of the action that `redo` would bring back, or 0."""

    def last_undone(self) -> int:
        """Give the number of the latest action that is undone, or 0."""


def standing_steps(history: History) -> Iterator[Step]:
    """Yield the steps that lead to the head, latest first."""
    step_id = history.head
    while step_id:
        step = history.step(step_id)
        yield step
        step_id = step.parent


def standing_commands(history: History) -> Iterator[tuple[CommandRecord, Step]]:
    """Yield the commands that lead to the head, latest first, as `amend` counts them."""
    for step in standing_steps(history):
        for command in reversed(step.effects.commands):
            yield command, step
