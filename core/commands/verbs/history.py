"""Verbs that go back: undo, redo and rewind, and those that run earlier commands again."""

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, declared
from dented.core.commands.parameters.values import value
from dented.core.commands.requests import Amend, Redo, Reroll, Rewind, Undo
from dented.core.commands.verb import verb
from dented.core.errors import NothingToRedo, Refusal
from dented.core.events.base import plain, sentences
from dented.core.events.history import Redone, Rewound, Undone
from dented.core.history.steps import History
from dented.core.option_types import RESULTS, number, whole
from dented.core.text import counted, shorten

AMEND_REACH = 50
_LONGEST_SUMMARY = 120


def _repeat_events(context: Context, history: History, action: int) -> None:
    for entry in history.action(action):
        context.events += entry.events


@verb("undo", "History", "Take back the last action")
def undo(context: Context) -> Undo:
    history = context.history()
    if not history.head:
        raise Refusal("There is nothing to undo.")
    action = history.entry(history.head).action
    context.emit(Undone(action))
    _repeat_events(context, history, action)
    return Undo()


@verb("redo", "History", "Bring back the last action that was undone")
def redo(context: Context) -> Redo:
    history = context.history()
    action = history.redoable()
    if not action:
        refusal = NothingToRedo("There is nothing to redo.", action=history.last_undone())
        if refusal.action:
            refusal.advising(
                f"Action {refusal.action} was set aside, and 'rewind {refusal.action}' goes back to it."
            )
        raise refusal
    context.emit(Redone(action))
    _repeat_events(context, history, action)
    return Redo()


@verb("rewind", "History", "Go to just after action N of the log, even an undone one", "rewind 4")
def rewind(
    context: Context, action: int = value("N", "an action's number from the log", number(0, 10**9))
) -> Rewind:
    history = context.history()
    entries = history.action(action)
    if not entries:
        length = counted(history.length(), "action")
        raise Refusal(
            f"There is no action {action}. The log has {length}, numbered from 1.", word=str(action)
        )
    last = history.step(entries[-1].id)
    if last.id == history.head:
        raise Refusal(f"The session already stands just after action {action}. Choose another.")
    if last.is_inferred and not last.effects.commands:
        raise Refusal(
            f"An earlier Dented did not record enough to go back to action {action}. Enter it again."
        )
    opening = plain(sentences(entries[0].events)[0]).partition("\n")[0]
    context.emit(Rewound(action, shorten(opening, _LONGEST_SUMMARY), last.is_inferred))
    return Rewind(last.id)


class _CalledDice(Parameter[tuple[int, ...]]):
    usage = "[N,N]"
    is_optional = True
    takes_rest = True

    def read(self, args: Args, context: Context, later: Later) -> tuple[int, ...]:
        return tuple(RESULTS.read(",".join(word.text for word in args.take_all())))


@verb("reroll", "History", "Redo the last action with called dice", "reroll 2,5")
def reroll(context: Context, called: tuple[int, ...] = declared(_CalledDice())) -> Reroll:
    return Reroll(called)


class _Correction(Parameter[Amend]):
    usage = "N COMMAND"
    is_raw = True

    def read(self, args: Args, context: Context, later: Later) -> Amend:
        count, _, line = args.line[args.start :].strip().partition(" ")
        if not line:
            raise args.lacks("how many actions back, then the command as it should have been")
        return Amend(whole(count, 1, AMEND_REACH), line.strip())


@verb("amend", "History", "Correct the Nth action back, and redo the later ones", "amend 3 hit door 21")
def amend(context: Context, correction: Amend = declared(_Correction())) -> Amend:
    return correction
