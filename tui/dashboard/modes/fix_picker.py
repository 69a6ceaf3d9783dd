"""The list of earlier commands, for correcting one with `amend`."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from dented.core.commands.verbs.history import AMEND_REACH
from dented.core.errors import Refusal
from dented.core.events.base import as_text
from dented.core.events.history import Amended
from dented.core.history.steps import standing_commands
from dented.tui.dashboard.modes.command_line import CommandLine
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.picker import Choice, Picker
from dented.tui.dashboard.state import DashboardState

_UP_TO_LAST_NUMBER = re.compile(r".*\s[0-9][0-9d+-]*(?!\S)")


class FixPicker(Picker):
    """Opens an `amend` line for the chosen command."""

    def __init__(self, context: ModeContext) -> None:
        choices = []
        commands = islice(_earlier_commands(context.state), AMEND_REACH)
        for steps_back, (line, summary) in enumerate(commands, 1):
            choices.append(Choice(line, summary, partial(self._open_line, steps_back, line), str(steps_back)))
        if not choices:
            raise Refusal("There is no action to correct yet.")
        super().__init__(context, "Correct which action?", choices)
        # The numbers count back from the log as it was drawn, so a later writer must void them.
        self._seen_writes = self.state.seen_writes

    def _open_line(self, steps_back: int, line: str) -> None:
        prefix = f"amend {steps_back} "
        command_line = CommandLine(self.context, prefix + line)
        command_line.seen_writes = self._seen_writes
        # It is nearly always a number that was wrong, so the cursor waits after the last one.
        if match := _UP_TO_LAST_NUMBER.match(line):
            command_line.editor.cursor = len(prefix) + match.end()
        self.context.enter(command_line)


def _earlier_commands(state: DashboardState) -> Iterator[tuple[str, str]]:
    """Yield the line and a summary of each command that still stands, newest first."""
    log = state.session.store.log
    for command, step in standing_commands(log):
        events = [event for event in log.entry(step.id).events if not isinstance(event, Amended)]
        yield command.line, as_text(events).replace("\n", " ")
