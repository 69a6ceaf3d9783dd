"""Translates the traits of a Foundry Strike to a Strike's words and options."""

import re

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.defense_words import phrase_for
from dented.core.rules.pf2e.vocabulary import CATEGORIES, TYPES
from dented.core.text import slug

_DIE_OPTION = re.compile(r"(?P<name>deadly|fatal)-(?P<dice>[0-9]?d[0-9]{1,2})")
# Words that would change the damage before them, or by which an immunity would stop the whole Strike.
_DROPPED = frozenset((*TYPES, *CATEGORIES, "disease", "fear", "emotion", "curse", "lawful", "chaotic"))
_MAGICAL = ("arcane", "divine", "occult", "primal")
_RANGED = ("thrown-", "range-", "reload-", "volley-")
# Foundry often gives a material or a weapon's group only in the Strike's name.
_TRAITS_BY_NAME = {
    **{word: word for word in ("adamantine", "cold-iron", "silver", "orichalcum", "dawnsilver", "duskwood")},
    **dict.fromkeys(("axe", "greataxe", "waraxe", "hatchet"), "axe"),
    **dict.fromkeys(("longbow", "shortbow"), "arrow"),
    "ghost-touch": "ghost-touch",
    "mithral": "dawnsilver",
    "thrown": "ranged",
    "vorpal": "vorpal",
}
_NAMED_TRAIT = re.compile(rf"\b(?:{'|'.join(_TRAITS_BY_NAME)})\b")


def strike_traits(item: Node, first_dice: str) -> list[str]:
    """List a Strike's traits and options. `first_dice` is its first amount, which razing counts."""
    system = item.system
    words = []
    has_range = system["range.increment"] or system["range.max"]
    if has_range or system["weaponType"].line == "ranged":
        words.append("ranged")
    if isinstance(system["range.increment"].raw, int):
        words.append(f"range-increment-{system['range.increment'].raw}")
    for trait in system["traits"].words:
        words += _words_for(trait, first_dice)
    words += [_TRAITS_BY_NAME[word] for word in _NAMED_TRAIT.findall(slug(item["name"].line))]
    return list(dict.fromkeys(words))


def _words_for(trait: str, first_dice: str) -> list[str]:
    if option := _DIE_OPTION.fullmatch(trait):
        return [f"{option['name']}={option['dice']}"]
    if trait == "razing":
        count, die, _ = first_dice.partition("d")
        return [f"razing={count}"] if die and count.isdigit() else []
    if trait in _MAGICAL:
        return ["magical"]
    words = [word for word in phrase_for(trait) if word not in _DROPPED]
    if trait.startswith(_RANGED):
        return ["ranged", *words]
    return words
