"""The keys that `add`, `set` and packs use, and the shapes of a pack's materials and tables."""

from dented.core.conditions import definitions
from dented.core.conditions.modifiers import modifier_list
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
from dented.core.rules.pf2e import pack_types, stat_block_keys
from dented.core.rules.pf2e.defenses import IMMUNITY_LIST, REGENERATION, USUAL_BLOW, VALUED
from dented.core.rules.pf2e.vocabulary import MODIFIER_TYPES, STATES, STATISTICS, Kind
from dented.core.spelling import near_miss
from dented.core.text import cited, slug

GRADES = ("low", "standard", "high")
FORMS = ("thin", "item", "structure")
OBJECTS: tuple[Kind, ...] = ("object", "hazard", "shield", "armor")
_CREATURE: tuple[Kind, ...] = ("creature",)
_MODIFIER = or_none(number(-1_000, 1_000))
_TRAITS_WITH_RULES = ("undead", "void-healing", "construct", "mindless", "swarm", "troop")
_NEVER_IMPLIED = ("dying", "wounded", "doomed")


def _read_trait(raw: object) -> str:
    """Read any trait that is not a slip for one with rules."""
    trait = slug(NAME.read(raw)) or NAME.read(raw)
    meant = near_miss(trait, _TRAITS_WITH_RULES) if len(trait) > len("void") else None
    if meant and meant != trait:
        raise Unknown(f"Unknown trait {cited(raw)}.", word=trait, suggestion=meant)
    return trait


def _read_implied(raw: object) -> str:
    text = NAME.read(raw)
    if text.lower().split()[0] in _NEVER_IMPLIED:
        raise Refusal(
            f"{cited(text)} cannot be implied, since the rules change its value. Give it with 'cond'."
        )
    return text


_TRAIT = Value(_read_trait, NAME.schema, _TRAITS_WITH_RULES)


def _table_row(*words: str) -> Value[str]:
    """Make the type of a name from a pack's table. The words are only hints: packs can add more."""
    return Value(lambda raw: NAME.read(raw).lower(), NAME.schema, words)


_GRADE = choice("grade", GRADES)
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
    "level": Option(
        number(-1, 100), "Sets the DC to Repair it, and what drained and rest do", minus_is_value=True
    ),
    "fort": Option(_MODIFIER, "Fortitude save"),
    "ref": Option(_MODIFIER, "Reflex save"),
    "will": Option(_MODIFIER, "Will save"),
    "perception": Option(_MODIFIER, "Perception"),
    "con": Option(number(-1_000, 1_000), "Constitution modifier, for a night's rest", _CREATURE),
    "traits": Option(several(_TRAIT), "As in undead,mindless. Some give immunities"),
    "deals": Option(USUAL_BLOW, "Its usual blow, as in slashing,silver"),
    "bonus": Option(COUNT, "Its bonus to AC", ("shield", "armor")),
    "category": Option(
        _table_row("unarmored", "light", "medium", "heavy"), "Sets the AC penalty when broken", ("armor",)
    ),
    "rune": Option(_RUNE, "A reinforcing rune's grade", ("shield",)),
    "rank": Option(number(1, 10), "The rank of a shield or wall spell", ("shield", "object")),
    "material": Option(MATERIAL, "A pack's material, which gives Hardness, HP and BT"),
    "grade": Option(_GRADE, "Of a precious material; the lowest unless given"),
    "form": Option(choice("form", FORMS), "Of a precious material; item unless given"),
    "broken_ac": Option(or_none(COUNT), "A construct's AC once its armor breaks", ("creature",)),
    "immune": Option(IMMUNITY_LIST, "Damage types, traits, crit, precision and conditions"),
    "not_immune": Option(IMMUNITY_LIST, "Immunities that its kind or traits would give, but it lacks"),
    "weak": Option(VALUED, 'Weaknesses, as in fire:5 or "cold iron 5, holy 5"'),
    "resist": Option(VALUED, 'Resistances, as in physical:3 or "physical 10 (except silver)"'),
    "fast_healing": Option(COUNT, "HP regained as its turn starts"),
    "regeneration": Option(REGENERATION, 'Its HP and what turns it off, as in "20 (fire, acid)"', _CREATURE),
    "diehard": Option(FLAG, "Dies at dying 5", _CREATURE),
    "toughness": Option(FLAG, "Its recovery checks have a DC 1 lower", _CREATURE),
    "troop": Option(FLAG, "Has 4 segments, and loses one at each threshold", _CREATURE),
    "thresholds": Option(several(POSITIVE), "A troop's, if not two thirds and one third of HP", _CREATURE),
    **stat_block_keys.KEYS,
    "conscious": Option(FLAG, "A thinking item, open to mental damage"),
    "construct": Option(FLAG, "Has the object immunities, is repaired, and is destroyed at 0", ("creature",)),
    "buckler": Option(FLAG, "Gets less Hardness from a precious material", ("shield",)),
    "spell": Option(FLAG, "Has no HP, blocks any type, and ends when it blocks", ("shield",)),
    "state": Option(choice("state", STATES), "Moves HP as far as that state needs"),
}

MATERIAL_KEYS = {
    **_DURABILITY,
    **{name: KEYS[name] for name in ("immune", "weak", "resist")},
    "grades": Option(
        pairs(_GRADE, record(thin=COUNT, item=COUNT, structure=COUNT), "low = {...}"),
        "For a precious material: Hardness by grade and form. HP is 4 times that, and BT twice",
    ),
    "buckler": Option(pairs(_GRADE, COUNT, "high:3"), "How much less Hardness a buckler has, where not 2"),
}

_MODIFIERS = modifier_list(
    MODIFIER_TYPES,
    tuple(dict.fromkeys(word for words in STATISTICS.values() for word in words)),
    {"fortitude": "fort", "reflex": "ref", "save": "saves", "attacks": "attack", "dcs": "dc"},
)
CONDITION_KEYS = {
    **definitions.KEYS,
    "implies": Option(several(Value(_read_implied, NAME.schema)), definitions.KEYS["implies"].help),
    "adds": Option(several(Value(_read_implied, NAME.schema)), definitions.KEYS["adds"].help),
    "minutes": Option(POSITIVE, "How many minutes it lasts unless given"),
    "hours": Option(POSITIVE, "How many hours it lasts unless given"),
    "spent": Option(FLAG, "Its value falls by the actions that it takes away"),
    "helpless": Option(FLAG, "Its bearer cannot act: 'strike', 'use', 'raise' and 'block' need 'anyway'"),
    "forbids": Option(
        choice("word", ("attacks", "reactions")), "What its bearer needs 'anyway' for: attacks or reactions"
    ),
    "flat_check": Option(number(1, 20), "The flat check to attack its bearer"),
    "attack_flat_check": Option(number(1, 20), "The flat check for its bearer to attack"),
    "drains": Option(COUNT, "HP and max HP lost for each level, for each point of its value"),
    "statue": Option(record(ac=COUNT, hardness=COUNT), "Its bearer is an object, with this AC and Hardness"),
    "mod": Option(_MODIFIERS, 'Modifiers, as in "+2 circumstance ac, -N status attack". N is its value'),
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
    **stat_block_keys.TABLES,
    **pack_types.TABLES,
    "treat": Option(COUNT, "The HP that Treat Wounds adds, by its DC"),
    "traits": Option(IMMUNITY_LIST, "The immunities that a trait gives"),
    "spell": Option(COUNT, "The shield spell's Hardness, by rank"),
}
LONG_NAMES = {
    "hit points": "hp",
    "broken threshold": "bt",
    "armor class": "ac",
    "armour class": "ac",
    "fortitude": "fort",
    "reflex": "ref",
    "immunities": "immune",
    "weaknesses": "weak",
    "resistances": "resist",
}
