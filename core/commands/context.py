"""What a verb works with: a resolution, and the session and the command around it."""

from collections.abc import Sequence
from typing import Generic

from msgspec import Struct

from dented.core import limits
from dented.core.catalogue import Catalogue, ScopedCatalogue
from dented.core.commands.recording import RecordingCatalogue
from dented.core.dice.odds import Question
from dented.core.dice.roller import Roller, RollPolicy
from dented.core.errors import Refusal, Stale, TooManyThings
from dented.core.events.base import Event
from dented.core.history.steps import CommandRecord, History, Reaction
from dented.core.house_rules import under_house_rules
from dented.core.rules.interface import Game, Reading
from dented.core.rules.resolution import Resolution
from dented.core.state.records import T, Thing
from dented.core.state.world import World


class Environment(Struct, Generic[T], frozen=True):
    """What commands are run with."""

    game: Game[T]
    catalogue: Catalogue
    policy: RollPolicy
    history: History | None = None
    is_stale: bool = False  # another writer has acted since the screen was drawn
    page: slice | None = None  # for a preview: which of the targets it has room to show


class Rerun(Struct, frozen=True):
    """How a command from the log is run again. Its record's dice and pack entries are always kept."""

    keeps_targets: bool = False  # its names mean the things in its record, whatever they are now called
    called: Sequence[int] | None = None  # results to use in place of the line's own `roll=`
    made: Sequence[Thing] = ()  # the things that it added, whose ids it gives out again


class CommandContext(Resolution[T]):
    """One command in progress."""

    def __init__(
        self, environment: Environment[T], world: World[T], command: CommandRecord, rerun: Rerun | None = None
    ) -> None:
        super().__init__(world, Roller(environment.policy))
        self.environment = environment
        self.game = environment.game
        self.command = command
        self.rerun = rerun or Rerun()
        self.recorder = RecordingCatalogue(environment.catalogue, command.lookups)
        house_rules = world.session_state.house_rules
        self.catalogue = ScopedCatalogue(under_house_rules(self.recorder, self.game.id, house_rules))

        # For the command's record:
        self.targets: list[int] = []
        self.named: list[tuple[int, ...]] = []
        self.made: list[int] = []
        self.named_a_side = False  # as `party` or `foes`
        self.used_selection = False
        self.used_reaction = False

        # For a preview:
        self.cautions: list[str] = []
        self.chances: dict[int, Question] = {}  # each target's chance to break
        self.forecast: list[Event] = []  # alternatives to show first, such as blocking and not blocking
        self.variants: list[str] = []  # values of one option, as `key=value`, that Tab can go round
        self.readings: list[Reading] = []  # of a typed hit on one target
        self.page: slice | None = None
        self.is_partial = False  # `shown` has left out some targets

    def shown(self, things: Sequence[T]) -> Sequence[T]:
        """Give the targets whose results are wanted: all, unless this is a preview with too many to show.

        A verb must still check every target for refusals and cautions.
        """
        if self.page is None or len(self.targets) <= self.page.stop - self.page.start:
            return things
        self.is_partial = True
        wanted = set(self.targets[self.page])
        return [thing for thing in things if thing.id in wanted]

    @property
    def is_preview(self) -> bool:
        """Whether the command is only being tried, as it is typed."""
        return self.page is not None

    @property
    def wants_chances(self) -> bool:
        """Whether this is the run of a preview that gathers each target's chance to break."""
        return self.dice.policy.extreme == "high"

    @property
    def is_guessing(self) -> bool:
        """Whether this is a preview in which dice remain to be rolled."""
        return self.dice.policy.guessed

    def history(self) -> History:
        """Give the log, or refuse if the user has not seen its latest action."""
        if self.environment.history is None:
            raise Refusal("That command works on the log, so it cannot be used here.")
        if self.environment.is_stale:
            raise Stale("Someone else has just acted in this session. Check the log, then try again.")
        return self.environment.history

    def recall_name(self) -> tuple[int, ...] | None:
        """Give the ids that the line's next name meant when it was first run, if it must keep them."""
        if not self.rerun.keeps_targets:
            return None
        recorded = self.command.named or ()
        if len(self.named) >= len(recorded):
            raise Refusal("Its words would be read differently.")
        return recorded[len(self.named)]

    def take_reaction(self) -> Reaction | None:
        """Give whatever stepped in after this command first ran, for the verb to apply."""
        reaction = self.command.reaction
        if reaction:
            self.used_reaction = True
            self.anyway = self.anyway or reaction.forced
        return reaction

    def new_id(self, counterpart: Thing | None) -> int:
        """Give the id for a thing that is about to be added: its counterpart's, or one never used."""
        if self.world.count >= limits.THINGS:
            raise TooManyThings
        self.made.append(counterpart.id if counterpart else self.world.next_id)
        return self.made[-1]
