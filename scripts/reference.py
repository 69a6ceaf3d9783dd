"""Prints docs/reference.md from the key map, the verbs and the subcommands.

Run it with: .venv/bin/python scripts/reference.py > docs/reference.md
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import get_args

from dented.core.commands.args import EVERYWHERE
from dented.core.commands.registry import verbs
from dented.core.commands.verb import Topic, Verb
from dented.core.option_types import Option
from dented.core.rules.games import game_ids, load_game
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.tui.cli.main import SUBCOMMANDS
from dented.tui.keymap import ACTIONS, LINE_KEYS, Keymap

GAMES = [load_game(name) for name in game_ids()]
MOST_CHOICES = 7  # an option with more values than this does not list them
Row = Sequence[str]


def table(heading: Row, rows: Iterable[Row]) -> Iterator[str]:
    """Yield the lines of a Markdown table, and a blank one after it."""
    rule = ["---"] * len(heading)
    for row in (heading, rule, *rows):
        cells = [cell.replace("|", "\\|") for cell in row]
        yield f"| {' | '.join(cells)} |"
    yield ""


def verb_table(declared: Iterable[Verb]) -> Iterator[str]:
    """Yield a table of verbs, in the order of their groups."""
    in_order = sorted(declared, key=lambda verb: get_args(Topic).index(verb.topic))
    rows = [(f"`{verb.usage}`", verb.help, f"`{verb.example}`") for verb in in_order]
    return table(("Command", "Does", "Example"), rows)


def option_row(name: str, option: Option, used_on: Iterable[str]) -> Row:
    """Return an option as it is typed, what it means, and where it applies."""
    meaning = option.description
    choices = option.value.words
    if not option.is_flag and 1 < len(choices) <= MOST_CHOICES:
        meaning += f" ({', '.join(choices)})"
    return f"`{option.label(name)}`", meaning, ", ".join(used_on)


def verb_option_rows(declared: Mapping[str, Verb]) -> Iterator[Row]:
    """Yield a row for each option of a verb other than `add` and `set`, naming the verbs that take it."""
    options: dict[tuple[str, str], Option] = {}
    users: dict[tuple[str, str], list[str]] = {}
    for verb in declared.values():
        if verb.name in ("add", "set"):
            continue
        for name, option in verb.options.items():
            options.setdefault((name, option.description), option)
            users.setdefault((name, option.description), []).append(verb.name)
    for (name, meaning), option in options.items():
        yield option_row(name, option, users[name, meaning])


def is_in_every_game(verb: Verb) -> bool:
    """Return whether each game has this verb, with the same usage and help."""
    for game in GAMES:
        other = verbs(game).get(verb.name)
        if other is None or other.usage != verb.usage or other.help != verb.help:
            return False
    return True


def keys_section() -> Iterator[str]:
    """Yield the section on the dashboard's keys."""
    yield "## Keys\n"
    yield "The name is the one that [the settings file](dashboard.md#settings) uses.\n"
    keymap = Keymap()
    rows = [("0 to 9", "Start a hit on the selected or marked rows", "")]
    rows += [(keymap.labels(action.id), action.help, f"`{action.id}`") for action in ACTIONS]
    yield from table(("Key", "Does", "Name"), rows)
    yield from table(("While typing", "Does"), LINE_KEYS)


def shared_section() -> Iterator[str]:
    """Yield the section on the commands and options that all games have."""
    yield "## Commands of every game\n"
    yield from verb_table(verb for verb in verbs(GAMES[0]).values() if is_in_every_game(verb))
    rows = [option_row(name, option, ["any command"]) for name, option in EVERYWHERE.items()]
    yield from table(("Option", "Means", "On"), rows)


def game_section(game: Game[Thing]) -> Iterator[str]:
    """Yield the section on one game's own commands, options and keys."""
    declared = verbs(game)
    yield f"## {game.title} (`{game.id}`)\n"
    yield from verb_table(verb for verb in declared.values() if not is_in_every_game(verb))
    yield from table(("Option", "Means", "On"), verb_option_rows(declared))
    yield f"Bare kinds: {', '.join(game.kinds)}. Damage: {', '.join(declared['hit'].syntax.words)}.\n"
    yield "These are the keys of `add`, `set` and a pack's items (`state` is for `set` alone):\n"
    keys = declared["set"].options
    rows = [option_row(name, option, option.kinds or ["any"]) for name, option in keys.items()]
    yield from table(("Key", "Means", "Kinds"), rows)
    if game.condition_keys:
        yield "These are the keys of a pack's conditions:\n"
        keys = game.condition_keys
        yield from table(
            ("Key", "Means"), [(f"`{name}`", option.description) for name, option in keys.items()]
        )


def shell_section() -> Iterator[str]:
    """Yield the section on the subcommands."""
    yield "## The shell\n"
    yield "`dented` alone opens the last session. Each call has `--help`; see [scripts](scripting.md).\n"
    rows = [(f"`dented {name}`", subcommand.help) for name, subcommand in SUBCOMMANDS.items()]
    yield from table(("Call", "Does"), rows)


def page() -> Iterator[str]:
    """Yield every line of the reference."""
    yield "# Keys and commands\n"
    yield "`scripts/reference.py` writes this page from the program's own declarations."
    yield "[The command language](language.md) explains targets, damage and dice.\n"
    yield from keys_section()
    yield from shared_section()
    for game in GAMES:
        yield from game_section(game)
    yield from shell_section()


if __name__ == "__main__":
    print("\n".join(page()).rstrip())
