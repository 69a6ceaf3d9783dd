"""Every verb of a game, and finding the one that a line starts with."""

import re
from functools import cache
from importlib import import_module

from dented.core.commands.verb import Verb
from dented.core.commands.verbs import (
    add,
    conditions,
    edit,
    history,
    initiative,
    notes,
    packs,
    queries,
    scenes,
)
from dented.core.errors import Incomplete, Unknown
from dented.core.rules.games import game_ids, load_game
from dented.core.rules.interface import Game
from dented.core.spelling import unknown
from dented.core.state.records import Thing

_SHARED = (add, edit, notes, conditions, initiative, scenes, packs, history, queries)
_FIRST_WORD = re.compile(r"\s*(\S+)")


@cache
def verbs(game: Game[Thing]) -> dict[str, Verb]:
    """Give a game's verbs by name: its own, then those that all games share."""
    modules = (import_module(f"dented.core.rules.{game.id}.verbs.table"), *_SHARED)
    return {declared.name: Verb(declared, game) for module in modules for declared in module.VERBS}


def find_verb(game: Game[Thing], line: str) -> tuple[Verb, int]:
    """Find the verb of a line, and the position at which its words begin."""
    first = _FIRST_WORD.match(line)
    if not first:
        raise Incomplete("Type a command, such as: add wood as Table")
    word = first[1]
    name = word.lower()
    if verb := verbs(game).get(name):
        return verb, first.end()

    begun = [known for known in verbs(game) if known.startswith(name)]
    if begun and not line[first.end() :].strip():
        refusal = unknown("command", word, begun)
        raise Incomplete(refusal.reason, word=word, suggestion=refusal.suggestion, choices=begun)
    for other in map(load_game, game_ids()):
        if name in verbs(other):
            raise Unknown(f"'{name}' belongs to {other.title}. This session plays {game.title}.", word=word)
    raise unknown("command", word, verbs(game))
