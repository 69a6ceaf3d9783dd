"""The mode in which no line is open: keys move, mark, and start everything else.

The other modes are imported when they are first opened, since the first frame needs none of them.
"""

from collections.abc import Sequence
from string import digits

from typing_extensions import override

from dented.core.errors import Refusal
from dented.tui.dashboard.modes.mode import Mode
from dented.tui.dashboard.state import Notice
from dented.tui.dashboard.views import status
from dented.tui.dashboard.views.log import styled_lines
from dented.tui.keymap import MOVEMENTS, KeyAction, actions_of
from dented.tui.toolkit.boxes import Hints, PanelName
from dented.tui.toolkit.keys import step_for
from dented.tui.toolkit.text import StyledLine, refusal_rows, wrap

_OPENED_BY_CLICK = {"right": "edit", "bottom": "log", "prompt": "command", "footer": "menu"}
# The actions that the footer lists, the most useful first.
_HINTS_WHEN_EMPTY = ("add", "undo", "scenes", "menu", "command", "quit", "help")
_HINTS_IN_PLAY = (
    "add", "undo", "menu", "condition", "edit", "mark", "fix",
    "log", "odds", "scenes", "command", "quit", "help",
)  # fmt: skip
_SHORT_NAMES = {
    "initiative": "init",
    "scenes": "scene",
    "roll_initiative": "roll init",
    "mend": "heal",
    "condition": "cond",
}


class Browse(Mode):
    """Moves through the object list, and performs the actions of the key map."""

    @override
    def press(self, key: str) -> None:
        if len(key) == 1 and key in digits:
            self._open_line(f"hit {key}")
        elif action := self.state.keymap.action_for(key):
            self.perform(action)

    def perform(self, action: KeyAction) -> None:
        """Do what an action's key does."""
        state = self.state
        if action not in actions_of(state.game):
            raise Refusal(f"{state.game.title} has no use for that key.")
        if action in MOVEMENTS:
            self._move(action)
        elif action.at_once:
            self._run(action.verb)
        elif action.verb and action.id != "strike":
            self._open_line(f"{action.verb} ")
        elif action.id in ("fold", "unfold"):
            state.objects.fold(is_open=action.id == "unfold")
        elif action.id == "mark":
            state.objects.toggle_mark()
        elif action.id == "save":
            if state.objects.selected:
                state.objects.cycle_save(state.objects.selected.id)
        elif action.id == "quit":
            state.window.should_close = True
        else:
            self._open(action.id)

    def _move(self, action: KeyAction) -> None:
        """Move as the action's default key would in any list, whichever key it is now bound to."""
        page = max(1, self.state.layout().left.inner_height - 1)
        self.state.objects.move(step_for(action.keys[0], page=page, ends=True))

    def _open(self, action_id: str) -> None:
        from dented.tui.dashboard.modes.menu import Menu
        from dented.tui.dashboard.modes.registry import MODES, SHORTCUTS

        if action_id == "menu":
            self.context.enter(Menu(self.context, self.perform))
        elif action_id in SHORTCUTS:
            SHORTCUTS[action_id](self.context)
        else:
            self.context.enter(MODES[action_id](self.context))

    def _run(self, line: str) -> None:
        from dented.tui.dashboard.modes.submit import submit

        submit(self.context, line, (), self.state.seen_writes)

    def _open_line(self, text: str) -> None:
        from dented.tui.dashboard.modes.command_line import CommandLine

        self.context.enter(CommandLine(self.context, text))

    @override
    def paste(self, text: str) -> None:
        self._open_line("")
        self.context.mode.paste(text)

    @override
    def click(self, panel: PanelName, row: int) -> None:
        if panel in _OPENED_BY_CLICK:
            self._open(_OPENED_BY_CLICK[panel])
        elif panel == "left":
            self.state.objects.point_at(row)

    @override
    def scroll(self, key: str) -> None:
        self.state.objects.move(step_for(key))

    @override
    def cancel(self) -> None:
        self.state.objects.set_marks({})

    # Drawing

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        state = self.state
        notice = Notice(state.odds.shown.in_words()) if state.odds.shown else state.notice
        urgent = [status.marks(state, width)] if state.objects.marks else []
        if set_aside := status.set_aside(state, width):
            urgent.append(set_aside)
        if notice.role == "bad":
            return [*urgent[: height - 2], *refusal_rows(notice.text, width)]
        rows = []
        if turn := status.turn(state, has_turn_order=self._has_turn_order()):
            rows.append(turn)
        rows += urgent
        message = [(notice.text,)] if notice.text else notice.reply
        for line in styled_lines(state.game, message[:height], notice.role)[:height]:
            rows += wrap([(" ", notice.role), *line], width - 1, indent=1)
        return rows + status.actions(state, width, height - len(rows))

    @override
    def hints(self) -> Hints:
        """Choose hints by the scene and not by the row, so that moving the cursor never repaints them."""
        state = self.state
        hints = []
        wanted: Sequence[str] = _HINTS_WHEN_EMPTY
        if state.objects.ids:
            hints.append(("0-9", "hit"))
            wanted = ("mend", "block", "wound", *self._turn_hints(), *_HINTS_IN_PLAY)
        available = {action.id for action in actions_of(state.game)}
        for action_id in wanted:
            key = state.keymap.label(action_id)
            if key and action_id in available:
                hints.append((key, _SHORT_NAMES.get(action_id, action_id)))
        return hints

    def _turn_hints(self) -> tuple[str, ...]:
        if self.state.world.scene.round:
            return ("next", "strike")
        return ("initiative", "next") if self._has_turn_order() else ("initiative", "roll_initiative")

    def _has_turn_order(self) -> bool:
        """Return whether anything has initiative. Such things are listed first, so one row tells."""
        world = self.state.world
        ids = self.state.objects.ids
        if not ids:
            return False
        return world[ids[0]].slot(world.scene_id) is not None
