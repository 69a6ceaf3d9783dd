"""The keys that `add`, `set` and packs use, and the shapes of a pack's materials and tables."""

from dented.core.errors import Refusal, Unknown
from dented.core.option_types import (
    COUNT,
    FLAG,
    MATERIAL,
    NAME,
    POSITIVE,
    Option,
    Value,
    choice,
    number,
    or_none,
    pairs,
    record,
    several,
)
from dented.core.rules.pf2e.vocabulary import IMMUNITIES, STATES, TYPE_GROUPS, TYPES, Kind
from dented.core.spelling import near_miss
from dented.core.text import cited, normalize, slug

GRADES = ("low", "standard", "high")
FORMS = ("thin", "item", "structure")
OBJECTS: tuple[Kind, ...] = ("object", "hazard", "shield", "armor")
_IMMUNITY_NAMES = {normalize(word): word for word in IMMUNITIES} | {
    "crits": "crit",
    "critical": "crit",
    "criticalhits": "crit",
}


def _immunity(raw: object) -> str:
    """Read a known immunity, or the name of any other condition."""
    word = NAME.read(raw)
    if known := _IMMUNITY_NAMES.get(normalize(word)):
        return known
    if meant := near_miss(word, IMMUNITIES):
        raise Unknown(f"Unknown immunity {cited(word)}.", word=word, suggestion=meant)
    if ":" in word or not slug(word)[:1].isalpha():
        raise Refusal(f"{cited(word)} is not an immunity. Give names alone, as in fire,crit.")
    return slug(word)


def _table_row(*words: str) -> Value[str]:
    """Make the type of a name from a pack's table. The words are only hints: packs can add more."""
    return Value(lambda raw: NAME.read(raw).lower(), NAME.schema, words)


_GRADE = choice("grade", GRADES)
_BY_TYPE = pairs(choice("damage type", (*TYPES, *TYPE_GROUPS)), COUNT, "fire:5")
_DURABILITY = {
    "hardness": Option(COUNT, "Comes off every hit"),
    "hp": Option(or_none(COUNT), "Hit Points", is_limit_when_new=True),
    "bt": Option(or_none(COUNT), "Broken Threshold; half of HP unless given", OBJECTS),
}
_RUNE = _table_row("minor", "lesser", "moderate", "greater", "major", "supreme", "none")

KEYS = {
    **_DURABILITY,
    "max_hp": Option(POSITIVE, "The most Hit Points that it can have"),
    "temp_hp": Option(COUNT, "Temporary Hit Points, lost first"),
    "ac": Option(or_none(COUNT), "Armor Class, with worn armor counted in"),
    "level": Option(number(-1, 100), "Sets the DC to Repair it"),
    "bonus": Option(COUNT, "Its bonus to AC", ("shield", "armor")),
    "category": Option(
        _table_row("unarmored", "light", "medium", "heavy"), "Sets the AC penalty when broken", ("armor",)
    ),
    "rune": Option(_RUNE, "A reinforcing rune's grade", ("shield",)),
    "rank": Option(number(1, 10), "The rank of a shield spell", ("shield",)),
    "material": Option(MATERIAL, "A pack's material, which gives Hardness, HP and BT"),
    "grade": Option(_GRADE, "Of a precious material; the lowest unless given"),
    "form": Option(choice("form", FORMS), "Of a precious material; item unless given"),
    "broken_ac": Option(or_none(COUNT), "A construct's AC once its armor breaks", ("creature",)),
    "immune": Option(
        several(Value(_immunity, {"type": "string", "examples": list(IMMUNITIES)}, IMMUNITIES)),
        "Damage types, crit, precision and conditions",
    ),
    "weak": Option(_BY_TYPE, "Weaknesses, as in fire:5"),
    "resist": Option(_BY_TYPE, "Resistances, as in physical:3"),
    "conscious": Option(FLAG, "A thinking item, open to mental damage"),
    "construct": Option(FLAG, "Has the object immunities, is repaired, and is destroyed at 0", ("creature",)),
    "buckler": Option(FLAG, "Gets less Hardness from a precious material", ("shield",)),
    "spell": Option(FLAG, "Has no HP, blocks any type, and ends when it blocks", ("shield",)),
    "state": Option(choice("state", STATES), "Moves HP as far as that state needs"),
}

MATERIAL_KEYS = {
    **_DURABILITY,
    "grades": Option(
        pairs(_GRADE, record(thin=COUNT, item=COUNT, structure=COUNT), "low = {...}"),
        "For a precious material: Hardness by grade and form. HP is 4 times that, and BT twice",
    ),
    "buckler": Option(pairs(_GRADE, COUNT, "high:3"), "How much less Hardness a buckler has, where not 2"),
}

_RUNE_NUMBERS = record(hardness=COUNT, hp=COUNT, bt=COUNT)
TABLES = {
    "runes": Option(
        record(level=COUNT, adds=_RUNE_NUMBERS, cap=_RUNE_NUMBERS), "Reinforcing runes, by grade"
    ),
    "dcs": Option(COUNT, "DC by level"),
    "armor": Option(COUNT, "The AC penalty for broken armor, by category"),
    "repair": Option(
        record(plain=COUNT, eyepiece=COUNT), "HP restored when untrained, and again for each rank"
    ),
    "spell": Option(COUNT, "The shield spell's Hardness, by rank"),
}
