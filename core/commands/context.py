"""One command in progress: its draft of the world, its dice, and what it has to say."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, Protocol

from msgspec import Struct

from dented.core import limits
from dented.core.catalogue import Catalogue, ScopedCatalogue
from dented.core.dice.odds import Question
from dented.core.dice.roller import Roller, RollPolicy
from dented.core.errors import Refusal
from dented.core.state.actions import Action, CommandRecord
from dented.core.state.records import T
from dented.core.state.world import World

if TYPE_CHECKING:
    from dented.core.rules.interface import Game


class History(Protocol):
    def standing(self, before: int = 0) -> Action | None:
        """The latest action that is not undone, or the latest with an id below `before`."""

    def redoable(self) -> Action | None: ...


class Environment(Struct, Generic[T], frozen=True):
    """What a command is run with."""

    game: "Game[T]"
    catalogue: Catalogue
    past: History | None
    luck: RollPolicy
    stale: bool = False  # another writer has acted since the screen was drawn


class CommandContext(Generic[T]):
    """A verb writes its outcome here. Nothing is saved or shown until the session takes it."""

    def __init__(self, setting: Environment[T], world: World[T], asked: CommandRecord) -> None:
        self.setting = setting
        self.game = setting.game
        self.shelf = ScopedCatalogue(setting.catalogue)
        self.world = world.draft()
        self.asked = asked
        self.dice = Roller(setting.luck)
        self.anyway = False
        self.targets: list[int] = []
        self.made: list[int] = []
        self.lines: list[str] = []  # the log entry
        self.sums: dict[int, str] = {}  # the first thing said of each thing, for a table of outcomes
        self.told: dict[int, str] = {}  # what players see happen to a thing, whatever its numbers
        self.public: list[str] = []
        self.steps: Sequence[CommandRecord] = ()
        self.replaces = 0
        self.cautions: list[str] = []
        self.headline = ""  # a preview's first line, where the verb has a better one than the changes
        self.chances: dict[int, Question] = {}  # for a preview: each target's chance to break
        self.logged = True
        self.travel: tuple[Action, bool] | None = None  # an action to undo (True) or redo
        self.question: Question | None = None
        self.effect: Callable[[], str] | None = None  # work outside the session, such as saving a pack
        self.shows_scene = False

    def say(self, text: str) -> None:
        self.lines.append(text)

    def answer(self, text: str) -> None:
        """Reply without making an action."""
        self.logged = False
        self.say(text)

    def report(self, thing: T, text: str) -> None:
        """Store a thing, and log `text` about it with any new state."""
        before = self.world.get(thing.id)
        self.world.put(thing)
        state = self.game.state(thing)
        news = f" {state.upper()}" if before and self.game.state(before) != state else ""
        self.sums.setdefault(thing.id, text)
        self.say(f"{self.world.label(thing)}: {text}.{news}")

    def forbid(self, reason: str) -> None:
        """A rule says no. The GM has the last word."""
        if not self.anyway:
            raise Refusal(f"{reason} Add 'anyway' to overrule that.")

    def new_id(self) -> int:
        if self.world.count >= limits.THINGS:
            raise Refusal(f"A session holds at most {limits.THINGS:,} things. Remove some, or start another.")
        earlier = self.asked.made[len(self.made) : len(self.made) + 1]
        self.made.append(earlier[0] if earlier and not self.world.get(earlier[0]) else self.world.next_id)
        return self.made[-1]

    def past(self) -> History:
        if self.setting.past is None:
            raise Refusal("That command works on the log, so it cannot be used here.")
        if self.setting.stale:
            raise Refusal("Someone else has just acted in this session. Check the log, then try again.")
        return self.setting.past
