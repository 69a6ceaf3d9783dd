"""The keys that `add`, `set` and packs use, and the shapes of a pack's materials and tables."""

from dented.core.errors import Refusal
from dented.core.rules.pf2e.terms import BROAD, IMMUNITIES, TYPES
from dented.core.text import cited, fold, near_miss, slug
from dented.core.values import (
    COUNT,
    FLAG,
    NAME,
    POSITIVE,
    Key,
    Value,
    choice,
    number,
    or_word,
    pairs,
    record,
    several,
)

GRADES = ("low", "standard", "high")
FORMS = ("thin", "item", "structure")
OBJECTS = ("object", "hazard", "shield", "armor")
_IMMUNITY_NAMES = {fold(word): word for word in IMMUNITIES} | {
    "crits": "crit",
    "critical": "crit",
    "criticalhits": "crit",
}


def _immunity(raw: object) -> str:
    """A known word, or the name of any other condition."""
    word = NAME.read(raw)
    if known := _IMMUNITY_NAMES.get(fold(word)):
        return known
    if meant := near_miss(word, IMMUNITIES):
        raise Refusal(f"Unknown immunity {cited(word)}. Did you mean '{meant}'?")
    if ":" in word or not slug(word)[:1].isalpha():
        raise Refusal(f"{cited(word)} is not an immunity. Give names alone, as in fire,crit.")
    return slug(word)


def _named(*words: str) -> Value:
    """A row of a pack's table. The words are only hints: packs can add more."""
    return Value(lambda raw: NAME.read(raw).lower(), NAME.schema, words)


_GRADE = choice("grade", GRADES)
_BY_TYPE = pairs(choice("damage type", (*TYPES, *BROAD)), COUNT, "fire:5")
_TRIPLE = {
    "hardness": Key(COUNT, "Comes off every hit"),
    "hp": Key(or_word(COUNT, "none", None), "Hit Points: the maximum in add, the current in set"),
    "bt": Key(or_word(COUNT, "none", None), "Broken Threshold; half of HP unless given", OBJECTS),
}
_RUNE = _named("minor", "lesser", "moderate", "greater", "major", "supreme", "none")
STATES = ("intact", "broken", "destroyed", "up", "dying", "unconscious", "dead")

KEYS = {
    **_TRIPLE,
    "max_hp": Key(POSITIVE, "The most Hit Points that it can have"),
    "temp_hp": Key(COUNT, "Temporary Hit Points, lost first"),
    "ac": Key(or_word(COUNT, "none", None), "Armor Class, with worn armor counted in"),
    "level": Key(number(-1, 100), "Sets the DC to Repair it"),
    "bonus": Key(COUNT, "Its bonus to AC", ("shield", "armor")),
    "category": Key(
        _named("unarmored", "light", "medium", "heavy"), "Sets the AC penalty when broken", ("armor",)
    ),
    "rune": Key(_RUNE, "A reinforcing rune's grade", ("shield",)),
    "rank": Key(number(1, 10), "The rank of a shield spell", ("shield",)),
    "material": Key(NAME, "A pack's material, which gives Hardness, HP and BT"),
    "grade": Key(_GRADE, "Of a precious material; the lowest unless given"),
    "form": Key(choice("form", FORMS), "Of a precious material; item unless given"),
    "broken_ac": Key(or_word(COUNT, "none", None), "A construct's AC once its armor breaks", ("creature",)),
    "immune": Key(
        several(Value(_immunity, {"type": "string", "examples": list(IMMUNITIES)}, IMMUNITIES)),
        "Damage types, crit, precision and conditions",
    ),
    "weak": Key(_BY_TYPE, "Weaknesses, as in fire:5"),
    "resist": Key(_BY_TYPE, "Resistances, as in physical:3"),
    "conscious": Key(FLAG, "A thinking item, open to mental damage"),
    "construct": Key(FLAG, "Has the object immunities, is repaired, and is destroyed at 0", ("creature",)),
    "buckler": Key(FLAG, "Gets less Hardness from a precious material", ("shield",)),
    "spell": Key(FLAG, "Has no HP, blocks any type, and ends when it blocks", ("shield",)),
    "state": Key(choice("state", STATES), "Moves HP as far as that state needs"),
}

MATERIAL_KEYS = {
    **_TRIPLE,
    "grades": Key(
        pairs(_GRADE, record(thin=COUNT, item=COUNT, structure=COUNT), "low = {...}"),
        "For a precious material: Hardness by grade and form. HP is 4 times that, and BT twice",
    ),
    "buckler": Key(pairs(_GRADE, COUNT, "high:3"), "How much less Hardness a buckler has, where not 2"),
}

_THREE = record(hardness=COUNT, hp=COUNT, bt=COUNT)
TABLES = {
    "runes": Key(record(level=COUNT, adds=_THREE, cap=_THREE), "Reinforcing runes, by grade"),
    "dcs": Key(COUNT, "DC by level"),
    "armor": Key(COUNT, "The AC penalty for broken armor, by category"),
    "repair": Key(record(plain=COUNT, eyepiece=COUNT), "HP restored when untrained, and again for each rank"),
    "spell": Key(COUNT, "The shield spell's Hardness, by rank"),
}
