"""Events as the players may know them. Their view names each thing afresh, as it is then called."""

from typing import Literal

from dented.core.events.base import Event, Subject
from dented.core.events.things import names
from dented.core.text import titled

Act = Literal["hit", "attacked", "blocks", "healed", "worked on", "wounded", "used"]


class Seen(Event, frozen=True, tag="seen"):
    """Something happened to a thing in plain sight."""

    thing: Subject  # with any new state
    act: Act | None = None
    numbers: tuple[str, str] | None = None  # before and after, for the party alone
    tags: tuple[str, ...] = ()  # new ones, for the party alone
    passed_to: Subject | None = None
    dropped: bool = False

    def text(self) -> str:
        news = []
        if self.act:
            news.append("blocks" if self.act == "blocks" else f"is {self.act}")
        if self.passed_to:
            news.append(f"passes to {self.passed_to.name}")
        if self.dropped:
            news.append("is dropped")
        if self.thing.state:
            news.append(f"is {titled(self.thing.state)}")
        opening = f"{self.thing.name} {' and '.join(news)}".strip()
        details = [" → ".join(self.numbers), *self.tags] if self.numbers else self.tags
        return f"{opening}: {', '.join(details)}." if details else f"{opening}."


class Appeared(Event, frozen=True, tag="appeared"):
    """Things came into sight. Revealing reads just like adding."""

    things: tuple[Subject, ...]

    def text(self) -> str:
        return f"{names(self.things)} {'is' if len(self.things) == 1 else 'are'} here."
