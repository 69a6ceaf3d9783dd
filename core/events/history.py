"""Events of going back over the log."""

from typing import ClassVar

from dented.core.events.base import Event


class Amended(Event, frozen=True, tag="amended"):
    """An earlier command was corrected. The events of the commands that ran again follow."""

    before: str
    after: str

    def text(self) -> str:
        return f"Amended '{self.before}' to '{self.after}'."


class Rerolled(Event, frozen=True, tag="rerolled"):
    """The last command ran again with other dice."""

    opens_next: ClassVar[bool] = True

    def text(self) -> str:
        return "Rerolled."


class Rewound(Event, frozen=True, tag="rewound"):
    """The session went back, or forward, to how it stood just after an action."""

    action: int
    summary: str  # how that action's entry begins
    inferred: bool = False  # format 1 did not record which other undone actions stood before it

    def text(self) -> str:
        text = f"Rewound to just after action {self.action}: {self.summary}"
        if self.inferred:
            text += (
                "\nAn earlier Dented did not record which undone actions led to it; all that fit are back."
            )
        return text


class Undone(Event, frozen=True, tag="undone"):
    """An action was undone. Its own events follow."""

    opens_next: ClassVar[bool] = True
    action: int

    def text(self) -> str:
        return "Undid:"


class Redone(Event, frozen=True, tag="redone"):
    """An action was redone. Its own events follow."""

    opens_next: ClassVar[bool] = True
    action: int

    def text(self) -> str:
        return "Redid:"


class Recorded(Event, frozen=True, tag="recorded"):
    """An entry from a session of format 1, which kept only the words."""

    words: str

    def text(self) -> str:
        return self.words
