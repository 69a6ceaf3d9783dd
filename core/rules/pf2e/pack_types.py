"""The damage types and traits that packs add.

A type's group is part of its name, as in `radiant energy`, so a hit or a Strike that has one needs no pack.
"""

import re

from dented.core.catalogue import DAMAGE_TYPES, Entry, ScopedCatalogue
from dented.core.option_types import TEXT, Option, choice
from dented.core.rules.pf2e.vocabulary import DEFENSE_WORDS

GROUPS = ("physical", "energy", "special")  # a special type is in neither of the others
_DAMAGE_TRAITS = "damage_traits"
TABLES = {
    DAMAGE_TYPES: Option(choice("group", GROUPS), "A new damage type, and whether it is physical or energy"),
    _DAMAGE_TRAITS: Option(TEXT, "A new trait for hits, and what it stands for"),
}
_WORD_AFTER_AMOUNT = rf"(?i)(?<=[0-9)]) (?:persistent )?([^\W\d][\w-]*+)(?! (?:{'|'.join(GROUPS)})\b)"
_NOT_FROM_PACKS = frozenset((*DEFENSE_WORDS, "b", "p", "s", "plus", "damage", "feet", "ft"))


def named(word: str, group: str) -> str:
    """Give the name of a pack's type."""
    return word if group == "special" else f"{word} {group}"


def _row(catalogue: ScopedCatalogue, word: str) -> Entry | None:
    return None if word in _NOT_FROM_PACKS else catalogue.get((DAMAGE_TYPES,), word)


def damage_type(catalogue: ScopedCatalogue, word: str) -> str:
    """Give the name of the pack's type that a word means, or "" if there is none."""
    row = _row(catalogue, word)
    return named(row.id, row.keys["value"]) if row else ""


def damage_trait(catalogue: ScopedCatalogue, word: str) -> str:
    """Give the pack's trait that a word means, or "" if there is none."""
    row = catalogue.get((_DAMAGE_TRAITS,), word)
    return row.id if row else ""


def with_groups(text: str, catalogue: ScopedCatalogue) -> str:
    """Write its group after each pack's type in a Strike or an ability's damage."""

    def with_group(match: re.Match[str]) -> str:
        row = _row(catalogue, match[1].lower())
        return f"{match[0]} {row.keys['value']}" if row else match[0]

    return re.sub(_WORD_AFTER_AMOUNT, with_group, text)
