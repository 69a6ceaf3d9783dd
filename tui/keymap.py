"""What each key does while no line is open. The footer, help, the menu and the reference all read this."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from dented.core.commands.engine import verbs
from dented.core.rules.interface import Game


class Action(Struct, frozen=True):
    id: str
    keys: tuple[str, ...]
    help: str
    verb: str = ""  # it opens a line with this verb, and exists only in games that have it
    at_once: bool = False  # or runs the verb alone


ACTIONS = (
    Action("up", ("up", "k"), "Select the row above"),
    Action("down", ("down", "j"), "Select the row below"),
    Action("page_up", ("pageup",), "Move up a page"),
    Action("page_down", ("pagedown",), "Move down a page"),
    Action("first", ("home",), "Select the first row"),
    Action("last", ("end",), "Select the last row"),
    Action("jump", ("/",), "Jump to a row by name"),
    Action("mark", ("space",), "Mark or unmark the row"),
    Action("save", ("s",), "Mark the row and cycle its save for the next hit"),
    Action("add", ("a",), "Add from the catalogue", "add"),
    Action("block", ("b",), "Block, or turn the last hit into a block", "block"),
    Action("attack", ("t",), "Attack with a roll", "attack"),
    Action("repair", ("r",), "Repair", "repair"),
    Action("heal", ("h",), "Heal", "heal"),
    Action("raise", ("R",), "Raise a shield", "raise"),
    Action("condition", ("c",), "Give a condition", "cond"),
    Action("persist", ("p",), "Start persistent damage", "persist"),
    Action("wound", ("w",), "Give or call a wound", "wound"),
    Action("reveal", ("v",), "Show to the players", "reveal"),
    Action("odds", ("o",), "Work out the odds", "odds"),
    Action("initiative", ("i",), "Enter initiative, a number and Enter for each"),
    Action("next", ("n",), "Next turn", "next", at_once=True),
    Action("undo", ("u",), "Undo", "undo", at_once=True),
    Action("redo", ("U",), "Redo", "redo", at_once=True),
    Action("fix", ("f",), "Correct an earlier action"),
    Action("edit", ("e", "tab"), "Edit the numbers in the detail panel"),
    Action("detail", ("d",), "Read the whole detail and history"),
    Action("scenes", ("g",), "Go to a scene, or make one"),
    Action("log", ("l",), "Read and search the whole log"),
    Action("menu", ("m",), "Search the menu of all actions"),
    Action("command", (":",), "Type any command"),
    Action("help", ("?",), "Help"),
    Action("quit", ("q",), "Quit. 'dented play NAME' opens a new session or game"),
)
LINE_KEYS = (
    ("Enter", "Run the line. A refused line stays for editing"),
    ("Tab", "Complete a word; cycle shields in a block, or the save in a table"),
    ("↑ ↓", "Earlier lines; or choose in a list or a table"),
    ("Esc, Ctrl+C", "Cancel the line; with none open, clear the marks"),
    ("Ctrl+W, U", "Delete a word, or back to the start"),
)
_SHOWN = {"up": "↑", "down": "↓", "pageup": "PgUp", "pagedown": "PgDn"}


class Keymap:
    def __init__(self, changed: Mapping[str, Sequence[str]] | None = None) -> None:
        """A key that the user gives to one action is taken from any that had it."""
        changed = changed or {}
        taken = {key for keys in changed.values() for key in keys}
        self.keys = {a.id: tuple(changed.get(a.id, [k for k in a.keys if k not in taken])) for a in ACTIONS}
        self._by_key = {key: action for action in ACTIONS for key in self.keys[action.id]}

    def action(self, key: str) -> Action | None:
        return self._by_key.get("space" if key == " " else key)

    def actions(self, game: Game[Any]) -> list[Action]:
        known = verbs(game)
        return [a for a in ACTIONS if (not a.verb or a.verb in known) and (a.id != "save" or game.saves)]

    def shown(self, action_id: str, *, every: bool = False) -> str:
        keys = self.keys[action_id] if every else self.keys[action_id][:1]
        return ", ".join(_SHOWN.get(key, key if len(key) == 1 else key.title()) for key in keys)
