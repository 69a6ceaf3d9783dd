"""All that the rest of Dented asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Generic, Literal

from msgspec import Struct

from dented.core.catalogue import ScopedCatalogue
from dented.core.dice.roller import Throw
from dented.core.option_types import FLAG, Keys, Option
from dented.core.state.records import Condition, InitiativeSlot, T
from dented.core.state.world import World

if TYPE_CHECKING:
    from dented.core.commands.context import CommandContext
    from dented.core.commands.verb import Verb

Tone = Literal["good", "warn", "bad", "gone"]
Details = list[tuple[str, str]]  # a label, or none, and its text

COMMON_KEYS = {
    "pc": Option(FLAG, "One of the party: travels between scenes, and rolls its own dice"),
    "hidden": Option(FLAG, "Kept from the players' view"),
    "impervious": Option(FLAG, "Refuses hits until 'anyway'"),
}


class Gauge(Struct, frozen=True):
    """How a thing stands, for a row or a bar."""

    unit: str = ""  # HP, DEF
    now: int = 0
    most: int = 0  # 0 where there is no bar
    text: str = ""  # 12/20, d8
    mark: int = 0  # where it breaks
    pips: tuple[int, int] = (0, 0)
    pip_unit: str = ""


class Game(ABC, Generic[T]):
    id: str
    title: str
    summary: str
    thing_type: type[T]
    kinds: tuple[str, ...]
    keys: Mapping[str, Option]  # for `add`, `set` and a pack's items
    material_keys: Mapping[str, Option]
    tables: Mapping[str, Option]  # the type of a row in each of a pack's [tables]
    tones: Mapping[str, Tone]  # every state, best first
    conditions: Mapping[str, bool]  # the known ones, and whether each has a value
    saves: Mapping[str, str] = {}  # what may follow a target's colon, in the order that `s` cycles
    words_first: bool = False  # whether rows lead with the state
    first_bonus: int = 0  # to initiative, for the side that starts; 0 if the game has no such rule
    initiative: Throw
    examples: Mapping[str, str]  # for each kind, the keys that a bare one is usually given
    demo: Sequence[str]  # the commands that set up `dented demo`
    verbs: "Sequence[Verb]"

    # Making things

    @abstractmethod
    def configure(self, thing: T, keys: Keys, shelf: ScopedCatalogue, *, new: bool) -> T:
        """Apply the game's own keys. For a `new` thing, numbers are limits as well as current values."""

    def finish(self, thing: T, shelf: ScopedCatalogue) -> T:
        """Complete a new thing, or refuse it if it lacks a number."""
        return thing

    def check_material(self, keys: Keys) -> None:
        """Refuse a pack's material that cannot give a thing its numbers."""
        return

    @abstractmethod
    def template(self, thing: T) -> Keys:
        """The keys that would add this thing again, undamaged."""

    @abstractmethod
    def fields(self, thing: T) -> Keys:
        """The keys that are worth editing, with their present values."""

    def is_sound(self, thing: T) -> bool:
        """Whether the numbers of a thing from outside, such as an edited export, can be played."""
        return True

    def settle(self, world: World[T], thing: T) -> T:
        """Bring up to date whatever follows from a thing's gear or state, after any command."""
        return thing

    def handed(self, thing: T) -> T:
        """A thing as it is once it has changed hands."""
        return thing

    # Reading things

    @abstractmethod
    def state(self, thing: T) -> str: ...

    def is_out(self, thing: T) -> bool:
        """Whether it is past taking turns and damage."""
        return self.tones[self.state(thing)] == "gone"

    def remedy(self, thing: T) -> str:
        """What brings back a thing that is out."""
        return "'set' brings it back."

    @abstractmethod
    def gauge(self, thing: T) -> Gauge: ...

    @abstractmethod
    def brief(self, thing: T) -> str:
        """The numbers that damage changes, as briefly as possible."""

    def listing(self, thing: T) -> str:
        """Its main numbers, for a row of the catalogue."""
        return self.brief(thing)

    def stat_line(self, world: World[T], thing: T) -> str:
        """The numbers that damage leaves alone."""
        return ""

    def details(self, world: World[T], thing: T) -> Details:
        return []

    def facts(self, world: World[T], thing: T) -> Keys:
        """Its numbers for `show --json`."""
        return self.fields(thing)

    def tags(self, thing: T) -> list[str]:
        """Passing facts for its row."""
        return self.due(thing)

    # Conditions and turns

    def afflict(self, play: "CommandContext[T]", thing: T, condition: Condition) -> T:
        return thing.having(condition)

    def relieve(self, thing: T, name: str) -> T:
        return thing.without(name)

    def side(self, thing: T, seat: InitiativeSlot) -> int:
        """The lower side wins a tie in initiative."""
        return 0

    def due(self, thing: T) -> list[str]:
        """What to bear in mind on its turn."""
        return [str(condition) for condition in thing.conditions]

    def begin_turn(self, play: "CommandContext[T]", thing: T) -> None:
        return

    def end_turn(self, play: "CommandContext[T]", thing: T) -> None:
        return

    def end_combat(self, play: "CommandContext[T]") -> None:
        return
