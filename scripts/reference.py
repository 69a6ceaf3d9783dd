"""Prints docs/reference.md from the key map, the verbs and the shell's parsers.

Run it with: .venv/bin/python scripts/reference.py > docs/reference.md
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from dented.core.commands.engine import verbs
from dented.core.commands.verb import EVERYWHERE, Group, Verb
from dented.core.option_types import Option
from dented.core.rules import game_ids, load_game
from dented.tui.cli.main import COMMANDS
from dented.tui.keymap import ACTIONS, LINE_KEYS, Keymap

GAMES = [load_game(name) for name in game_ids()]


def table(*rows: Iterable[str]) -> Iterator[str]:
    head, *body = ([cell.replace("|", "\\|") for cell in row] for row in rows)
    yield from (f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))
    yield ""


def verb_table(declared: list[Verb]) -> Iterator[str]:
    declared = sorted(declared, key=lambda verb: get_args(Group).index(verb.group))
    return table(
        ("Command", "Does", "Example"), *((f"`{v.usage}`", v.help, f"`{v.example}`") for v in declared)
    )


def key_row(name: str, key: Option, where: Iterable[str]) -> tuple[str, str, str]:
    words = key.value.words
    choices = f" ({', '.join(words)})" if 1 < len(words) <= 7 and key.value.bare is None else ""
    return f"`{name}{'=' * (key.value.bare is None)}`", key.help + choices, ", ".join(where)


def option_rows(declared: Mapping[str, Verb]) -> Iterator[tuple[str, str, str]]:
    users: dict[tuple[str, str], tuple[Option, list[str]]] = {}
    for verb in (verb for verb in declared.values() if verb.name not in ("add", "set")):
        for name, key in verb.options.items():
            users.setdefault((name, key.help), (key, []))[1].append(verb.name)
    return (key_row(name, key, where) for (name, _), (key, where) in users.items())


def page() -> Iterator[str]:
    yield "# Keys and commands\n"
    yield "`scripts/reference.py` writes this page from the program's own declarations."
    yield "[The command language](language.md) explains targets, damage and dice.\n"
    yield "## Keys\n"
    yield "The name is the one that [the settings file](dashboard.md#settings) uses.\n"
    keys = [(Keymap().labels(action.id), action.help, f"`{action.id}`") for action in ACTIONS]
    yield from table(
        ("Key", "Does", "Name"), ("0 to 9", "Start a hit on the selected or marked rows", ""), *keys
    )
    yield from table(("While typing", "Does"), *LINE_KEYS)
    first, *others = map(verbs, GAMES)
    shared = [
        v
        for v in first.values()
        if all(v.name in o and (o[v.name].usage, o[v.name].help) == (v.usage, v.help) for o in others)
    ]
    yield "## Commands of every game\n"
    yield from verb_table(shared)
    yield from table(
        ("Option", "Means", "On"), *(key_row(n, key, ["any command"]) for n, key in EVERYWHERE.items())
    )
    for game in GAMES:
        declared = verbs(game)
        yield f"## {game.title} (`{game.id}`)\n"
        yield from verb_table(
            [verb for verb in declared.values() if verb.name not in {v.name for v in shared}]
        )
        yield from table(("Option", "Means", "On"), *option_rows(declared))
        yield f"Bare kinds: {', '.join(game.kinds)}. Damage types: {', '.join(declared['hit'].words)}.\n"
        yield "These are the keys of `add`, `set` and a pack's items (`state` is for `set` alone):\n"
        rows = (key_row(name, key, key.kinds or ["any"]) for name, key in declared["set"].options.items())
        yield from table(("Key", "Means", "Kinds"), *rows)
    yield "## The shell\n"
    yield "`dented` alone opens the last session. Each call has `--help`; see [scripts](scripting.md).\n"
    yield from table(("Call", "Does"), *((f"`dented {name}`", text) for name, (_, text) in COMMANDS.items()))


if __name__ == "__main__":
    print("\n".join(page()).rstrip())
