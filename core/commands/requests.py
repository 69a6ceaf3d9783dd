"""What a verb can ask for in place of changing its draft. A verb returns one; the engine carries it out."""

from msgspec import Struct

from dented.core.catalogue import Saving
from dented.core.dice.odds import Question
from dented.core.history.steps import Reaction


class Answer(Struct, frozen=True):
    """Reply with the command's events, and log nothing."""


class ShowScene(Struct, frozen=True):
    """Reply with the whole scene."""


class SolveOdds(Struct, frozen=True):
    """Reply with the answer to a question, which can take long enough to need a thread."""

    question: Question


class SaveToPack(Struct, frozen=True):
    """Write entries to the user's own pack."""

    saving: Saving


class ReloadPacks(Struct, frozen=True):
    """Read the packs again."""


class Undo(Struct, frozen=True):
    """Take back the last action."""


class Redo(Struct, frozen=True):
    """Bring back the action that was last undone."""


class Rewind(Struct, frozen=True):
    """Log the command's events as an action that follows an earlier step, not the head."""

    step: int


class Amend(Struct, frozen=True):
    """Run the last `count` commands again, with another line in place of the first of them."""

    count: int
    line: str


class Reroll(Struct, frozen=True):
    """Run the last command again with called dice, or with none called, with fresh ones."""

    called: tuple[int, ...]


class React(Struct, frozen=True):
    """Run the last command again, with something stepping in."""

    reaction: Reaction
    if_unused: str  # the refusal, should the command turn out to give it no chance


Revision = Amend | Reroll | React
Request = Answer | ShowScene | SolveOdds | SaveToPack | ReloadPacks | Undo | Redo | Rewind | Revision
