"""The searchable menu of every verb and key action."""

from collections.abc import Callable
from functools import partial

from dented.core.commands.registry import verbs
from dented.core.commands.verb import Verb
from dented.tui.dashboard.modes.command_line import CommandLine
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.picker import Choice, Picker
from dented.tui.keymap import MOVEMENTS, KeyAction, actions_of


class Menu(Picker):
    """Opens a line for the chosen verb, or performs the chosen action."""

    def __init__(self, context: ModeContext, perform: Callable[[KeyAction], None]) -> None:
        game = context.state.game
        keymap = context.state.keymap
        actions = actions_of(game)
        key_by_verb = {action.verb: keymap.label(action.id) for action in actions}
        key_by_verb["hit"] = "0-9"
        choices = []
        for verb in verbs(game).values():
            key = key_by_verb.get(verb.name, "")
            details = (("Usage", verb.usage), ("Example", verb.example))
            choices.append(Choice(verb.name, verb.help, partial(self._open_line, verb), key, details))
        for action in actions:
            if not action.verb and action not in MOVEMENTS and action.id != "menu":
                key = keymap.label(action.id)
                choices.append(
                    Choice(action.id.replace("_", " "), action.help, partial(perform, action), key)
                )
        super().__init__(context, "Actions", choices)

    def _open_line(self, verb: Verb) -> None:
        self.context.enter(CommandLine(self.context, f"{verb.name} "))
