"""The keys that `add`, `set` and packs use, and the shapes of a pack's materials and tables."""

import re
from fractions import Fraction

from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import COUNT, FLAG, NAME, POSITIVE, Option, Value, choice, pairs, several
from dented.core.rules.tls.model import COVERS, FULL, SUPPLY, TYPES
from dented.core.text import cited

SOLID = ("object", "hazard", "armor")
WITH_DEF = (*SOLID, "creature")
OBJECTS = (*SOLID, "shield", "barrier")
# What each measure is a measure of, and how many of those one of it makes.
MEASURES = {
    "inches": ("inch", Fraction(1)),
    "cm": ("inch", Fraction(100, 254)),
    "pages": ("10 pages", Fraction(1, 10)),
    "layers": ("layer", Fraction(1)),
}
AMOUNT = re.compile(r"[0-9]{1,9}(\.[0-9]{0,17})?|\.[0-9]{1,17}|[0-9]{1,9}/[1-9][0-9]{0,8}")


def _amount(raw: object) -> str:
    """Kept as text, so that 0.1 and 1/3 stay exact."""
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
    if text not in map(str, SUPPLY):
        raise Refusal(f"{cited(raw)} is not a supply die. It can be d4, d6, d8, d10, d12 or empty.")
    return int(text)


_DICE = ("d4", "d6", "d8", "d10", "d12")
_DIE = Value(_supply, {"enum": [*_DICE, *SUPPLY[1:]]}, (*_DICE, "empty"), closed=True)
_MEASURE = Value(_amount, {"type": ["number", "string"]})
_TYPE = choice("damage type", TYPES)
_STATES = ("full", "damaged", "broken", "up", "dying", "unconscious", "dead")

KEYS = {
    "def": Option(POSITIVE, "DEF: the maximum in add (a creature's own), the current in set", WITH_DEF),
    "max_def": Option(POSITIVE, "The most DEF that it can have, gear included", WITH_DEF),
    "vit": Option(COUNT, "VIT: the maximum in add, the current in set", WITH_DEF),
    "max_vit": Option(POSITIVE, "The most VIT that it can have", WITH_DEF),
    "material": Option(NAME, "A pack's material, which gives DEF by thickness", SOLID),
    "inches": Option(_MEASURE, "The material's thickness, as in 1.5 or 1/4", SOLID),
    "cm": Option(_MEASURE, "The material's thickness in centimetres", SOLID),
    "pages": Option(_MEASURE, "Pages of paper", SOLID),
    "layers": Option(_MEASURE, "Layers of cloth", SOLID),
    "size": Option(
        Value(NAME.read, NAME.schema, ("coin", "fist", "ball", "door", "barn")),
        "Sets the roll that hits it; door unless given",
        OBJECTS,
    ),
    "target": Option(COUNT, "The roll that hits it, in place of its size's", OBJECTS),
    "cover": Option(choice("cover", COVERS[::-1]), "The cover that it gives", OBJECTS),
    "bonus": Option(COUNT, "What it adds to its bearer's max DEF", ("armor", "shield")),
    "supply": Option(_DIE, "Its supply die: the maximum in add, the current in set", ("shield",)),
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
        choice("state", _STATES, {FULL.replace(" ", ""): "full"}), "Moves VIT as far as that state needs"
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
