"""Translates other programs' names for what a defense is against into Dented's words."""

import re

from dented.core.rules.pf2e.defenses import standard_phrase
from dented.core.text import normalize, slug

Phrase = tuple[str, ...]  # words that must all be true of a hit, such as ("magical", "silver")

_DAMAGE_TYPES = (
    *("acid", "bleed", "bludgeoning", "cold", "electricity", "fire", "force", "mental", "piercing"),
    *("poison", "slashing", "sonic", "spirit", "vitality", "void"),
)
# Words that a GM types on a hit without being told to, or that Dented works out by itself.
COMMON_WORDS = frozenset(
    (
        *_DAMAGE_TYPES,
        *("physical", "energy", "all", "crit", "precision", "splash", "nonlethal", "area", "death"),
        *("silver", "cold-iron", "adamantine", "orichalcum", "duskwood", "dawnsilver"),
        *("holy", "unholy", "ghost-touch", "vorpal", "axe", "spell", "water", "salt", "air", "earth"),
        *("magical", "nonmagical"),
    )
)
_RENAMED = {
    "all-damage": "all",
    "area-damage": "area",
    "arrow-vulnerability": "arrow",
    "arrows": "arrow",
    "axe-vulnerability": "axe",
    "axes": "axe",
    "critical-hits": "crit",
    "curses": "curse",
    "damage-from-spells": "spell",
    "darkwood": "duskwood",
    "death-effects": "death",
    "diseases": "disease",
    "evil": "unholy",
    "fear-effects": "fear",
    "flat-footed": "off-guard",
    "fortune-effects": "fortune",
    "good": "holy",
    "magic": "magical",
    "misfortune-effects": "misfortune",
    "mithral": "dawnsilver",
    "negative": "void",
    "nonlethal-attacks": "nonlethal",
    "nonmagical-attacks": "nonmagical",
    "paralysis": "paralyzed",
    "positive": "vitality",
    "salt-water": "salt water",
    "spells": "spell",
    "splash-damage": "splash",
    "strikes-creature-shedding-bright-light": "bright-light",
    "unarmed-attacks": "unarmed",
    "vorpal-adamantine": "vorpal adamantine",
    "vorpal-weapons": "vorpal",
    "vulnerable-to-sunlight": "sunlight",
    "weapons": "weapon",
    "weapons-shedding-bright-light": "bright-light",
}
_WORDS = {normalize(name): name for name in COMMON_WORDS}
_WORDS |= {normalize(name): words for name, words in _RENAMED.items()}
_MAX_FREE_WORDS = 3


def phrase_for(name: str) -> Phrase:
    """Translate a name: `ghostTouch` is ghost-touch, and `magic silver` is two words. Others become slugs."""
    plain = normalize(name)
    known = _WORDS.get(plain) or _WORDS.get(plain.removesuffix("damage"))
    if known:
        return tuple(known.split())
    first, _, rest = slug(name).partition("-")
    if first in _WORDS and normalize(rest) in _WORDS:
        return (*_WORDS[first].split(), *_WORDS[normalize(rest)].split())
    return (slug(name),) if slug(name) else ()


def keeps_its_meaning(phrase: Phrase) -> bool:
    """Tell whether a pack reads several words as just those words, and not as one word or fewer."""
    text = " ".join(phrase)
    return len(phrase) == 1 or standard_phrase(text) == text


def is_prose(name: str) -> bool:
    """Tell whether a name is a description, too long to be a word that is typed on a hit."""
    return len(name.split()) > _MAX_FREE_WORDS and normalize(name) not in _WORDS


def split_list(text: str) -> list[str]:
    """Split a list as a stat block prints it: `force, ghost touch, or vitality`."""
    names = re.split(r"[,;/]|\b(?:or|and)\b", text)
    return [name.strip(" ().") for name in names if name.strip(" ().")]
