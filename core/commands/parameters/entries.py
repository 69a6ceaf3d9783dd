"""Parameters that name an entry of the packs."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dented.core import limits
from dented.core.catalogue import ADDABLE, Entry, ScopedCatalogue
from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, Surroundings, declared
from dented.core.commands.parameters.options import thing_keys
from dented.core.commands.parameters.values import as_name
from dented.core.commands.tokenizer import Word, split_words
from dented.core.errors import Refusal
from dented.core.option_types import Keys, whole
from dented.core.rules.interface import Game
from dented.core.state.records import T

COPIES_WORD = re.compile(r"[x×](-?[0-9]+)")
_MOST_WORDS = 4  # in the name of an entry that is typed without quotes


def find_entry(game: Game[T], catalogue: ScopedCatalogue, word: str) -> Entry:
    """Find a bare kind, or else a pack's item or material."""
    if word.lower() in game.kinds:
        return Entry.bare(word.lower())
    if entry := catalogue.get(ADDABLE, word):
        return entry
    refusal = catalogue.whole.missing("entry", ADDABLE, word, game.kinds)
    if "creature" in game.kinds and not (catalogue.pack or refusal.suggestion):
        refusal.advising(
            f"To make your own, start from a bare kind: add creature {game.examples['creature']}"
        )
    raise refusal


def _is_copies(word: Word) -> bool:
    return bool(COPIES_WORD.fullmatch(word.keyword))


class _AddableEntry(Parameter[Entry]):
    usage = "WHAT"
    sections = ADDABLE

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        yield from surroundings.game.kinds
        yield from (entry.id for entry in surroundings.packs.entries(self.sections))

    def prepare(self, args: Args, context: Context) -> None:
        """Read a first word that is also a flag as the entry, as in `add buckler`."""
        first = next(split_words(args.line, args.start), None)
        if first and first.keyword in args.options and all(map(_is_copies, args.words)):
            del args.options[first.keyword]
            args.words.insert(0, first)

    def read(self, args: Args, context: Context, later: Later) -> Entry:
        """Take the first word, or the first few if together they name an entry: `wood door`."""
        first = args.take("something to add")
        others = [word for word in args.words if not _is_copies(word)][: _MOST_WORDS - 1]
        while others:
            if entry := context.catalogue.get(ADDABLE, " ".join(word.text for word in (first, *others))):
                args.words = [word for word in args.words if word not in others]
                return entry
            others.pop()
        return find_entry(context.game, context.catalogue, first.text)


class _Copies(Parameter[int]):
    usage = "[xN]"
    is_optional = True

    def read(self, args: Args, context: Context, later: Later) -> int:
        for word in args.words:
            if match := COPIES_WORD.fullmatch(word.keyword):
                args.words.remove(word)
                try:
                    return whole(match[1], 1, limits.COPIES)
                except Refusal as refusal:
                    raise refusal.within("Copies") from None
        return 1


class Addition(NamedTuple):
    """What to add, as `add`, an encounter's line or a line of gear gives it."""

    entry: Entry
    copies: int
    name: str
    keys: Keys


def addition(
    entry: Entry = declared(_AddableEntry()),
    copies: int = declared(_Copies()),
    name: str = as_name("[as NAME]"),
    keys: Keys = thing_keys(new=True),
) -> Addition:
    """Declare the parameters that say what to add."""
    return Addition(entry, copies, name, keys)


class _Encounter(Parameter[Entry]):
    usage = "ENCOUNTER"
    sections = ("encounters",)

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        return (entry.id for entry in surroundings.packs.entries(self.sections))

    def read(self, args: Args, context: Context, later: Later) -> Entry:
        return context.catalogue.need("encounters", args.take("an encounter").text, "encounter")


def encounter_entry() -> Entry:
    """Declare one of the packs' encounters."""
    return declared(_Encounter())
