"""Users' text: made safe where it enters, and compared without regard to case or accents."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from dented.core import limits
from dented.core.errors import Refusal

_BREAKS = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")
_UNSAFE = re.compile(
    "(?:\x1b\\[|\x9b)[0-?]*[ -/]*[@-~]"
    "|[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_WORD_BREAKS = re.compile(r"[\s\-_/]+")
_NOT_PLAIN = bytes(code for code in range(128) if not chr(code).isalnum())
_LATIN_ACCENTS = re.compile("(?<=[a-z\u00df-\u02af])[\u0300-\u036f]+")
_UNMARKED = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ı": "i", "þ": "th"}


def clean(text: str, *, lines: bool = False) -> str:
    """Remove escape codes, controls and bidi overrides. Line breaks become spaces unless `lines`."""
    if text.isascii() and text.isprintable():
        return text
    text = _BREAKS.sub("\n" if lines else " ", text).replace("\t", " ")
    return unicodedata.normalize("NFC", _UNSAFE.sub("", text))


def checked_name(text: str) -> str:
    """Clean a name, and refuse one that is empty or too long."""
    name = " ".join(clean(text).split())
    if not name:
        raise Refusal("A name cannot be empty.")
    if len(name) > limits.NAME:
        raise Refusal(f"A name can have at most {limits.NAME} characters; this one has {len(name):,}.")
    return name


def normalize(text: str) -> str:
    """Reduce a name to what it is compared by: no case, spaces, punctuation, or accents on Latin letters."""
    if text.isascii():
        return text.encode().translate(None, _NOT_PLAIN).lower().decode() or "".join(text.split())
    return _without_accents(text)


@lru_cache(maxsize=1 << 16)
def _without_accents(text: str) -> str:
    letters = "".join(_UNMARKED.get(char, char) for char in unicodedata.normalize("NFD", spelling(text)))
    return unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", letters))


def spelling(text: str) -> str:
    """Reduce a name as `normalize` does, but keep its accents."""
    if text.isascii():
        return normalize(text)
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LNM") or "".join(text.split())


def word_starts(name: str) -> tuple[str, ...]:
    """List the normalized name from each later word on: `Old Wood Door` gives wooddoor and door."""
    stem, _, number = name.rpartition(" ")
    if stem[:1].isalnum() and number.isascii() and number.isdigit():  # copies share the work on their stem
        return (*[start + number for start in _word_starts(stem)], number)
    return _word_starts(name)


@lru_cache(maxsize=256)
def _word_starts(name: str) -> tuple[str, ...]:
    words = [normalize(word) for word in _WORD_BREAKS.split(name) if word]
    return tuple("".join(words[n:]) for n in range(1, len(words)))


def slug(text: str) -> str:
    """Make an id from a name: `Cargo Hatch` gives cargo-hatch."""
    words = (normalize(word) for word in re.split(r"[\s\-_/.]+", clean(text)))
    return "-".join(word for word in words if word[:1].isalnum())


def titled(word: str) -> str:
    """Make a name from an id: cargo-hatch gives `Cargo Hatch`."""
    return " ".join(part[:1].upper() + part[1:] for part in re.split(r"[-_ ]", word))


def shorten(text: str, most: int = 40) -> str:
    """Cut text to a length, with an ellipsis."""
    return text if len(text) <= most else text[: most - 1] + "…"


def cited(raw: object) -> str:
    """Quote a user's word for a message, cleaned and shortened."""
    return f"'{shorten(clean(str(raw)))}'"


def listed(words: Iterable[str], joint: str = "or", most: int = 8) -> str:
    """Join words as `a, b or c`, counting any past the first `most`."""
    items = list(words)
    if len(items) > most:
        return f"{', '.join(items[:most])} {joint} {len(items) - most:,} more"
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    """Write a number with its noun, as in `1 round` or `3 rounds`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def series(stem: str) -> Iterator[str]:
    """Yield names to try until one is free: stem, stem-2, stem-3."""
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))
