"""The keys that `add`, `set` and packs use, and the shapes of a pack's materials and tables."""

import re
from fractions import Fraction
from typing import NamedTuple

from dented.core import limits
from dented.core.catalogue import DAMAGE_TYPES
from dented.core.conditions import definitions
from dented.core.conditions.modifiers import modifier_list
from dented.core.dice import notation
from dented.core.errors import Refusal
from dented.core.option_types import (
    COUNT,
    FLAG,
    MATERIAL,
    NAME,
    POSITIVE,
    TEXT,
    Option,
    Value,
    choice,
    number,
    or_none,
    pairs,
    record,
    several,
)
from dented.core.rules.tls.vocabulary import COVERS, SOLID_KINDS, STATISTICS, SUPPLY_SIZES, TYPES, Kind
from dented.core.text import cited, slug

WITH_DEF: tuple[Kind, ...] = (*SOLID_KINDS, "creature")
OBJECTS: tuple[Kind, ...] = (*SOLID_KINDS, "shield", "barrier")
FIGHTING_KEYS = ("atk", "fort", "init_bonus", "stress_at", "damage")  # None unless given


class Measure(NamedTuple):
    """A way to give a material's thickness."""

    unit: str  # what the material's DEF is counted by
    size: Fraction  # how many of those units one of this measure makes


MEASURES = {
    "inches": Measure("inch", Fraction(1)),
    "cm": Measure("inch", Fraction(100, 254)),
    "pages": Measure("10 pages", Fraction(1, 10)),
    "layers": Measure("layer", Fraction(1)),
}
AMOUNT = re.compile(r"[0-9]{1,9}(\.[0-9]{0,17})?|\.[0-9]{1,17}|[0-9]{1,9}/[1-9][0-9]{0,8}")


def _amount(raw: object) -> str:
    """Read an amount of material. It is kept as text, so that 0.1 and 1/3 stay exact."""
    text = str(raw).strip()
    if not AMOUNT.fullmatch(text) or not 0 < Fraction(text) <= limits.NUMBER:
        raise Refusal(
            f"{cited(raw)} is not an amount above 0 and up to {limits.NUMBER:,}, such as 2, 1.5 or 1/4."
        )
    return text.removesuffix(".0")


def _supply(raw: object) -> int:
    text = re.sub("^1?d", "", str(raw).strip().lower())
    if text in ("empty", "none"):
        return 0
    if text not in map(str, SUPPLY_SIZES):
        raise Refusal(f"{cited(raw)} is not a supply die. It can be d4, d6, d8, d10, d12 or empty.")
    return int(text)


_DICE = ("d4", "d6", "d8", "d10", "d12")
_DIE = Value(_supply, {"enum": [*_DICE, *SUPPLY_SIZES[1:]]}, (*_DICE, "empty"))
_MEASURE = Value(_amount, {"type": ["number", "string"]})
_TYPE = Value(lambda raw: slug(NAME.read(raw)), NAME.schema, TYPES)  # checked when it is applied
_MODIFIER = or_none(number(-1_000, 1_000))
_ACTORS: tuple[Kind, ...] = ("creature", "hazard", "object")
_SIZES = ("tiny", "small", "medium", "large", "huge", "coin", "fist", "ball", "door", "barn")
_STATES = ("full", "damaged", "broken", "up", "dying", "unconscious", "dead")

KEYS = {
    "def": Option(POSITIVE, "DEF (a new creature's is without its gear)", WITH_DEF, is_limit_when_new=True),
    "max_def": Option(POSITIVE, "The most DEF that it can have, gear included", WITH_DEF),
    "vit": Option(COUNT, "VIT", WITH_DEF, is_limit_when_new=True),
    "max_vit": Option(POSITIVE, "The most VIT that it can have", WITH_DEF),
    "material": Option(MATERIAL, "A pack's material, which gives DEF by thickness", SOLID_KINDS),
    "inches": Option(_MEASURE, "The material's thickness, as in 1.5 or 1/4", SOLID_KINDS),
    "cm": Option(_MEASURE, "The material's thickness in centimetres", SOLID_KINDS),
    "pages": Option(_MEASURE, "Pages of paper", SOLID_KINDS),
    "layers": Option(_MEASURE, "Layers of cloth", SOLID_KINDS),
    "size": Option(
        Value(NAME.read, NAME.schema, _SIZES),
        "A creature's, tiny to huge; or an object's, coin to barn, which sets the roll that hits it",
    ),
    "atk": Option(
        _MODIFIER, "Its attack modifier, which it adds to damage too", _ACTORS, minus_is_value=True
    ),
    "fort": Option(_MODIFIER, "Its FORT modifier", ("creature",), minus_is_value=True),
    "init_bonus": Option(_MODIFIER, "Its initiative modifier", _ACTORS, minus_is_value=True),
    "stress_at": Option(or_none(COUNT), "The stress that it can bear with no penalty", ("creature",)),
    "damage": Option(_MODIFIER, "What it adds to a strike's damage", minus_is_value=True),
    "deals": Option(or_none(_TYPE), "The type of its damage"),
    "target": Option(COUNT, "The roll that hits it, in place of its size's", OBJECTS),
    "cover": Option(choice("cover", COVERS[::-1]), "The cover that it gives", OBJECTS),
    "bonus": Option(COUNT, "What it adds to its bearer's max DEF", ("armor", "shield")),
    "supply": Option(
        _DIE, "Its supply die: a shield's wear, or ammunition or charge", OBJECTS, is_limit_when_new=True
    ),
    "max_supply": Option(_DIE, "The largest that its supply die can be", OBJECTS),
    "single_shot": Option(FLAG, "Each use lowers its supply die, with no roll", OBJECTS),
    "points": Option(COUNT, "The damage that a barrier can still take", ("barrier",)),
    "resist": Option(
        pairs(_TYPE, choice("resistance", ("partial", "full")), "burn:partial"),
        "As in burn:partial. On armor or a shield, it protects the bearer",
    ),
    "weak": Option(several(_TYPE), "Damage types that count double"),
    "fragile": Option(FLAG, "2 VIT, or a smaller supply die; armor wears on minor wounds", OBJECTS),
    "durable": Option(FLAG, "4 VIT, or a larger supply die; armor holds half the time", OBJECTS),
    "complex": Option(FLAG, "Fails 20% of uses while Damaged", OBJECTS),
    "stowed": Option(FLAG, "Carried, but not in use", OBJECTS),
    "state": Option(
        choice("state", _STATES, {"fullfunction": "full"}), "Moves VIT as far as that state needs"
    ),
}

MATERIAL_KEYS = {
    "def": Option(POSITIVE, "DEF for each unit"),
    "per": Option(
        choice("unit", ("inch", "layer", "10 pages"), {"inches": "inch", "layers": "layer"}),
        "The unit; inch unless given",
    ),
    "resist": KEYS["resist"],
    "weak": KEYS["weak"],
}

_MODIFIERS = modifier_list(
    (),
    tuple(dict.fromkeys(word for words in STATISTICS.values() for word in words)),
    {"def": "max-def", "atk": "attack", "attacks": "attack", "init": "initiative"},
)


def _read_die(raw: object) -> int:
    if sides := _supply(raw):
        return sides
    raise Refusal(f"{cited(raw)} is not a die. It can be d4, d6, d8, d10 or d12.")


_ANY_DIE = Value(_read_die, _DIE.schema)
_DAYS = Value(lambda raw: str(notation.parse(str(raw).replace(" ", ""))), {"type": ["string", "integer"]})
CONDITION_KEYS = {
    **definitions.KEYS,
    "mod": Option(_MODIFIERS, 'Modifiers, as in "-1 all, -2 max-def, -N attack". N is its value'),
    "past_threshold": Option(FLAG, "N counts only the points past its bearer's stress_at"),
    "helpless": Option(FLAG, "Its bearer cannot attack, adds no DEF, and is attacked with major advantage"),
    "reminds": Option(FLAG, "The preview of an attack by or on its bearer shows its summary"),
    "blood_die": Option(_ANY_DIE, "Rolled for each point as its bearer's turn ends: 3 or less costs 1 VIT"),
    "suffocates": Option(POSITIVE, "The target of the first of its bearer's FORT checks to stay conscious"),
}
TABLES = {
    "sizes": Option(COUNT, "The attack roll that hits an object, by size"),
    "creature_sizes": Option(POSITIVE, "The order of creatures' sizes"),
    "damage_dice": Option(_ANY_DIE, "A strike's die, if the attacker is much smaller, even or much larger"),
    "advantage": Option(number(0, 100), "What a minor advantage adds"),
    "numbers": Option(
        number(-100, 100), "action-points in a turn, unarmed damage, and the first dying-target"
    ),
    "wounds": Option(
        record(gives=TEXT, until_dressed=FLAG), "The condition that a type of wound adds, if any"
    ),
    DAMAGE_TYPES: Option(TEXT, "A new damage type, and what it stands for"),
    "healing": Option(_DAYS, "The days that a dressed wound takes to heal, by severity"),
}
LONG_NAMES = {
    "defense": "def",
    "defence": "def",
    "vitality": "vit",
    "attack": "atk",
    "fortitude": "fort",
    "initiative": "init_bonus",
    "supply die": "supply",
    "weaknesses": "weak",
    "resistances": "resist",
}
