"""Runs a line: text, then a verb and its parameters, then the rules. The result is an `Outcome`."""

from collections.abc import Sequence

from dented.core import limits
from dented.core.commands.context import CommandContext, Environment
from dented.core.commands.execution import Execution
from dented.core.commands.outcome import Outcome
from dented.core.commands.requests import Amend, React, Reroll, Rewind
from dented.core.commands.verb import Verb
from dented.core.errors import Refusal
from dented.core.history.steps import CommandRecord, Effects, NewStep, Target
from dented.core.state.records import Thing, replace
from dented.core.state.world import World
from dented.core.text import clean


def run_line(
    environment: Environment[Thing], world: World[Thing], line: str, selection: Sequence[Target] = ()
) -> Outcome:
    """Run a line on a draft of the world. `selection` is what it applies to if it names no target."""
    if len(line) > limits.COMMAND:
        raise Refusal(f"A command can have at most {limits.COMMAND:,} characters. Shorten this one.")
    run = Execution(environment, world, CommandRecord(clean(line).strip(), selection=tuple(selection)))
    match run.request:
        case Amend() | Reroll() | React():
            from dented.core.commands import replay  # few commands need it

            return replay.revise(run, run.request)
        case Rewind(step=step):
            entry = run.context.history().entry(step)
            rewinding = NewStep(entry.scene, entry.round, tuple(run.context.events), Effects(actor=run.actor))
            return replace(run.outcome(), is_action=True, steps=[rewinding], parent=step)
    return run.outcome()


def offers(environment: Environment[Thing], world: World[Thing], verb: Verb) -> list[int]:
    """List the things that could do a verb with nothing after it, best first."""
    if verb.offers is None:
        return []
    try:
        return verb.offers(CommandContext(environment, world, CommandRecord(verb.name)))
    except Refusal:
        return []
