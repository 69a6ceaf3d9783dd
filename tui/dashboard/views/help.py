"""Draws the help page from the key map and the verbs."""

from collections.abc import Iterable, Mapping
from typing import get_args

from dented.core.commands.args import EVERYWHERE
from dented.core.commands.registry import verbs
from dented.core.commands.verb import Topic, Verb
from dented.core.option_types import Option
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.tui.keymap import LINE_KEYS, Keymap, actions_of
from dented.tui.toolkit.text import BLANK_LINE, StyledLine, pad, paragraph, wrap

_TERM_WIDTH = 11
_BASICS = (
    "A command with no target applies to the marked rows, or else the selected one. A target is any "
    "unique start of a name: crate2, ilse.shield, orc,door or crate*. Damage is numbers or dice, each with "
    "an optional type. Every action is saved at once, and can be undone."
)
_LEGEND = (
    ("▶", "Has the turn"),
    ("✓", "Is marked; a letter there is its save"),
    ("Name▸", "Has gear folded into its row"),
    ("Fri2 +1", "A shortened condition, and one more that does not fit"),
    ("Sh20, Sh✗", "A shield's HP or die; broken. ↑ is raised"),
)
# The actions of the first page, each with any that shares its row.
_FIGHT_KEYS = (
    (("add",), "Add a door, a monster or a player from the catalogue"),
    (("up", "down", "jump"), "Select a row, or jump to one by name"),
    (("hit",), "Hit it: type the damage, and Enter. Tab tries other types"),
    (("mend",), "Heal or repair it: +5, and Enter"),
    (("block",), "Turn the last hit into a Shield Block"),
    (("wound",), "Give a wound, or call a pending one"),
    (("roll_initiative", "initiative"), "Roll the foes' initiative; type the players'"),
    (("next",), "Next turn"),
    (("strike",), "Whoever has the turn strikes the selected row"),
    (("condition", "conditions"), "Give a condition; list and end them"),
    (("mark", "mark_foes"), "Mark a row, or every foe, for one blast"),
    (("unfold", "fold", "detail"), "Unfold or fold its gear; read all about it"),
    (("undo",), "Undo anything. Every action is already saved"),
    (("menu", "quit"), "Search every other action; quit"),
)


def first_page(game: Game[Thing], keymap: Keymap, width: int) -> list[StyledLine]:
    """Draw the keys that play a fight."""
    available = {action.id for action in actions_of(game)}
    terms = []
    for ids, meaning in _FIGHT_KEYS:
        if ids[0] in available:
            terms.append(("0-9" if ids == ("hit",) else " ".join(map(keymap.label, ids)), meaning))
    return [((" The keys that play a fight", "heading"),), BLANK_LINE, *_definitions(terms, width)]


def help_page(game: Game[Thing], keymap: Keymap, width: int) -> list[StyledLine]:
    """Draw every key, command and option of a game, under headings."""
    keys = [("0-9", "Start a hit on the selected or marked rows")]
    keys += [(keymap.labels(action.id), action.help) for action in actions_of(game)]
    sections = {
        "Keys": _definitions(keys, width),
        "In the list": _definitions(_LEGEND, width),
        "While typing": _definitions(LINE_KEYS, width),
        "Commands": paragraph(_BASICS, width, "muted") + _options(EVERYWHERE, width),
    }
    for topic in get_args(Topic):
        sections[topic] = []
    for verb in verbs(game).values():
        sections[verb.topic] += _verb_rows(verb, width)
    sections["Keys for add and set"] = _options(verbs(game)["set"].options, width)
    sections["Options"] = _options(_options_of_other_verbs(game), width)

    rows: list[StyledLine] = []
    for heading, section in sections.items():
        if rows:
            rows.append(BLANK_LINE)
        rows.append(((f" {heading}", "heading"),))
        rows += section
    return rows


def _definitions(terms: Iterable[tuple[str, str]], width: int) -> list[StyledLine]:
    rows = []
    for term, meaning in terms:
        spans = [(f"  {pad(term, _TERM_WIDTH)} ", "key"), (meaning, "text")]
        rows += wrap(spans, width - 1, indent=_TERM_WIDTH + 3)
    return rows


def _options(options: Mapping[str, Option], width: int) -> list[StyledLine]:
    terms = [(option.label(name), option.description) for name, option in options.items()]
    return _definitions(terms, width)


def _options_of_other_verbs(game: Game[Thing]) -> dict[str, Option]:
    """Return the options that `set` lacks. Where verbs share a name, the earliest verb's is kept."""
    options: dict[str, Option] = {}
    for verb in reversed(list(verbs(game).values())):
        options.update(verb.options)
    set_options = verbs(game)["set"].options
    return {name: option for name, option in options.items() if set_options.get(name) is not option}


def _verb_rows(verb: Verb, width: int) -> list[StyledLine]:
    example = "" if verb.example == verb.name else f"  e.g. {verb.example}"
    return [
        *wrap([(f"  {verb.name} ", "key"), (verb.syntax.arguments, "title")], width - 1, indent=6),
        *wrap([(f"      {verb.help}.", "text"), (example, "muted")], width - 1, indent=6),
    ]
