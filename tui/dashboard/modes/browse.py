"""No line is open: keys move, mark, and start everything else."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from dented.core import turns
from dented.core.errors import Refusal
from dented.tui.dashboard.modes import edit, initiative, jump, menus, pager
from dented.tui.dashboard.modes.command_line import CommandLine
from dented.tui.dashboard.modes.mode import Hints, Mode
from dented.tui.dashboard.views.log import highlighted
from dented.tui.keymap import Action
from dented.tui.toolkit.text import Line, paragraph, wrap

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard

_MODES: dict[str, Callable[["Dashboard"], Mode]] = {
    "command": CommandLine,
    "jump": jump.Jump,
    "menu": menus.Menu,
    "scenes": menus.Scenes,
    "fix": menus.Fix,
    "initiative": initiative.Initiative,
    "edit": edit.Fields,
    "detail": pager.Detail,
    "log": pager.Log,
    "help": pager.Help,
}
_WHEN_EMPTY = ("add", "undo", "scenes", "menu", "command", "quit", "help")
_WHEN_PLAYING = (
    *("add", "undo", "repair", "menu", "edit", "heal", "mark", "fix"),
    *("log", "odds", "scenes", "command", "quit", "help"),
)
_SHORT = {"initiative": "init", "scenes": "scene"}


class Browse(Mode):
    def press(self, key: str) -> None:
        board = self.board
        if len(key) == 1 and key in "0123456789":
            board.enter(CommandLine(board, f"hit {key}"))
        elif action := board.keymap.action(key):
            self.act(action)

    def act(self, action: Action) -> None:
        board, roster = self.board, self.board.roster
        page, everything = max(1, board.layout().left.inner[1] - 1), len(roster.ids)
        moves = {
            "up": -1,
            "down": 1,
            "page_up": -page,
            "page_down": page,
            "first": -everything,
            "last": everything,
        }
        if action not in board.keymap.actions(board.game):
            raise Refusal(f"{board.game.title} has no use for that key.")
        if action.id in moves:
            roster.move(moves[action.id])
        elif action.id in _MODES:
            board.enter(_MODES[action.id](board))
        elif action.at_once:
            board.submit(action.verb, (), board.seen)
        elif action.verb:
            board.enter(CommandLine(board, f"{action.verb} "))
        elif action.id == "mark":
            roster.toggle_mark()
        elif action.id == "save" and roster.selected:
            roster.cycle_save(roster.selected.id)
        elif action.id == "quit":
            board.done = True

    def paste(self, text: str) -> None:
        self.board.enter(line := CommandLine(self.board))
        line.paste(text)

    def click(self, panel: str, row: int) -> None:
        board, roster = self.board, self.board.roster
        if panel == "left" and 0 <= row < min(len(roster.ids) - roster.top, board.layout().left.inner[1]):
            roster.cursor = roster.top + row
        elif panel in ("right", "bottom", "prompt", "footer"):
            board.enter(
                _MODES[{"right": "edit", "bottom": "log", "prompt": "command"}.get(panel, "menu")](board)
            )

    def scroll(self, key: str) -> None:
        self.board.roster.move(-1 if key == "up" else 1)

    def cancel(self) -> None:
        self.board.roster.marks = {}

    def _status(self) -> Line:
        board = self.board
        if actor := turns.current(board.world):
            due = ", ".join(board.game.due(actor))
            return ((" ▶ ", "accent"), (f"{actor.name}'s turn", "title"), (f"  {due}", "tag"))
        if self._has_order():
            what = "goes on to the next turn" if board.world.scene.round else "starts round 1"
            return ((f" {board.keymap.shown('next')} ", "key"), (what, "muted"))
        return ()

    def prompt(self, width: int, height: int) -> Sequence[Line]:
        board, status = self.board, self._status()
        text, role = (board.odds_in_words(), "text") if board.odds else board.notice
        if role == "bad":
            return paragraph(f"✗ {text}", width, role)
        rows = wrap(status, width - 1, 3)[: 1 if text else height] if status else []
        for part in text.split("\n")[:height] if text else ():
            rows += wrap(((" ", role), *highlighted(board.game, part, role)), width - 1, 1)
        if marks := board.roster.marks:
            saves = ", ".join(f"{key} {word}" for key, word in board.game.saves.items())
            rows += paragraph(
                f"{len(marks)} marked. Type the damage." + f" Saves: {saves}." * any(marks.values()),
                width,
                "muted",
            )
        return rows

    def hints(self) -> Hints:
        """They follow the scene and not the row, so that moving the cursor never repaints them."""
        board = self.board
        wanted: tuple[str, ...] = _WHEN_EMPTY
        if board.roster.ids:
            turn = "next" if board.world.scene.round or self._has_order() else "initiative"
            wanted = ("block", "wound", turn, *_WHEN_PLAYING)
        known = {action.id for action in board.keymap.actions(board.game)}
        hints = [(board.keymap.shown(name), _SHORT.get(name, name)) for name in wanted if name in known]
        return [("0-9", "hit")] * bool(board.roster.ids) + [hint for hint in hints if hint[0]]

    def _has_order(self) -> bool:
        """Those with initiative are listed first."""
        world = self.board.world
        return bool(self.board.roster.ids and world[self.board.roster.ids[0]].seat(world.table.scene))
