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
_NOT_PLAIN = bytes(code for code in range(128) if not chr(code).isalnum())
_UNMARKED = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ı": "i", "þ": "th"}


def clean(text: str, *, lines: bool = False) -> str:
    """Remove escape codes, controls and bidi overrides. Line breaks become spaces unless `lines`."""
    if text.isascii() and text.isprintable():
        return text
    text = _BREAKS.sub("\n" if lines else " ", text).replace("\t", " ")
    return unicodedata.normalize("NFC", _UNSAFE.sub("", text))


def checked_name(text: str) -> str:
    name = " ".join(clean(text).split())
    if not name:
        raise Refusal("A name cannot be empty.")
    if len(name) > limits.NAME:
        raise Refusal(f"A name can have at most {limits.NAME} characters; this one has {len(name):,}.")
    return name


@lru_cache(maxsize=1 << 16)
def normalize(text: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    if text.isascii():
        kept = text.encode().translate(None, _NOT_PLAIN).lower().decode()
    else:
        kept = "".join(
            _UNMARKED.get(char, char)
            for char in unicodedata.normalize("NFKD", text).casefold()
            if unicodedata.category(char)[0] in "LNM" and not "\u0300" <= char <= "\u036f"
        )
    return kept or "".join(text.split())


@lru_cache(maxsize=1 << 16)
def word_starts(name: str) -> tuple[str, ...]:
    """The folded name from each of its later words on: `Old Wood Door` has wooddoor and door."""
    words = [normalize(word) for word in re.split(r"[\s\-_/]+", name) if word]
    return tuple("".join(words[n:]) for n in range(1, len(words)))


def slug(text: str) -> str:
    """An id made from a name: `Cargo Hatch` gives cargo-hatch."""
    words = (normalize(word) for word in re.split(r"[\s\-_/.]+", clean(text)))
    return "-".join(word for word in words if word[:1].isalnum())


def titled(word: str) -> str:
    return " ".join(part[:1].upper() + part[1:] for part in re.split(r"[-_ ]", word))


def shorten(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def cited(raw: object) -> str:
    """Someone's word as a message repeats it."""
    return f"'{shorten(clean(str(raw)))}'"


def listed(words: Iterable[str], joint: str = "or", most: int = 8) -> str:
    items = list(words)
    if len(items) > most:
        return f"{', '.join(items[:most])} {joint} {len(items) - most:,} more"
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def series(stem: str) -> Iterator[str]:
    """Names to try until one is free: stem, stem-2, stem-3."""
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that is closest in spelling, or else one that holds it. None if all are far off."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    words, typed = list(known), normalize(shorten(word))
    best = process.extractOne(typed, words, scorer=OSA.normalized_similarity, processor=normalize)
    if best and best[1] > 0.7:
        return best[0]
    holding = next((other for other in words if len(typed) > 2 and typed in normalize(other)), None)
    return holding or (best[0] if best and best[1] >= 0.5 else None)


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for, if there is one."""
    from rapidfuzz.distance import OSA

    typed = normalize(word)
    for candidate in known:
        plain = normalize(candidate)
        cut_short = len(typed) >= 3 and plain.startswith(typed)
        if cut_short or OSA.distance(typed, plain) <= (2 if len(plain) >= 9 else 1):
            return candidate
    return None


def unknown(what: str, word: object, known: Iterable[str]) -> Refusal:
    guess = nearest(clean(str(word)), known)
    return Refusal(f"Unknown {what} {cited(word)}." + (f" Did you mean '{guess}'?" if guess else ""))
