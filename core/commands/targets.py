"""Finds the things that a word names."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from dented.core.commands.tokenizer import Word, quote
from dented.core.errors import Incomplete, Refusal
from dented.core.state.records import Scene, T, Thing
from dented.core.state.world import World
from dented.core.text import cited, listed, nearest, normalize, word_starts

Named = TypeVar("Named", bound=Thing | Scene)


class NoMatch(Refusal):
    """A word names nothing."""


def _steps(typed: str) -> Iterator[Callable[[Thing | Scene], bool]]:
    yield lambda named: normalize(named.name) == typed
    yield lambda named: normalize(named.name).startswith(typed)
    yield lambda named: any(start.startswith(typed) for start in word_starts(named.name))


def matching(text: str, *groups: Sequence[Named]) -> list[Named]:
    """By exact name, then by its start, then by a word's start. At each step, earlier groups first."""
    for fits in _steps(normalize(text)):
        for group in groups:
            if found := [named for named in group if fits(named)]:
                return found
    return []


def only(text: str, found: Sequence[Named], label: Callable[[Named], str]) -> Named:
    if len(found) > 1:
        raise Refusal(f"{cited(text)} could be {listed(map(label, found), most=6)}. Say which.")
    return found[0]


def no_match(text: str, where: str, known: Sequence[Thing | Scene]) -> NoMatch:
    guess = nearest(text, [named.name for named in known])
    return NoMatch(f"Nothing {where} is called {cited(text)}." + (f" Did you mean {guess}?" if guess else ""))


def resolve(world: World[T], word: Word) -> list[T]:
    """One name, `owner.gear`, or either with `*`."""
    owner, *rest = word.split(".")
    if not owner.text or not all(part.text for part in rest):
        raise Incomplete(f"A name is missing in {cited(word.text)}. Write it as ilse or ilse.shield.")
    if owner.bare[0].isdigit():
        raise Refusal(f"{cited(word.text)} starts with a digit, so it is not a target. Put a name in quotes.")
    if not rest:
        try:
            return _in_scene(world, word)
        except NoMatch:
            if "." not in word.text.strip("."):
                raise
            return resolve(world, Word(word.text, "\0" + word.text[1:]))  # quoted whole: "Ilse.Old Shield"
    try:
        if len(rest) > 1:
            raise NoMatch(f"Gear has no gear of its own, so {cited(word.text)} names nothing.")
        return _owned(world, _in_scene(world, owner), rest[0])
    except Refusal:
        if exact := _exact(world, word.text):  # a full stop in a name: Dr.Vane
            return [only(word.text, exact, world.label)]
        raise


def _exact(world: World[T], text: str) -> list[T]:
    found = [thing for thing in world.find("name", normalize(text)) if world.is_here(thing)]
    return [thing for thing in found if not thing.owner] or found


def _starred(word: Word, *groups: Sequence[T]) -> list[T]:
    start = normalize(word.text[:-1])
    starting = ([thing for thing in group if normalize(thing.name).startswith(start)] for group in groups)
    return next(filter(None, starting), [])


def _in_scene(world: World[T], word: Word) -> list[T]:
    starred = word.bare.endswith("*")
    if not starred and (found := _exact(world, word.text)):
        return [only(word.text, found, world.label)]
    roots = world.roots()
    gear = world.here("owned")
    found = _starred(word, roots, gear) if starred else matching(word.text, roots, gear)
    if not found:
        raise no_match(word.text, "here", roots + gear)
    return found if starred else [only(word.text, found, world.label)]


def _owned(world: World[T], owners: list[T], word: Word) -> list[T]:
    found: list[T] = []
    for owner in owners:
        gear, typed = world.gear(owner), normalize(word.text)
        if word.bare.endswith("*"):
            found += _starred(word, gear)
        elif fitting := (
            [thing for thing in gear if normalize(thing.name) == typed]
            or [thing for thing in gear if thing.kind == typed]
            or matching(word.text, gear)
        ):
            found.append(only(word.text, fitting, world.label))
    if not found:
        raise no_match(word.text, f"on {listed(o.name for o in owners)}", world.gear(owners[0]))
    return found


def handle(name: str) -> str:
    """The easiest way to type a name."""
    plain = normalize(name)
    return plain if plain[:1].isalpha() else quote(name)


def address(world: World[Any], thing: Thing) -> str:
    """A word that names exactly this thing."""
    return f"{handle(world[thing.owner].name)}.{handle(thing.name)}" if thing.owner else handle(thing.name)
