"""Finds the things that a word names."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from dented.core.commands.tokenizer import QUOTED, Word, quote
from dented.core.errors import Ambiguous, Incomplete, NoSuchTarget, Refusal
from dented.core.rules.interface import Game
from dented.core.spelling import holding, nearest, shortlist
from dented.core.state.packed import Listed
from dented.core.state.records import T
from dented.core.state.world import World
from dented.core.text import cited, listed, normalize, spelling, word_starts

SIDES = ("party", "foes")


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_HasName)


def matching(text: str, *groups: Sequence[Named]) -> list[Named]:
    """Match by exact name, then by its start, then by a word's start. At each stage, earlier groups win.

    Accents count only where they tell names apart.
    """
    typed = normalize(text)
    spelt = spelling(text)
    stages: tuple[Callable[[str, str], bool], ...] = (  # each is given a name, and the same normalized
        lambda name, plain: plain == typed,
        lambda name, plain: plain.startswith(typed),
        lambda name, plain: _has_word_starting(name, typed),
    )
    if spelt != typed:
        stages = (
            lambda name, plain: spelling(name) == spelt,
            lambda name, plain: spelling(name).startswith(spelt),
            *stages,
        )
    candidates = []
    for group in groups:
        with_plain_names = ((named, normalize(named.name)) for named in group)
        candidates.append([(named, plain) for named, plain in with_plain_names if typed in plain])
    for fits in stages:
        for pairs in candidates:
            if found := [named for named, plain in pairs if fits(named.name, plain)]:
                return _best_spelt(text, found) if fits is stages[0] else found
    return []


def _has_word_starting(name: str, typed: str) -> bool:
    return f" {typed}" in " ".join(("", *word_starts(name)))


def _best_spelt(text: str, found: list[Named]) -> list[Named]:
    """Of several whose whole name a word is, keep those that have its accents too, if any do."""
    return [named for named in found if spelling(named.name) == spelling(text)] or found


def only(text: str, found: Sequence[Named], label: Callable[[Named], str]) -> Named:
    """Give the one match for a word, or refuse it as ambiguous."""
    if len(found) > 1:
        labels = [label(named) for named in found]
        raise Ambiguous(
            f"{cited(text)} could be {listed(labels, most=6)}. Say which.", word=text, choices=labels
        )
    return found[0]


def _no_match(text: str, where: str, known: Sequence[Listed]) -> NoSuchTarget:
    guess = nearest(text, dict.fromkeys(thing.name for thing in known))
    return NoSuchTarget(f"Nothing {where} is called {cited(text)}.", word=text, suggestion=guess or "")


def side_named(world: World[T], word: Word) -> str:
    """Give `party` or `foes` if a word starts with that, and no thing has exactly that name."""
    first = word.split(".")[0].keyword
    return first if first in SIDES and not _with_exact_name(world, first) else ""


def resolve_side(game: Game[T], world: World[T], word: Word) -> list[T]:
    """Find a side's creatures and hazards that are still in play, or with `party.shield`, their gear."""
    side, *rest = word.split(".")
    in_play = [thing for thing in world.actors() if not game.is_out(thing)]
    members = [thing for thing in in_play if thing.pc == (side.keyword == "party")]
    if not members:
        raise NoSuchTarget(f"None of the {side.keyword} is here and still in play.", word=side.text)
    return _gear_of(world, members, rest[-1]) if rest else members


def resolve(world: World[T], word: Word) -> list[T]:
    """Find what one name, `owner.gear`, or either with `*` means in the current scene."""
    owner, *rest = word.split(".")
    if not owner.text or not all(part.text for part in rest):
        raise Incomplete(f"A name is missing in {cited(word.text)}. Write it as ilse or ilse.shield.")
    if owner.bare[0].isdigit():
        raise Refusal(f"{cited(word.text)} starts with a digit, so it is not a target. Put a name in quotes.")
    if not rest:
        try:
            return _in_scene(world, word)
        except NoSuchTarget:
            if "." not in word.text.strip("."):
                raise
            return resolve(world, Word(word.text, QUOTED + word.text[1:]))  # quoted whole: "Ilse.Old Shield"
    try:
        if len(rest) > 1:
            raise NoSuchTarget(f"Gear has no gear of its own, so {cited(word.text)} names nothing.")
        return _gear_of(world, _in_scene(world, owner), rest[0])
    except Refusal:
        if exact := _with_exact_name(world, word.text):  # a full stop in a name: Dr.Vane
            return [only(word.text, exact, world.label)]
        raise


def _with_exact_name(world: World[T], text: str) -> list[T]:
    found = [thing for thing in world.named(text) if world.is_here(thing)]
    found = _best_spelt(text, found)
    return [thing for thing in found if not thing.owner] or found


def _starred(word: Word, things: Sequence[Named]) -> list[Named]:
    """Match `crate*`."""
    start = normalize(word.text.removesuffix("*"))
    return [thing for thing in things if normalize(thing.name).startswith(start)]


def names_holding(world: World[T], text: str) -> tuple[list[Listed], list[Listed]]:
    """List the scene's `roots`, and then its gear, whose names have some text in them."""
    return world.here_by_name(partial(holding, normalize(text)))


def spelt_like(world: World[T], text: str) -> tuple[list[Listed], list[Listed]]:
    """List the scene's `roots`, and then its gear, that some text could be a misspelling of."""
    return world.here_by_name(partial(shortlist, text))


def likely_meant(world: World[T], text: str) -> Sequence[Listed]:
    """Do as `matching` on the scene's `roots` and its gear, without trying every name."""
    if not text:
        return world.roots_starting("")
    return named_or_begun(world, text) or matching(text, *names_holding(world, text))


def named_or_begun(world: World[T], text: str) -> Sequence[Listed]:
    """Give those matches of `likely_meant` that an index finds: whole names, or else starts of `roots`."""
    exact = _with_exact_name(world, text)
    if exact and (text.isascii() or spelling(exact[0].name) == spelling(text)):
        return exact
    return world.roots_starting(normalize(text)) if text.isascii() else []


def _in_scene(world: World[T], word: Word) -> list[T]:
    found: Sequence[Listed]
    is_starred = word.bare.endswith("*")
    if is_starred:
        start = word.text.removesuffix("*")
        found = world.roots_starting(normalize(start)) or _starred(word, names_holding(world, start)[1])
    else:
        found = likely_meant(world, word.text)
    if not found:
        roots, gear = spelt_like(world, word.text)
        raise _no_match(word.text, "here", roots + gear)
    if not is_starred:
        found = [only(word.text, found, world.label)]
    return [world[thing.id] for thing in found]


def _gear_of(world: World[T], owners: list[T], word: Word) -> list[T]:
    typed = normalize(word.text)
    found: list[T] = []
    for owner in owners:
        gear = world.gear(owner)
        if word.bare.endswith("*"):
            found += _starred(word, gear)
            continue
        by_name = _best_spelt(word.text, [thing for thing in gear if normalize(thing.name) == typed])
        by_kind = [thing for thing in gear if thing.kind == typed]
        if fitting := by_name or by_kind or matching(word.text, gear):
            found.append(only(word.text, fitting, world.label))
    if not found:
        raise _no_match(word.text, f"on {listed(owner.name for owner in owners)}", world.gear(owners[0]))
    return found


def handle(name: str) -> str:
    """Give the easiest way to type a name."""
    plain = spelling(name)
    return plain if plain[:1].isalpha() else quote(name)


def address(world: World[T], thing: Listed, spell: Callable[[str], str] = handle) -> str:
    """Write a word that names exactly this thing."""
    if thing.owner:
        return f"{spell(world[thing.owner].name)}.{spell(thing.name)}"
    return spell(thing.name)
