"""The entries of the log."""

from typing import Literal

from dented.core.dice.roller import Roll
from dented.core.state.changes import Change
from dented.core.state.records import Count, Positive, Record

Status = Literal["done", "undone", "dropped"]  # dropped: undone, and past redoing


class Target(Record, frozen=True):
    """A selected or marked row, with its save if it has one."""

    id: Positive
    save: str = ""


class CommandRecord(Record, frozen=True):
    """A command as it was given. Only `reroll`, `amend` and a late `block` read it again."""

    line: str
    selection: tuple[Target, ...] = ()
    targets: tuple[Positive, ...] = ()
    rolls: tuple[Roll, ...] = ()
    made: tuple[Positive, ...] = ()  # the ids of what it added
    reaction: Count = 0  # a thing that stepped in afterwards, such as a shield
    forced: bool = False  # whether that took `anyway`


class LogEntry(Record, frozen=True):
    """What the log shows of an action."""

    id: Positive
    time: int  # seconds since 1970
    scene: str
    round: Count
    text: str
    status: Status = "done"
    replaced: Count = 0  # by how many later actions that still stand

    @property
    def mark(self) -> str:
        return "undone" if self.status != "done" else "replaced" if self.replaced else ""


class Action(LogEntry, frozen=True):
    public: str = ""  # the same, as players are told it
    replaces: Count = 0  # the first earlier action that this one redid
    about: tuple[Positive, ...] = ()
    asked: tuple[CommandRecord, ...] = ()
    changes: tuple[Change, ...] = ()
