"""The words that could finish a line: verbs, names, entries, damage types and options."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from dented.core.commands.args import EVERYWHERE, Syntax
from dented.core.commands.parameter import Parameter, Surroundings
from dented.core.commands.parameters.entries import COPIES_WORD
from dented.core.commands.registry import verbs
from dented.core.commands.targets import SIDES, address, handle, likely_meant, matching, resolve
from dented.core.commands.tokenizer import Word, split_words
from dented.core.commands.verb import Verb
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import Option
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.core.state.world import World

MOST = 40


class Completions(NamedTuple):
    """Where the unfinished word starts, and what could stand there."""

    start: int
    words: list[str]


def complete(surroundings: Surroundings, line: str, *, selected: bool = False) -> Completions:
    """List the ways to finish a line's last word. If a row is `selected`, names come after other words."""
    typed = re.split(r"\s", line)[-1]
    nothing = Completions(len(line), [])
    try:
        earlier = list(split_words(line.removesuffix(typed)))
    except Incomplete:
        return nothing
    if not earlier:
        return _ending(line, typed, verbs(surroundings.game))
    verb = verbs(surroundings.game).get(earlier[0].keyword)
    if verb is None or typed.count('"') % 2:
        return nothing

    options = {**verb.options, **EVERYWHERE}
    clauses = {parameter.clause: parameter for parameter in verb.parameters if parameter.clause}
    clause = clauses.get(earlier[-1].keyword) if len(earlier) == 2 or not verb.syntax.is_raw else None
    if clause and clause.names_things:
        name = typed.rpartition(",")[2]
        return Completions(len(line) - len(name), _names(surroundings.world, name))
    if clause or verb.syntax.is_raw:
        return nothing
    if "=" in typed:
        option = options.get(typed.partition("=")[0].lower())
        if option and option.value.names_thing:
            name = typed.partition("=")[2]
            return Completions(len(line) - len(name), _names(surroundings.world, name))
        return _ending(line, re.split("[,=]", typed)[-1], _values(surroundings, option))

    positional = _positional(earlier[1:], verb.syntax)
    if verb.sections and not positional:  # an entry may share its name with a flag, as in `add buckler`
        positional = earlier[1:2]
    expected, is_begun = _expected(verb, positional)
    names = []
    if any(parameter.names_things for parameter in expected):
        typed = typed.rpartition(",")[2]
        names = _names(surroundings.world, typed, expected)
    offered = (word for each in expected for word in each.completions(surroundings, is_begun=is_begun))
    words = _starting(offered, typed)
    keys = []
    if typed:
        if not names or expected[-1].is_optional:  # else an option can wait until the line has what it needs
            keys += _starting([*clauses, *(key.label(name) for name, key in options.items())], typed)
        keys += _starting((word for key in options.values() for word in key.bare_words), typed)
    found = [*words, *names, *keys] if selected else [*names, *words, *keys]
    return Completions(len(line) - len(typed), found[:MOST])


def _positional(words: Sequence[Word], syntax: Syntax) -> list[Word]:
    """Leave out the options and clauses."""
    found = []
    rest = iter(words)
    for word in rest:
        if word.keyword in syntax.clauses:
            next(rest, None)
        elif "=" not in word.bare and not syntax.standing_alone(word.keyword):
            found.append(word)
    return found


def _expected(verb: Verb, words: Sequence[Word]) -> tuple[list[Parameter[Any]], bool]:
    """List the parameters that could take the word after these, and say if the first has had one already."""
    waiting = [parameter for parameter in verb.parameters if parameter.place == "position"]
    is_begun = False
    for word in words:
        while len(waiting) > 1 and _is_passed_over(waiting, word):
            waiting.pop(0)
        if waiting and waiting[0].takes_rest:
            is_begun = True
        elif waiting:
            waiting.pop(0)
    for count, parameter in enumerate(waiting, 1):
        if not parameter.is_optional:
            return waiting[:count], is_begun
    return waiting, is_begun


def _is_passed_over(waiting: Sequence[Parameter[Any]], word: Word) -> bool:
    first, *later = waiting
    is_for_later = any(word.keyword in parameter.keywords for parameter in later)
    return first.is_optional and (is_for_later or not first.accepts(word))


def _starting(words: Iterable[str], typed: str) -> list[str]:
    typed = typed.lower()
    return list(islice((word for word in words if word.startswith(typed)), MOST))


def _ending(line: str, typed: str, words: Iterable[str]) -> Completions:
    return Completions(len(line) - len(typed), _starting(words, typed))


def _values(surroundings: Surroundings, option: Option | None) -> Iterable[str]:
    if option is None:
        return ()
    if option.value.section:
        return (entry.id for entry in surroundings.packs.entries((option.value.section,)))
    return option.value.words


def _names(world: World[Thing], typed: str, expected: Sequence[Parameter[Any]] = ()) -> list[str]:
    owner, dot, start = typed.partition(".")
    if dot:
        try:
            thing = resolve(world, Word(owner, owner))[0]
        except Refusal:
            return []
        members = _starting(
            (handle(name) for each in expected for name in each.after_dot(world, thing)), start
        )
        gear = [handle(item.name) for item in matching(start, world.gear(thing))[:MOST]]
        is_only_members = members and expected[0].after_dot(world, thing)
        return [f"{owner}.{name}" for name in (members if is_only_members else [*gear, *members])]
    if typed[:1].isdigit() or typed.startswith(("+", "-")) or typed.endswith("*") or ":" in typed:
        return []
    things = likely_meant(world, typed)
    sides = _starting(SIDES, typed) if typed else []
    return [*(address(world, thing) for thing in things[:MOST]), *(side for side in sides if not things)]


class EntrySearch(NamedTuple):
    """A line that names an entry of the packs, split round the words that search for it."""

    verb: Verb
    query: str
    rest: str


@lru_cache(maxsize=8)  # a frame asks many times
def entry_search(game: Game[Thing], line: str) -> EntrySearch | None:
    """Split a line such as `add wood do x2`. None unless it has a verb that takes an entry, and a space."""
    name, space, text = line.lstrip().partition(" ")
    verb = verbs(game).get(name.lower())
    if not (space and verb and verb.sections):
        return None
    end = 0
    with suppress(Incomplete):  # a quote is open
        for word in split_words(text):
            if word.quoted or "=" in word.bare or (end and _ends_search(verb, word.keyword)):
                break
            end = word.end
    return EntrySearch(verb, text[:end].strip(), text[end:].lstrip())


def _ends_search(verb: Verb, word: str) -> bool:
    """Tell whether a word is a flag, a clause or a number of copies, or begins one of the last two."""
    if word != "anyway" and verb.syntax.standing_alone(word):
        return True
    if not verb.syntax.clauses:
        return False
    return bool(COPIES_WORD.fullmatch(f"{word}1")) or any(
        clause.startswith(word) for clause in verb.syntax.clauses
    )
