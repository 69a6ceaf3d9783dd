"""Suggestions for misspelt words. RapidFuzz is imported on first use, which keeps the start quick."""

from collections.abc import Iterable, Sequence

from dented.core.errors import Unknown
from dented.core.text import cited, clean, normalize, shorten

_CLOSE = 0.7
_PLAUSIBLE = 0.6
_FAR = 0.5
_SHORTEST_PART = 3
_LONG_WORD = 9  # from this many letters, a word may have two slips in it


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Find the known word that is closest in spelling, or else one that holds it. None if all are far off."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    words = list(known)
    typed = normalize(shorten(word))
    plain_words = list(map(normalize, words))
    best = process.extractOne(typed, plain_words, scorer=OSA.normalized_similarity, score_cutoff=_FAR)
    _, similarity, position = best or ("", 0, 0)
    closest = words[position] if best else ""
    if similarity > _CLOSE:
        return closest
    if len(typed) >= _SHORTEST_PART and (holders := holding(typed, plain_words)):
        return words[holders[0]]
    starts_alike = typed[:1] == normalize(closest)[:1]
    is_plausible = similarity > _PLAUSIBLE or OSA.distance(typed, normalize(closest)) <= 1
    return closest if best and is_plausible and starts_alike else None


def holding(part: str, plain_words: Sequence[str]) -> list[int]:
    """List the positions of the normalized words that have some normalized text in them."""
    if part not in "\n".join(plain_words):  # as with most misspellings, and this is five times quicker
        return []
    return [position for position, plain in enumerate(plain_words) if part in plain]


def shortlist(word: str, plain_words: Sequence[str]) -> list[int]:
    """List, in order, the positions of the only normalized words that `nearest` could choose.

    This spares it from normalizing thousands of words that an index already has.
    """
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    typed = normalize(shorten(word))
    similar = process.extract(
        typed, plain_words, scorer=OSA.normalized_similarity, score_cutoff=_FAR, limit=None
    )
    holders = holding(typed, plain_words) if len(typed) >= _SHORTEST_PART else []
    return sorted({*holders, *(position for _, _, position in similar)})


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """Find the known word that `word` is a slip for, in places where unknown words are allowed too."""
    from rapidfuzz.distance import OSA

    typed = normalize(word)
    for candidate in known:
        plain = normalize(candidate)
        is_cut_short = len(typed) >= _SHORTEST_PART and plain.startswith(typed)
        slips_allowed = 2 if len(plain) >= _LONG_WORD else 1
        if is_cut_short or OSA.distance(typed, plain) <= slips_allowed:
            return candidate
    return None


def unknown(what: str, word: object, known: Iterable[str]) -> Unknown:
    """Make the refusal for an unknown word, with the nearest known one as its suggestion."""
    typed = clean(str(word))
    return Unknown(f"Unknown {what} {cited(word)}.", word=typed, suggestion=nearest(typed, known) or "")
