"""The keys that `add`, `set` and packs use, and the shapes of a pack's materials and tables."""

import re
from fractions import Fraction
from typing import NamedTuple

from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import (
    COUNT,
    FLAG,
    MATERIAL,
    NAME,
    POSITIVE,
    Option,
    Value,
    choice,
    pairs,
    several,
)
from dented.core.rules.tls.vocabulary import COVERS, SOLID_KINDS, SUPPLY_SIZES, TYPES, Kind
from dented.core.text import cited

WITH_DEF: tuple[Kind, ...] = (*SOLID_KINDS, "creature")
OBJECTS: tuple[Kind, ...] = (*SOLID_KINDS, "shield", "barrier")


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
_TYPE = choice("damage type", TYPES)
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
        Value(NAME.read, NAME.schema, ("coin", "fist", "ball", "door", "barn")),
        "Sets the roll that hits it; door unless given",
        OBJECTS,
    ),
    "target": Option(COUNT, "The roll that hits it, in place of its size's", OBJECTS),
    "cover": Option(choice("cover", COVERS[::-1]), "The cover that it gives", OBJECTS),
    "bonus": Option(COUNT, "What it adds to its bearer's max DEF", ("armor", "shield")),
    "supply": Option(_DIE, "Its supply die", ("shield",), is_limit_when_new=True),
    "max_supply": Option(_DIE, "The largest that its supply die can be", ("shield",)),
    "points": Option(COUNT, "The damage that a barrier can still take", ("barrier",)),
    "resist": Option(
        pairs(_TYPE, choice("resistance", ("partial", "full")), "burn:partial"), "As in burn:partial"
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
}

TABLES = {"sizes": Option(COUNT, "The attack roll that hits an object, by size")}
