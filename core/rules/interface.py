"""All that the rest of Dented asks of a game.

A game gives `Stats`, `Display` and `TurnHooks` as modules with these functions. It can instead subclass
them, and then inherits the defaults that are written here.
"""

from collections.abc import Mapping, Sequence
from typing import Generic, Literal, NamedTuple, Protocol

from msgspec import Struct, field

from dented.core.catalogue import ScopedCatalogue
from dented.core.dice.rolls import Throw
from dented.core.events.base import Event
from dented.core.option_types import FLAG, Keys, Option
from dented.core.rules.resolution import Resolution
from dented.core.rules.tags import Tag, condition_tag
from dented.core.state.records import InitiativeSlot, T
from dented.core.state.world import World

Tone = Literal["good", "warn", "bad", "gone"]  # "gone" is past taking turns and damage

COMMON_KEYS = {
    "pc": Option(FLAG, "One of the party: travels between scenes, and rolls its own dice"),
    "hidden": Option(FLAG, "Kept from the players' view"),
    "impervious": Option(FLAG, "Refuses hits until 'anyway'"),
}


class Gauge(Struct, frozen=True):
    """How a thing stands, as a bar, as pips, or both."""

    unit: str = ""  # HP, DEF
    now: int = 0
    most: int = 0  # 0 where there is no bar
    text: str = ""  # 12/20, d8
    mark: int = 0  # where it breaks
    pips: tuple[int, int] = (0, 0)  # filled, and in all
    pip_unit: str = ""


class Detail(NamedTuple):
    """A row of the detail panel. One with no text is left out."""

    label: str
    text: str


class Action(Struct, frozen=True):
    """Something that a thing can do on its turn."""

    name: str
    summary: str = ""  # its numbers
    verb: str = ""  # that rolls it; empty if it is for the GM to apply
    word: str = ""  # what follows the thing's name and a dot in that verb's line


class Reading(Struct, frozen=True):
    """Words that could be added to a typed hit, and might change what its target takes."""

    words: str
    name: str
    beside: str = ""  # the words of the reading that it must differ from, if not the hit as it was typed
    group: str = ""  # of readings in one group that come to the same, only the first is listed
    is_change: bool = False  # it is shown as a difference, such as +5


class Stats(Protocol[T]):
    """How a game turns keys into a thing's numbers, and back."""

    def configure(self, thing: T, keys: Keys, catalogue: ScopedCatalogue, *, new: bool) -> T:
        """Apply the game's own keys, for `add`, `set` and packs. A refusal names the `keys` at fault.

        A `new` thing is configured once for its entry and once for what was typed, and its numbers
        are maximums as well as current values.
        """

    def finish(self, thing: T, catalogue: ScopedCatalogue) -> T:
        """Complete a new thing once all its keys are applied, or refuse it if it lacks a number."""
        return thing

    def check_material(self, keys: Keys) -> None:
        """Refuse a pack's material that cannot give a thing its numbers."""
        return

    def template(self, thing: T) -> Keys:
        """Give the keys that would add this thing again, undamaged, for `save`."""

    def editable(self, thing: T) -> Keys:
        """Give the keys that the editor lists and `set` reports, with their present values."""

    def is_playable(self, thing: T) -> bool:
        """Tell whether a thing from outside, such as an edited export, has numbers that the rules can use."""
        return True

    def settle(self, world: World[T], thing: T) -> T:
        """Update whatever follows from a thing's gear or state. It runs on all that a command touched."""
        return thing

    def handed_over(self, thing: T) -> T:
        """Give a thing as it is after `give` or `drop`."""
        return thing

    def without(self, thing: T, secrets: Sequence[T]) -> T:
        """Give a thing's stored numbers as they would be without some hidden gear, or hidden cover."""
        return thing


class Display(Protocol[T]):
    """How a game's things read on screen and in JSON."""

    def gauge(self, thing: T) -> Gauge:
        """Give the bar and pips for its row."""

    def brief(self, thing: T) -> str:
        """Write the numbers that damage changes, briefly, for previews and the players' log."""

    def listing(self, thing: T) -> str:
        """Write its main numbers, for a row of the catalogue."""
        return self.brief(thing)

    def statistics(self, world: World[T], thing: T) -> list[str]:
        """List the numbers that damage leaves alone, such as `AC 18`."""
        return []

    def defense(self, world: World[T], thing: T) -> tuple[str, int]:
        """Give the number that its row shows before its gauge, and how far modifiers have moved that."""
        return "", 0

    def folded(self, item: T) -> Tag | None:
        """Say what is news about a piece of gear, for its owner's row."""
        return None

    def actions(self, world: World[T], thing: T) -> list[Action]:
        """List what it can do on its turn, with those that Dented rolls first."""
        return []

    def details(self, world: World[T], thing: T) -> list[Detail]:
        """List the game's own rows of the detail panel."""
        return []

    def texts(self, world: World[T], thing: T) -> list[Detail]:
        """List long texts, each under a heading, which only the whole page of detail shows."""
        return []

    def scene_summary(self, world: World[T]) -> str:
        """Say in a few words how the scene stands, for the header."""
        return ""

    def appraisal(self, world: World[T], thing: T) -> str:
        """Say what adding a thing would mean for the scene, for the catalogue."""
        return ""

    def scene_as_json(self, world: World[T]) -> Keys:
        """Give the game's own keys of the scene in `show --json`."""
        return {}

    def reminders(self, thing: T) -> list[str]:
        """List what to bear in mind on its turn."""
        return [str(condition) for condition in thing.conditions]

    def tags(self, thing: T) -> list[Tag]:
        """List the temporary facts that its row shows, such as conditions."""
        return list(map(condition_tag, thing.conditions))

    def remedy(self, thing: T) -> str:
        """Say what brings back a thing whose tone is "gone", for the refusal of a hit on it."""
        return "'set' brings it back."

    def as_json(self, world: World[T], thing: T) -> Keys:
        """Give the game's own keys of a thing in `show --json`."""
        return {}


class TurnHooks(Protocol[T]):
    """What a game does as conditions come and go, and turns pass."""

    def check_condition(self, resolution: Resolution[T], thing: T, name: str) -> None:
        """Refuse or forbid a condition that `cond` cannot give this thing."""
        return

    def apply_conditions(self, before: T, after: T) -> T:
        """Update whatever follows from a change in a thing's conditions. The caller stores it and logs it."""
        return after

    def follow_up(self, resolution: Resolution[T], earlier: Sequence[T]) -> None:
        """Apply and log what else `cond` leads to, given its targets as they were before it."""
        return

    def side(self, thing: T, slot: InitiativeSlot) -> int:
        """Give its side in a tie of initiative. The lower side goes first."""
        return 0

    def initiative_modifier(self, world: World[T], thing: T, typed: int | None = None) -> int | None:
        """Give what `init` rolls with, given any modifier that was typed. None if it needs one."""
        return typed

    def aftermath(self, resolution: Resolution[T]) -> None:
        """Apply and log what any command's changes mean for other things. It runs last, after `settle`."""
        return

    def begin_turn(self, resolution: Resolution[T], thing: T) -> None:
        """Apply and log what happens as its turn begins. It runs once a round, even if it delays."""
        return

    def end_turn(self, resolution: Resolution[T], thing: T) -> None:
        """Apply and log what happens as its turn ends, or the round if it has conditions but no turn."""
        return

    def end_combat(self, resolution: Resolution[T]) -> None:
        """Apply and log what `end` does, besides clearing initiative and short conditions."""
        return


class Game(Struct, Generic[T], frozen=True, eq=False, kw_only=True):
    """A game's declarations. Its verbs are `VERBS` in its `verbs/table.py`."""

    id: str  # the name of its folder
    title: str
    summary: str
    thing_type: type[T]
    kinds: tuple[str, ...]
    tones: Mapping[str, Tone]  # for every state, best first
    examples: Mapping[str, str]  # for each kind, the keys that a bare one is usually given
    initiative: Throw  # the dice of any check, which `roll +2` uses too
    stats: Stats[T]
    display: Display[T]
    turns: TurnHooks[T]
    events: tuple[type[Event], ...]  # those that it adds to the shared ones
    keys: Mapping[str, Option]  # for `add`, `set` and a pack's items
    material_keys: Mapping[str, Option] = field(default_factory=dict)
    long_names: Mapping[str, str] = field(default_factory=dict)  # other headings for keys, in a spreadsheet
    tables: Mapping[str, Option] = field(default_factory=dict)  # the type of a row in each of [tables]
    condition_keys: Mapping[str, Option] = field(default_factory=dict)  # of a pack's [conditions]
    counts_on_creator: bool = False  # whether durations follow their creator's turns, not their bearer's
    keeps_copies: bool = (
        False  # whether a condition that is given again stands beside the first, or replaces it
    )
    saves: Mapping[str, str] = field(default_factory=dict)  # what may follow `orc:`, as `s` cycles them
    first_bonus: int = 0  # to initiative, for the side that starts; 0 if the game has no such rule
    headings: tuple[str, str, str] = ("", "", "")  # of the list's columns: `defense`, the gauge, its pips
    words_first: bool = False  # whether rows lead with the state
    demo: Sequence[str] = ()  # the commands that set up `dented demo`

    def is_out(self, thing: T) -> bool:
        """Tell whether a thing is past taking turns and damage."""
        return self.tones[thing.state] == "gone"

    def thing_keys(self, *, new: bool) -> dict[str, Option]:
        """Give the keys of `set`, or those of a `new` thing, which cannot be given a state."""
        keys = {**self.keys, **COMMON_KEYS}
        if new:
            keys.pop("state", None)
        return keys
