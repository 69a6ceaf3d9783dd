"""What each key does while no line is open. The footer, help, the menu and the reference all read this."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from dented.core.commands.verb_modules import verb_modules
from dented.core.rules.interface import Game
from dented.core.state.records import Thing


class KeyAction(Struct, frozen=True):
    """Something that one key does in the dashboard."""

    id: str  # its name in the settings file
    keys: tuple[str, ...]  # unless the settings give others
    help: str
    verb: str = ""  # it opens a line with this verb, and exists only in games that have it
    at_once: bool = False  # it runs the verb alone, and opens no line


MOVEMENTS = (
    KeyAction("up", ("up", "k"), "Select the row above"),
    KeyAction("down", ("down", "j"), "Select the row below"),
    KeyAction("page_up", ("pageup",), "Move up a page"),
    KeyAction("page_down", ("pagedown",), "Move down a page"),
    KeyAction("first", ("home",), "Select the first row"),
    KeyAction("last", ("end",), "Select the last row"),
)
BRING_BACK = KeyAction(
    "bring_back", ("ctrl+r",), "Bring back an undone action that a new one has just set aside"
)
ACTIONS = (
    *MOVEMENTS,
    KeyAction("unfold", ("right",), "Give the selected thing's gear rows of its own"),
    KeyAction("fold", ("left",), "Fold that gear into its owner's row"),
    KeyAction("jump", ("/",), "Jump to a row by name"),
    KeyAction("mark", ("space",), "Mark or unmark the row"),
    KeyAction("mark_foes", ("F",), "Mark every foe"),
    KeyAction("save", ("s",), "Mark the row and cycle its save for the next hit"),
    KeyAction("add", ("a",), "Add from the catalogue", "add"),
    KeyAction("hit", ("-",), "Start a hit, as a digit does", "hit"),
    KeyAction("mend", ("+",), "Heal a creature, or repair an object"),
    KeyAction("block", ("b",), "Block, or turn the last hit into a block", "block"),
    KeyAction("attack", ("t",), "Attack with a roll", "attack"),
    KeyAction(
        "strike",
        ("x",),
        "Strike the selected row, for whoever has the turn; ↑ ↓ choose the Strike, and Tab the target",
        "strike",
    ),
    KeyAction("repair", ("r",), "Repair", "repair"),
    KeyAction("heal", ("h",), "Heal", "heal"),
    KeyAction("raise", ("R",), "Raise a shield", "raise"),
    KeyAction("condition", ("c",), "Give a condition", "cond"),
    KeyAction("conditions", ("C",), "List the scene's conditions, and end any with one key"),
    KeyAction("persist", ("p",), "Start persistent damage", "persist"),
    KeyAction("wound", ("w",), "Give or call a wound", "wound"),
    KeyAction("reveal", ("v",), "Show to the players", "reveal"),
    KeyAction("odds", ("o",), "Work out the odds", "odds"),
    KeyAction("initiative", ("i",), "Enter initiative, a number and Enter for each"),
    KeyAction("roll_initiative", ("I",), "Roll initiative for every foe that has none"),
    KeyAction("next", ("n",), "Next turn", "next", at_once=True),
    KeyAction("undo", ("u",), "Undo", "undo", at_once=True),
    KeyAction("redo", ("U",), "Redo", "redo", at_once=True),
    BRING_BACK,
    KeyAction("fix", ("f",), "Correct an earlier action"),
    KeyAction("edit", ("e", "tab"), "Edit the numbers in the detail panel"),
    KeyAction("detail", ("d",), "Read the whole detail and history"),
    KeyAction("scenes", ("g",), "Go to a scene, or make one"),
    KeyAction("log", ("l",), "Read and search the whole log; Ctrl+R there rewinds to the chosen action"),
    KeyAction("menu", ("m",), "Search the menu of all actions"),
    KeyAction("command", (":",), "Type any command"),
    KeyAction("help", ("?",), "Help"),
    KeyAction("quit", ("q",), "Quit. 'dented play NAME' opens a new session or game"),
)
LINE_KEYS = (
    ("Enter", "Run the line. A refused line stays for editing"),
    ("Tab", "Complete a word; cycle a hit's readings, a block's shields, or the save in a table"),
    ("↑ ↓", "Earlier lines; or choose in a list or a table"),
    ("Esc, Ctrl+C", "Cancel the line; with none open, clear the marks"),
    ("Ctrl+W, U", "Delete a word, or back to the start"),
    ("Alt+← →", "Move by word; Alt+Backspace deletes one"),
)
_KEY_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "pageup": "PgUp", "pagedown": "PgDn"}


class Keymap:
    """The keys of each action, with the user's changes."""

    def __init__(self, changed: Mapping[str, Sequence[str]] | None = None) -> None:
        """Bind the keys. One that the user gives to an action is taken from any other that had it."""
        changed = changed or {}
        taken = {key for keys in changed.values() for key in keys}
        self._keys: dict[str, Sequence[str]] = {}
        self._actions: dict[str, KeyAction] = {}
        for action in ACTIONS:
            defaults = [key for key in action.keys if key not in taken]
            self._keys[action.id] = changed.get(action.id, defaults)
            for key in self._keys[action.id]:
                self._actions[key] = action

    def action_for(self, key: str) -> KeyAction | None:
        """Return the action that a key is bound to."""
        return self._actions.get("space" if key == " " else key)

    def label(self, action_id: str) -> str:
        """Return an action's first key as the screen names it, or nothing if it has no key."""
        keys = self._keys[action_id]
        return _key_label(keys[0]) if keys else ""

    def labels(self, action_id: str) -> str:
        """Return all of an action's keys as the screen names them."""
        return ", ".join(map(_key_label, self._keys[action_id]))


def actions_of(game: Game[Thing]) -> list[KeyAction]:
    """Return the actions that a game has a use for."""
    known = verb_modules(game.id)
    actions = [action for action in ACTIONS if not action.verb or action.verb in known]
    if not game.saves:
        actions = [action for action in actions if action.id != "save"]
    return actions


def _key_label(key: str) -> str:
    if len(key) == 1:
        return key
    return _KEY_LABELS.get(key, key.title())
