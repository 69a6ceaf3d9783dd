"""Finds Hardness, HP, BT and AC in free text, such as `Spout Hardness 8; Spout HP: 32 (BT 16)`."""

import re

from msgspec import Struct

from dented.core.text import normalize

_NUMBER = r"([0-9]{1,3},[0-9]{3}|[0-9]{1,6})(?!\w|[.,][0-9])"
_STAT = re.compile(
    r"\b(hardness|hp|hit points|bt|broken threshold|ac)"
    r"(?: ?\((?!BT)([^\W\d][\w '’-]{0,30})\))?(?: of|[ :=]{0,3}) ?"
    rf"{_NUMBER}|\b{_NUMBER} (hp|hit points|hardness)\b(?![ :=]{{1,3}}[0-9])",
    re.IGNORECASE,
)
_KEYS = {"hit points": "hp", "broken threshold": "bt"}
_CLAUSE_END = re.compile(r"[;,.\n)|/]")
_JOINING = frozenset(("and", "the", "a", "an"))
# Words that make a sentence of the text before a number, where a part's name has none.
_SENTENCE = re.compile(
    r"per|each|to|has|have|with|is|are|at|if|when|while|its?|their|for|by|from|than|but|or|see|below|above"
    r"|ignores?|(re)?gains?|loses?|restores?|takes?|only|additional|extra|no",
    re.IGNORECASE,
)
_LABEL_WORDS = 4


class Stats(Struct):
    """Numbers that belong together."""

    label: str  # the name before them, if any
    in_sentence: bool  # they follow prose, so whose they are is unclear
    opens_line: bool  # nothing but the name comes before them
    numbers: dict[str, int] = {}


class Reading(Struct):
    groups: list[Stats]
    has_more: bool  # the text says something besides names and numbers


def _has_words(text: str) -> bool:
    return any(word.lower() not in _JOINING for word in re.findall(r"\w+", text))


def _label(gap: str) -> tuple[str, bool, bool]:
    """The name that ends the text before a number, whether a sentence ends it, and whether more is said."""
    *earlier, clause = _CLAUSE_END.split(gap.rstrip(" :(-–—").removesuffix(":\n"))
    words = re.findall(r"\w[\w'’-]*", clause)
    while words and words[0].lower() in _JOINING:
        del words[0]
    name = words
    if len(words) > _LABEL_WORDS or any(map(_SENTENCE.fullmatch, words)):
        name = []
        for word in reversed(words[-_LABEL_WORDS:]):
            if not word[0].isupper() or _SENTENCE.fullmatch(word):
                break
            name.insert(0, word)
    label = re.sub(r"['’]s$", "", " ".join(name))
    return label, bool(words and not name), name != words or any(map(_has_words, earlier))


def _is_same_name(one: str, other: str) -> bool:
    """A name is often cut short the second time: `Control Panel Hardness 5, Panel HP 20`."""
    short, long = sorted((normalize(one), normalize(other)), key=len)
    return len(short) > 2 and (long.startswith(short) or long.endswith(short))


def read_stats(text: str) -> Reading:
    groups: list[Stats] = []
    named: dict[str, Stats] = {}
    group, end, has_more = None, 0, False
    for match in _STAT.finditer(text):
        word, gap = (match[1] or match[5]).lower(), text[end : match.start()]
        key, (label, in_sentence, more) = _KEYS.get(word, word), _label(gap)
        if key == "bt" and gap.endswith("("):
            # A BT in brackets belongs to the HP before it, whatever is said in between.
            label, in_sentence, more = "", False, _has_words(gap)
        label = match[2] or label
        if in_sentence or (label and not (group and _is_same_name(label, group.label))):
            group = named.get(normalize(label))
        if group is None or key in group.numbers:
            opens_line = (not end or "\n" in gap) and normalize(gap.rpartition("\n")[2]).strip(
                ":("
            ) == normalize(label)
            groups.append(group := Stats(label, in_sentence, opens_line))
            if label:
                named[normalize(label)] = group
        group.numbers[key] = int((match[3] or match[4]).replace(",", ""))
        end, has_more = match.end(), has_more or more
    return Reading(groups, has_more or _has_words(text[end:]))


def worded(group: Stats) -> str:
    names = {"hardness": "Hardness"}
    return ", ".join(f"{names.get(key, key.upper())} {number}" for key, number in group.numbers.items())
