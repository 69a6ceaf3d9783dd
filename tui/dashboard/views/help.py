"""The help page, made from the key map and the verbs."""

from typing import Any, get_args

from dented.core.commands.engine import verbs
from dented.core.commands.verb import EVERYWHERE, Group
from dented.core.rules.interface import Game
from dented.tui.keymap import LINE_KEYS, Keymap
from dented.tui.toolkit.text import Line, pad, paragraph, wrap

_BASICS = (
    "A command with no target applies to the marked rows, or else the selected one. A target is any "
    "unique start of a name: crate2, ilse.shield, orc,door or crate*. Damage is numbers or dice, each with "
    "an optional type. Every action is saved at once, and can be undone."
)
_LEGEND = (
    ("▶", "Has the turn"),
    ("✓", "Is marked; a letter there is its save"),
    ("Name*", "Has conditions or cover, or is hidden: see its detail"),
)


def _pair(left: str, right: str, column: int, width: int, role: str = "key") -> list[Line]:
    return wrap(((f"  {pad(left, column)} ", role), (right, "text")), width - 1, column + 3)


def page(game: Game[Any], keymap: Keymap, width: int) -> list[Line]:
    rows: list[Line] = [
        ((" Keys", "heading"),),
        *_pair("0-9", "Start a hit on the selected or marked rows", 11, width),
    ]
    for action in keymap.actions(game):
        rows += _pair(keymap.shown(action.id, every=True), action.help, 11, width)
    rows += [(), ((" In the list", "heading"),)]
    for mark, text in _LEGEND:
        rows += _pair(mark, text, 11, width)
    rows += [(), ((" While typing", "heading"),)]
    for keys, text in LINE_KEYS:
        rows += _pair(keys, text, 11, width)
    rows += [(), ((" Commands", "heading"),), *paragraph(_BASICS, width, "muted")]
    for name, key in EVERYWHERE.items():
        rows += _pair(name + "=" * (key.value.bare is None), key.help, 11, width)
    for group in get_args(Group):
        rows += [(), ((f" {group}", "heading"),)]
        for verb in (verb for verb in verbs(game).values() if verb.group == group):
            rows += wrap(((f"  {verb.name} ", "key"), (verb.syntax, "title")), width - 1, 6)
            example = f"  e.g. {verb.example}" * (verb.example != verb.name)
            rows += wrap(((f"      {verb.help}.", "text"), (example, "muted")), width - 1, 6)
    options = {name: key for verb in reversed(verbs(game).values()) for name, key in verb.options.items()}
    own = verbs(game)["set"].options
    for title, keys_by_name in (
        ("Keys for add and set", own),
        ("Options", {n: k for n, k in options.items() if own.get(n) is not k}),
    ):
        rows += [(), ((f" {title}", "heading"),)]
        for name, key in keys_by_name.items():
            rows += _pair(name + "=" * (key.value.bare is None), key.help, 11, width)
    return rows
