"""Every verb of a game, and finding the one that a line starts with."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from dented.core.commands.verb import Declaration, Verb
from dented.core.commands.verb_modules import verb_modules
from dented.core.errors import Incomplete, Unknown
from dented.core.rules.games import game_ids, load_game
from dented.core.rules.interface import Game
from dented.core.spelling import unknown
from dented.core.state.records import Thing

_FIRST_WORD = re.compile(r"\s*(\S+)")


class _Verbs(Mapping[str, Verb]):
    """A game's verbs by name. Each is imported when it is first asked for."""

    def __init__(self, game: Game[Thing]) -> None:
        self._game = game
        self._modules = verb_modules(game.id)
        self._loaded: dict[str, Verb] = {}

    def __getitem__(self, name: str) -> Verb:
        if name not in self._loaded:
            members = vars(import_module(self._modules[name])).values()
            (declared,) = (each for each in members if isinstance(each, Declaration) and each.name == name)
            self._loaded[name] = Verb(declared, self._game)
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)


@cache
def verbs(game: Game[Thing]) -> Mapping[str, Verb]:
    """Give a game's verbs by name: its own, then those that all games share."""
    return _Verbs(game)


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
        if name in verb_modules(other.id):
            raise Unknown(f"'{name}' belongs to {other.title}. This session plays {game.title}.", word=word)
    raise unknown("command", word, verbs(game))
