"""The result of running a line, before anything is saved."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from dented.core.commands.requests import Redo, Request, SolveOdds, Undo
from dented.core.dice.odds import Question
from dented.core.dice.rolls import Throw
from dented.core.events.base import Event, Subject
from dented.core.history.steps import NewStep
from dented.core.rules.interface import Reading
from dented.core.state.records import Thing
from dented.core.state.world import World


class Outcome(Struct, frozen=True, kw_only=True):
    """What a line does. The session saves it, a preview shows it, and a reply words it."""

    world: World[Thing]  # a draft. Undo, redo and rewind leave it alone: the session moves their head
    events: Sequence[Event]
    request: Request | None = None
    actor: Subject | None = None  # whoever had the turn
    is_action: bool = False  # whether the log gains an action
    steps: Sequence[NewStep] = ()  # that action; a preview does not work these out
    parent: int | None = None  # the step that they follow, if not the head
    targets: Sequence[int] = ()
    made: Sequence[int] = ()

    # For a preview:
    acted_on: Sequence[int] = ()
    throws: Sequence[Throw] = ()
    cautions: Sequence[str] = ()
    chances: Mapping[int, Question] = field(default_factory=dict)
    forecast: Sequence[Event] = ()
    variants: Sequence[str] = ()
    readings: Sequence[Reading] = ()
    is_partial: bool = False  # it has results for only one page of its targets

    @property
    def question(self) -> Question | None:
        """The question of odds that it leaves to be solved, if any."""
        return self.request.question if isinstance(self.request, SolveOdds) else None

    @property
    def changes_session(self) -> bool:
        """Whether there is anything to save."""
        return self.is_action or isinstance(self.request, Undo | Redo)
