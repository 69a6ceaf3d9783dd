"""Takes back the last few commands and runs them again, for `amend`, `reroll` and a late reaction.

Each later command keeps its targets, its dice and what it took from packs, or the whole is refused.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dented.core.commands.context import Environment, Rerun
from dented.core.commands.execution import Execution
from dented.core.commands.outcome import Outcome
from dented.core.commands.registry import find_verb
from dented.core.commands.requests import Amend, React, Reroll, Revision
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Forbidden, Refusal
from dented.core.events.base import Event
from dented.core.events.history import Amended, Rerolled
from dented.core.history import changes
from dented.core.history.steps import CommandRecord, History, Step, standing_steps
from dented.core.state.records import Record, Thing, replace
from dented.core.state.world import World
from dented.core.text import counted, listed


class _Earlier(NamedTuple):
    """A command that has been taken back."""

    command: CommandRecord
    made: Sequence[Thing]  # what it added


def revise(asking: Execution, request: Revision) -> Outcome:
    """Carry out a request to run earlier commands again."""
    history = asking.context.history()
    environment = replace(asking.context.environment, history=None)
    world = asking.context.world
    count = request.count if isinstance(request, Amend) else 1
    earlier, parent = _take_back(environment, history, world, count)

    events: list[Event] = []
    steps = []
    runs = []
    revised = None
    for position, taken_back in enumerate(earlier):
        opening: list[Event] = []
        if position == len(earlier) - count:
            run = revised = _run_revised(environment, world, taken_back, request, asking)
            opening = _opening(taken_back.command, request)
        else:
            run = _run_again(environment, world, taken_back, anyway=bool(revised and revised.context.anyway))
        events += [*opening, *run.context.events]
        steps += run.steps(opening)
        runs.append(run.context)
        world.absorb(run.context.world)

    assert revised
    return Outcome(
        world=world,
        events=events,
        request=request,
        actor=asking.actor,
        is_action=True,
        steps=steps,
        parent=parent,
        targets=[thing_id for context in runs for thing_id in context.targets],
        throws=max((context.dice.throws for context in runs), key=len),
        forecast=revised.context.forecast,
    )


def _take_back(
    environment: Environment[Thing], history: History, world: World[Thing], count: int
) -> tuple[list[_Earlier], int]:
    """Undo at least `count` commands in a draft. Give them, oldest first, and the step before them."""
    found: list[_Earlier] = []
    for step in standing_steps(history):
        earlier = []
        for command in step.effects.commands:
            earlier.append(_Earlier(command, [thing for thing in map(world.get, command.made) if thing]))
        changes.apply(world, changes.undoing(step.effects.changes), environment.game.thing_type)
        if any(command.named is None for command in step.effects.commands):
            earlier = _recovered(environment, world, step, earlier)
        found[:0] = earlier
        if len(found) >= count:
            return found, step.parent
    raise Refusal(f"The log has only {counted(len(found), 'action')} to go back over.")


def _recovered(
    environment: Environment[Thing], world: World[Thing], step: Step, earlier: list[_Earlier]
) -> list[_Earlier]:
    """Complete the records of a step from format 1, which lack what its names and entries meant.

    Running it as it was finds them out, provided that it still makes the same changes. If not,
    the records stay incomplete.
    """
    environment = replace(environment, policy=RollPolicy())
    trial = world.draft()
    complete = []
    for command, made in earlier:
        try:
            run = Execution(environment, trial, command, Rerun(called=(), made=made))
        except Refusal:
            return earlier
        complete.append(_Earlier(run.record(), made))
        trial.absorb(run.context.world)
    expected = world.draft()
    changes.apply(expected, step.effects.changes, environment.game.thing_type)
    keys = {key for draft in (trial, expected) for key, _ in draft.written()}
    return complete if all(_as_format_1(trial.read(key)) == expected.read(key) for key in keys) else earlier


def _as_format_1(record: Record | None) -> Record | None:
    """Leave out the bookkeeping that format 1 did not have."""
    if not isinstance(record, Thing):
        return record
    conditions = tuple(replace(condition, rule=None) for condition in record.conditions)
    seats = tuple(replace(slot, reacted=False, spent=0) for slot in record.seats)
    return replace(record, conditions=conditions, seats=seats)


def _check_complete(command: CommandRecord) -> None:
    if command.named is None:
        raise Refusal(
            f"'{command.line}' was logged by an earlier Dented, and would now give another result. "
            "Use 'rewind' to go back, and enter the actions again."
        )


def _opening(command: CommandRecord, request: Revision) -> list[Event]:
    match request:
        case Amend(line=line):
            return [Amended(command.line, line)]
        case Reroll():
            return [Rerolled()]
    return []


def _run_revised(
    environment: Environment[Thing],
    world: World[Thing],
    earlier: _Earlier,
    request: Revision,
    asking: Execution,
) -> Execution:
    """Run the one command that a request changes."""
    command = earlier.command
    rerun = Rerun(keeps_targets=True, called=(), made=earlier.made)
    match request:
        case Amend(line=line):
            is_same_verb = find_verb(environment.game, line)[0].name == command.verb
            command = replace(
                command,
                line=line,
                selection=command.selection or asking.context.command.selection,
                lookups=tuple(lookup for lookup in command.lookups if lookup.entry),
                reaction=command.reaction if is_same_verb else None,
            )
            rerun = Rerun(made=earlier.made)
        case Reroll(called=called):
            if not command.rolls:
                raise Refusal(f"The last action, '{command.line}', rolled no dice.")
            _check_complete(command)
            if not called:
                command = replace(command, rolls=(), spare_rolls=())
            rerun = replace(rerun, called=called)
        case React(reaction=reaction):
            _check_complete(command)
            command = replace(command, reaction=reaction)

    run = Execution(environment, world, command, rerun)
    if run.request is not None:
        raise Refusal("That command changes nothing, so it cannot stand in for an action.")
    if isinstance(request, React) and not run.context.used_reaction:
        raise Refusal(request.if_unused)
    return run


def _run_again(
    environment: Environment[Thing], world: World[Thing], earlier: _Earlier, *, anyway: bool
) -> Execution:
    """Run a command that the request leaves as it was. `anyway` rerolls dice that no longer fit."""
    command, made = earlier
    _check_complete(command)
    try:
        run = Execution(environment, world, command, Rerun(keeps_targets=True, called=(), made=made))
    except Refusal as refusal:
        raise Refusal(str(refusal)).within(f"Then '{command.line}' would be refused") from None
    context = run.context
    if run.request is not None:
        raise Refusal(f"Then '{command.line}' would not be an action.")
    if tuple(context.targets) != command.targets:
        things = (thing for thing in map(context.world.get, context.targets) if thing)
        others = listed(map(context.world.label, things), "and", most=4)
        raise Refusal(
            f"Then '{command.line}' would apply to {others} instead. Use 'rewind' to go back to it."
        )
    for roll, throw in context.dice.misfits:
        if roll in command.rolls and not anyway:
            reason = f"Then '{command.line}' would need {throw} where it rolled {roll}."
            raise Forbidden(reason).advising("Add 'anyway' to roll that again.")
    return run
