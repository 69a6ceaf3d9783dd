"""Parameters that take numbers, dice, keywords and text, by their position."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, declared
from dented.core.commands.tokenizer import Word
from dented.core.dice import notation
from dented.core.dice.notation import Dice
from dented.core.option_types import SIGNED, Value
from dented.core.text import checked_name, listed

V = TypeVar("V")
W = TypeVar("W", bound=str)
_SIGNS = "+-–−*×/"


class _OneValue(Parameter[V]):
    def __init__(self, usage: str, what: str, value: Value[V], *, is_optional: bool = False) -> None:
        self.usage = usage
        self.what = what
        self.value = value
        self.is_optional = is_optional
        self.keywords = self.words = value.words

    def read(self, args: Args, context: Context, later: Later) -> Any:
        if self.is_optional and not args.words:
            return None
        return self.value.read(args.take(self.what).text)


def value(usage: str, what: str, of: Value[V]) -> V:
    """Declare one word of a given type. `what` describes it, should it be missing."""
    return declared(_OneValue(usage, what, of))


def optional_value(usage: str, of: Value[V]) -> V | None:
    """Declare one word of a given type, which may be left out."""
    return declared(_OneValue(usage, "", of, is_optional=True))


class _Keyword(Parameter[Any]):
    def __init__(self, usage: str, words: tuple[str, ...], *, is_optional: bool) -> None:
        self.usage = usage
        self.keywords = self.words = words
        self.is_optional = is_optional

    def accepts(self, word: Word) -> bool:
        return word.keyword in self.keywords

    def read(self, args: Args, context: Context, later: Later) -> str | bool:
        if args.words and self.accepts(args.words[0]):
            word = args.words.pop(0).keyword
            return True if self.is_optional else word
        if self.is_optional:
            return False
        raise args.lacks(listed(f"'{word}'" for word in self.words))


def keyword(*words: W) -> W:
    """Declare one of a few words, which must be typed in full."""
    chosen: W = declared(_Keyword("|".join(words), words, is_optional=False))
    return chosen


def optional_keyword(word: str, usage: str = "") -> bool:
    """Declare a word that may stand at this position, and read whether it does."""
    is_there: bool = declared(_Keyword(usage, (word,), is_optional=True))
    return is_there


def take_sum(args: Args, what: str) -> str:
    """Take the words of one sum of dice, which may be typed with spaces."""
    text = args.take(what).text
    while args.words and (text[-1:] in _SIGNS or args.words[0].text[:1] in _SIGNS):
        text += args.words.pop(0).text
    return text


class _DiceAmount(Parameter[Dice]):
    def __init__(self, usage: str, what: str) -> None:
        self.usage = usage
        self.what = what

    def read(self, args: Args, context: Context, later: Later) -> Dice:
        return notation.parse(take_sum(args, self.what))


def dice(usage: str, what: str) -> Dice:
    """Declare a number or dice, which may be typed with spaces: `2d8 + 8`."""
    return declared(_DiceAmount(usage, what))


class Check(NamedTuple):
    """A total that was called at the table (17), or a modifier to roll with (+7)."""

    number: int
    is_modifier: bool


def _read_check(raw: object) -> Check:
    text = notation.plain_signs(str(raw))
    return Check(SIGNED.read(text), text[0] in "+-")


CHECK = Value(_read_check, SIGNED.schema)


class _CheckResult(Parameter[Any]):
    def __init__(self, usage: str, what: str, *, is_optional: bool) -> None:
        self.usage = usage
        self.what = what
        self.is_optional = is_optional

    def read(self, args: Args, context: Context, later: Later) -> Check | None:
        if self.is_optional and not args.words:
            return None
        text = args.take(self.what).text
        if text in ("", "+", "-"):
            raise args.lacks(self.what)
        return CHECK.read(text)


def total_or_modifier(usage: str, what: str, *, is_optional: bool = False) -> Check:
    """Declare a called total, or with a sign a modifier to roll with. An optional one can read as None."""
    check: Check = declared(_CheckResult(usage, what, is_optional=is_optional))
    return check


class _NewName(Parameter[str]):
    usage = "NAME"

    def claims(self, words: Sequence[Word]) -> int:
        return 1

    def read(self, args: Args, context: Context, later: Later) -> str:
        args.hint = "Put a name with spaces in quotes."
        return checked_name(args.take("a new name").text)


def new_name() -> str:
    """Declare a name for something."""
    return declared(_NewName())


class _NameClause(Parameter[str]):
    place = "clause"
    clause = "as"

    def __init__(self, usage: str, missing: str) -> None:
        self.usage = usage
        self.missing = missing

    def read(self, args: Args, context: Context, later: Later) -> str:
        if self.clause in args.clauses:
            args.hint = "Put a name with spaces in quotes."
            return checked_name(args.clauses[self.clause].text)
        if self.missing:
            raise args.lacks(self.missing)
        args.hint = "To name it, put 'as' before the name."
        return ""


def as_name(usage: str, missing: str = "") -> str:
    """Declare `as NAME`. It reads as empty when left out, unless `missing` says what to ask for."""
    return declared(_NameClause(usage, missing))
