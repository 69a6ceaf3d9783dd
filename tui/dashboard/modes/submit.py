"""Runs a command from the dashboard, stopping to ask for any dice that are rolled at the table."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Protocol

from dented.core.commands.outcome import Outcome
from dented.core.commands.requests import Rewind
from dented.core.dice.roller import Answer, NeedsRoll, RollPolicy
from dented.core.dice.rolls import Throw
from dented.core.errors import NothingToRedo, Refusal, StorageTrouble
from dented.core.events.base import sentences
from dented.core.history.steps import Target
from dented.core.state.records import replace
from dented.core.text import clean
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.roll_prompt import RollPrompt
from dented.tui.dashboard.state import DashboardState, Notice, SetAside


class Sender(Protocol):
    """A mode that is told what became of its command."""

    def accepted(self) -> None:
        """React to the command having been run and saved."""

    def refused(self, reason: str) -> None:
        """React to the command having been refused."""


def submit(
    context: ModeContext, line: str, targets: Sequence[Target], seen_writes: int, sender: Sender | None = None
) -> None:
    """Run a command and show its result. With no `sender`, the mode is closed and a refusal is raised.

    After each roll that is asked for, the command starts again with the same seed, which gives the
    same dice. So no lock is held while someone looks for a die.
    """
    state = context.state
    seed = context.random.getrandbits(64)

    def attempt(answers: list[tuple[Throw, Answer]]) -> None:
        policy = RollPolicy(Random(seed), state.settings.ask, list(answers))
        try:
            could_redo = state.session.store.log.redoable()
            result = state.session.run(line, targets, policy, seen_writes)
        except NeedsRoll as need:
            context.enter(RollPrompt(context, need.throw, partial(attempt_with, answers, need.throw)))
        except Refusal as refusal:
            if isinstance(refusal, StorageTrouble):
                state.has_disk_trouble = True
            elif isinstance(refusal, NothingToRedo) and refusal.action:
                refusal.advising(f"Or press {state.keymap.label('log')}, choose it, and press Ctrl+R.")
            if sender is None:
                raise
            sender.refused(clean(str(refusal), lines=True))
        else:
            _show_result(state, result)
            if could_redo and result.is_action and not isinstance(result.request, Rewind):
                _note_set_aside(state, is_hotkey=sender is None)
            if sender:
                sender.accepted()
            else:
                context.close_mode()
        finally:
            state.objects.sync()

    def attempt_with(answers: list[tuple[Throw, Answer]], throw: Throw, total: Answer) -> None:
        attempt([*answers, (throw, total)])

    attempt([])


def _note_set_aside(state: DashboardState, *, is_hotkey: bool) -> None:
    """Remember the undone action that a new one has passed by.

    If a hotkey has only passed by the slip that set another aside, that other is still the one to offer.
    """
    log = state.session.store.log
    action = log.last_undone()
    earlier = state.set_aside
    if earlier and is_hotkey and log.entry(earlier.head).action == action:
        state.set_aside = replace(earlier, head=log.head)
    elif action:
        state.set_aside = SetAside(action, log.action(action)[0].text.partition("\n")[0], log.head)


def _show_result(state: DashboardState, result: Outcome) -> None:
    """Select what a command added, clear the marks that it used, and show any reply."""
    state.objects.sync()
    state.odds.show(result.question)
    if result.changes_session:
        state.objects.set_marks({})
        state.has_disk_trouble = False
    if result.made:
        state.objects.select(result.made[0])
    is_shown_elsewhere = result.is_action or result.question
    state.notice = Notice() if is_shown_elsewhere else Notice(reply=sentences(result.events))
