"""The base of all events, and the sentences that are made from them."""

from collections.abc import Iterable
from types import ModuleType
from typing import ClassVar

from msgspec import Struct

from dented.core.state.compact import Compact


class StateWord(Struct, frozen=True):
    """A state within a sentence, which a screen can show in that state's colour."""

    state: str

    def __str__(self) -> str:
        return self.state.upper()


Sentence = tuple[str | StateWord, ...]


class Subject(Compact, frozen=True):
    """A thing as an event knew it."""

    id: int
    name: str  # with its owner's, as in Ilse's Shield
    state: str = ""  # the state that the event put it in, if that is new
    was: str = ""  # the state that it then left


class Event(Compact, frozen=True):
    """Something that a command did or found. Each subclass has a `tag`, which names it in files and JSON."""

    opens_next: ClassVar[bool] = False  # its sentence goes on the same line as the next event's
    joins_last: ClassVar[bool] = False  # its sentence goes on the same line as the last event's

    def text(self) -> str:
        """Word the event."""
        raise NotImplementedError

    def sentence(self) -> Sentence:
        """Word the event, with any new state marked."""
        return (self.text(),)

    def concerns(self, thing_id: int) -> bool:
        """Tell whether one of its fields is this thing, or lists it."""
        for name in self.__struct_fields__:
            value = getattr(self, name)
            members = value if isinstance(value, tuple) else (value,)
            if any(isinstance(member, Subject) and member.id == thing_id for member in members):
                return True
        return False


class ThingEvent(Event, frozen=True):
    """Something that happened to one thing. Its `text` follows the thing's name, and has no full stop."""

    subject: Subject

    def working(self) -> str:
        """Give the sum behind it, for a table of outcomes."""
        return ""

    def damage_taken(self) -> int | None:
        """Give the damage that got past the thing's defenses, if this is a hit."""
        return None

    def sentence_without_name(self) -> Sentence:
        """Word the event for the thing's own history."""
        if self.subject.state:
            return (f"{self.text()}. ", StateWord(self.subject.state))
        return (f"{self.text()}.",)

    def sentence(self) -> Sentence:
        return (f"{self.subject.name}: ", *self.sentence_without_name())


def sentences(events: Iterable[Event]) -> list[Sentence]:
    """Word some events, a line for each."""
    lines: list[Sentence] = []
    opening: Sentence = ()
    for event in events:
        if event.opens_next:
            opening += (*event.sentence(), " ")
        elif event.joins_last and lines:
            lines[-1] += (" ", *event.sentence())
        else:
            lines.append(opening + event.sentence())
            opening = ()
    return lines


def plain(sentence: Sentence) -> str:
    """Join a sentence into plain text."""
    return "".join(map(str, sentence))


def as_text(events: Iterable[Event]) -> str:
    """Word some events as plain text."""
    return "\n".join(map(plain, sentences(events)))


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """List the kinds of event that some modules define, so that stored ones can be read."""
    classes = (value for module in modules for value in vars(module).values() if isinstance(value, type))
    return tuple(
        dict.fromkeys(cls for cls in classes if issubclass(cls, Event) and cls.__struct_config__.tag)
    )
