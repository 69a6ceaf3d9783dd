"""Finds Hardness, HP, BT and AC in free text, such as `Spout Hardness 8; Spout HP: 32 (BT 16)`."""

import re

from msgspec import Struct

from dented.core.text import normalize

_NUMBER = r"(?:[0-9]{1,3},[0-9]{3}|[0-9]{1,6})(?!\w|[.,][0-9])"
_STAT = re.compile(
    # `HP 20`, `Hardness of 8` or `HP (Lid): 20`
    r"\b(?P<stat>hardness|hp|hit points|bt|broken threshold|ac)"
    r"(?: ?\((?!BT)(?P<label>[^\W\d][\w '’-]{0,30})\))?"
    rf"(?: of|[ :=]{{0,3}}) ?(?P<number>{_NUMBER})"
    # `20 HP`, unless another number follows
    rf"|\b(?P<number_first>{_NUMBER}) (?P<stat_second>hp|hit points|hardness)\b(?![ :=]{{1,3}}[0-9])",
    re.IGNORECASE,
)
_ABBREVIATIONS = {"hit points": "hp", "broken threshold": "bt"}
_CLAUSE_END = re.compile(r"[;,.\n)|/]")
_FILLER_WORDS = frozenset(("and", "the", "a", "an"))
# Words that show the text before a number to be a sentence, since a part's name has none of them.
_SENTENCE_WORD = re.compile(
    r"per|each|to|has|have|with|is|are|at|if|when|while|its?|their|for|by|from|than|but|or|see|below|above"
    r"|ignores?|(re)?gains?|loses?|restores?|takes?|only|additional|extra|no",
    re.IGNORECASE,
)
_MAX_LABEL_WORDS = 4


class StatGroup(Struct):
    """Numbers that describe one thing."""

    label: str  # the name before them, if any
    in_sentence: bool  # they follow prose, so whose they are is unclear
    starts_line: bool  # nothing but the name comes before them
    numbers: dict[str, int] = {}  # by key: hardness, hp, bt or ac


class ParsedStats(Struct):
    """All the numbers in a text."""

    groups: list[StatGroup]
    has_other_text: bool  # the text says something besides names and numbers


class _LeadIn(Struct):
    """What the text between one number and the next says about the second."""

    label: str
    in_sentence: bool
    has_other_text: bool


def parse_stats(text: str) -> ParsedStats:
    """Find the numbers in plain text, and group them by the thing that they describe."""
    groups: list[StatGroup] = []
    by_label: dict[str, StatGroup] = {}
    group: StatGroup | None = None
    previous_end = 0
    has_other_text = False
    for match in _STAT.finditer(text):
        key, number = _key_and_number(match)
        gap = text[previous_end : match.start()]
        lead_in = _read_lead_in(gap, key)
        label = match["label"] or lead_in.label

        names_current_group = group is not None and _is_same_name(label, group.label)
        if lead_in.in_sentence or (label and not names_current_group):
            group = by_label.get(normalize(label))
        if group is None or key in group.numbers:
            starts_line = _starts_line(gap, label, is_first=previous_end == 0)
            group = StatGroup(label, lead_in.in_sentence, starts_line)
            groups.append(group)
            if label:
                by_label[normalize(label)] = group
        group.numbers[key] = number

        previous_end = match.end()
        if lead_in.has_other_text:
            has_other_text = True
    return ParsedStats(groups, has_other_text or _has_words(text[previous_end:]))


def format_stats(*groups: StatGroup) -> str:
    """Write groups out for a note, as in `Hardness 5, HP 20; Hardness 2, HP 8`."""
    texts = []
    for group in groups:
        texts.append(", ".join(f"{_stat_name(key)} {number}" for key, number in group.numbers.items()))
    return "; ".join(texts)


def _stat_name(key: str) -> str:
    return "Hardness" if key == "hardness" else key.upper()


def _key_and_number(match: re.Match[str]) -> tuple[str, int]:
    stat = (match["stat"] or match["stat_second"]).lower()
    digits = (match["number"] or match["number_first"]).replace(",", "")
    return _ABBREVIATIONS.get(stat, stat), int(digits)


def _read_lead_in(gap: str, key: str) -> _LeadIn:
    if key == "bt" and gap.endswith("("):
        # A BT in brackets belongs to the HP before it, whatever is said in between.
        return _LeadIn("", in_sentence=False, has_other_text=_has_words(gap))
    *earlier_clauses, last_clause = _CLAUSE_END.split(gap.rstrip(" :(-–—").removesuffix(":\n"))
    words = re.findall(r"\w[\w'’-]*", last_clause)
    while words and words[0].lower() in _FILLER_WORDS:
        del words[0]
    name_words = _trailing_name(words)
    return _LeadIn(
        label=re.sub(r"['’]s$", "", " ".join(name_words)),
        in_sentence=bool(words) and not name_words,
        has_other_text=name_words != words or any(_has_words(clause) for clause in earlier_clauses),
    )


def _trailing_name(words: list[str]) -> list[str]:
    """Return all of a short clause that is not a sentence, or else the capitalized words at its end."""
    if len(words) <= _MAX_LABEL_WORDS and not any(_SENTENCE_WORD.fullmatch(word) for word in words):
        return words
    name: list[str] = []
    for word in reversed(words[-_MAX_LABEL_WORDS:]):
        if not word[0].isupper() or _SENTENCE_WORD.fullmatch(word):
            break
        name.insert(0, word)
    return name


def _starts_line(gap: str, label: str, *, is_first: bool) -> bool:
    if not is_first and "\n" not in gap:
        return False
    line_so_far = gap.rpartition("\n")[2]
    return normalize(line_so_far).strip(":(") == normalize(label)


def _has_words(text: str) -> bool:
    return any(word.lower() not in _FILLER_WORDS for word in re.findall(r"\w+", text))


def _is_same_name(first: str, second: str) -> bool:
    """Return whether one name starts or ends the other, as in `Control Panel Hardness 5, Panel HP 20`."""
    shorter, longer = sorted((normalize(first), normalize(second)), key=len)
    return len(shorter) > 2 and (longer.startswith(shorter) or longer.endswith(shorter))
