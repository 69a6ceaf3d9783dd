"""Translates the predicate that defines a custom defense or exception into words for a hit."""

import re
from itertools import product

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.defense_words import Phrase, phrase_for

_MAX_DEPTH = 8
_MAX_ALTERNATIVES = 40
_PHRASES: dict[str, Phrase] = {
    "area-damage": ("area",),
    "area-effect": ("area",),
    "attack": (),
    "check:outcome:critical-success": ("crit",),
    "damage": (),
    "impulse": ("spell",),
    "item:category:unarmed": ("unarmed",),
    "item:from-spell": ("spell",),
    "item:magical": ("magical",),
    "item:melee": ("melee",),
    "item:ranged": ("ranged",),
    "item:type:melee": ("weapon",),  # an NPC's Strike
    "item:type:spell": ("spell",),
    "item:type:weapon": ("weapon",),
}
_NAMED = re.compile(
    r"(?:damage:(?:type|category|material|component)|(?:item|weapon):(?:trait|slug|group|base|material)"
    r"|(?:item|weapon):rune:property|origin:action:(?:trait|slug)|origin:item:trait|spell):(?P<name>[\w-]+)"
)


def alternatives(statement: object, depth: int = 0) -> list[Phrase] | None:
    """List the phrases of which a hit must match one, or give None if words cannot say it."""
    if depth > _MAX_DEPTH:
        return None
    match statement:
        case str() if statement in _PHRASES:
            return [_PHRASES[statement]]
        case str() if named := _NAMED.fullmatch(statement):
            return [phrase_for(named["name"])]
        case {"not": "item:magical"}:
            return [("nonmagical",)]
        case {"and": list(parts)} | list(parts):
            return _all_together([alternatives(part, depth + 1) for part in parts])
        case {"or": list(parts)}:
            return _any_one([alternatives(part, depth + 1) for part in parts])
    return None


def split_exclusions(definition: Node) -> tuple[list[object], list[object]]:
    """Split a definition into what a hit must be and what it must not be, which are exceptions."""
    required: list[object] = []
    excluded: list[object] = []
    for statement in definition.elements:
        negated = statement["not"] or statement["nor"]
        if negated and negated.raw != "item:magical":
            excluded += [part.raw for part in negated.elements]
        else:
            required.append(statement.raw)
    return required, excluded


def readable_label(label: str) -> str:
    """Make words of a label, which may be a key for translation such as `PF2E.IWR.Custom.MagicalSilver`."""
    if not re.fullmatch(r"[\w-]+(?:\.[\w-]+)+", label):
        return label
    names = [name.removesuffix("Label") for name in label.split(".")]
    telling = [name for name in names if name not in ("", "Immunity", "Resistance", "Weakness")]
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", telling[-1]).lower() if telling else ""


def _any_one(choices: list[list[Phrase] | None]) -> list[Phrase] | None:
    phrases: list[Phrase] = []
    for choice in choices:
        if choice is None:
            return None
        phrases += choice
    return list(dict.fromkeys(phrases)) if 0 < len(phrases) <= _MAX_ALTERNATIVES else None


def _all_together(choices: list[list[Phrase] | None]) -> list[Phrase] | None:
    phrases: list[Phrase] = [()]
    for choice in choices:
        if choice is None or len(phrases) * len(choice) > _MAX_ALTERNATIVES:
            return None
        phrases = [tuple(dict.fromkeys(first + second)) for first, second in product(phrases, choice)]
    return phrases
