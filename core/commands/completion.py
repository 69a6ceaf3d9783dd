"""The words that could finish a line: verbs, names, entries, damage types and options."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from dented.core.blueprints import ADDABLE
from dented.core.commands.engine import verbs
from dented.core.commands.targets import address, handle, matching, resolve
from dented.core.commands.tokenizer import Word
from dented.core.commands.verb import EVERYWHERE, Verb
from dented.core.errors import Refusal
from dented.core.option_types import Option
from dented.core.session import Session
from dented.core.state.world import World
from dented.core.text import normalize

MOST = 40
_NAME_FOLLOWS = ("on", "for", "before", "after")


def complete(session: Session, line: str, *, selected: bool = False) -> tuple[int, list[str]]:
    """Where the unfinished word starts, and what could stand there. Names are last if one is `selected`."""
    *earlier, word = re.split(r"\s+", line.lstrip())
    earlier = [text.lower() for text in earlier]
    if not earlier:
        return len(line) - len(word), _starting(verbs(session.game), word)
    verb = verbs(session.game).get(earlier[0])
    if verb is None or line.count('"') % 2 or earlier[-1] == "as" or (verb.raw and earlier[1:] != ["on"]):
        return len(line), []
    options = {**verb.options, **EVERYWHERE}
    if "=" in word:
        name, _, value = word.partition("=")
        if "," in word:  # the last of a list
            value = re.split("[,=]", word)[-1]
        return len(line) - len(value), _starting(_values(session, name.lower(), options), value)
    found: list[str] = []
    is_second = len(earlier) == 1
    if earlier[-1] in _NAME_FOLLOWS or (is_second and verb.takes_target) or verb.name == "give":
        word = word.rpartition(",")[2]
        found = _names(session.world, word)
    elif is_second:
        found = _starting(_subjects(session, verb), word)
    if earlier[-1] not in _NAME_FOLLOWS:
        keys = [name + "=" * (key.value.bare is None) for name, key in options.items()]
        # A damage type can only follow an amount.
        own = _own_words(session.world, verb) if not (is_second and "DAMAGE" in verb.syntax) else []
        words = _starting([*own, *verb.clauses, *keys] if word else own, word)
        found = (
            [w for w in words if w in own] + found + [w for w in words if w not in own]
            if selected
            else found + words
        )
    return len(line) - len(word), found[:MOST]


def _own_words(world: World[Any], verb: Verb) -> list[str]:
    if verb.name != "uncond":
        return list(verb.words)
    names = (condition.name for thing in world.here("affected") for condition in thing.conditions)
    return [name.replace(" ", "-") for name in dict.fromkeys(names)]


def _starting(words: Iterable[str], typed: str) -> list[str]:
    typed = typed.lower()
    return list(islice((word for word in words if word.startswith(typed)), MOST))


def _values(session: Session, name: str, options: dict[str, Option]) -> Iterable[str]:
    if name == "material":
        return (entry.id for entry in session.catalogue.entries(("materials",)))
    return options[name].value.words if name in options else ()


def _subjects(session: Session, verb: Verb) -> Iterator[str]:
    if verb.name == "scene":
        yield from (handle(scene.name) for scene in session.world.scenes())
    elif verb.name in ("add", "load"):
        yield from session.game.kinds if verb.name == "add" else ()
        yield from (
            e.id for e in session.catalogue.entries(ADDABLE if verb.name == "add" else ("encounters",))
        )


def _names(world: World[Any], word: str) -> list[str]:
    owner, dot, start = word.partition(".")
    if not dot:
        if word[:1].isdigit() or word[:1] in ("+", "-") or word.endswith("*") or ":" in word:
            return []
        things = matching(word, world.roots()) or matching(word, world.here("owned"))
        return [address(world, thing) for thing in things[:MOST]]
    try:
        gear = (thing for holder in resolve(world, Word(owner, owner))[:1] for thing in world.gear(holder))
    except Refusal:
        return []
    return [f"{owner}.{handle(thing.name)}" for thing in matching(normalize(start), list(gear))]
