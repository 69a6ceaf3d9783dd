"""The words of These Lucky Stars, and its sizes of supply die."""

from typing import Literal, get_args

Kind = Literal["object", "hazard", "creature", "shield", "armor", "barrier"]
ObjectState = Literal["full function", "damaged", "depleted", "broken"]
Life = Literal["up", "dying", "unconscious", "dead"]
State = ObjectState | Life
Cover = Literal["none", "partial", "full"]
Severity = Literal["minor", "major"]
Supply = Literal[0, 4, 6, 8, 10, 12]  # the sides of a supply die; 0 is empty
Statistic = Literal["attack", "defense", "fort", "initiative", "check", "damage", "max-def"]

KINDS: tuple[Kind, ...] = get_args(Kind)
SOLID_KINDS: tuple[Kind, ...] = ("object", "hazard", "armor")  # objects that have DEF and VIT
LIVES: tuple[Life, ...] = get_args(Life)
COVERS: tuple[Cover, ...] = get_args(Cover)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
SUPPLY_SIZES: tuple[Supply, ...] = get_args(Supply)
TYPES = ("physical", "mental", "toxin", "burn", "cold", "shock", "radiation", "sonic", "magic")
# The words of a modifier that count toward each statistic. "all" is every decision roll.
STATISTICS: dict[Statistic, tuple[str, ...]] = {
    "attack": ("attack", "all"),
    "defense": ("defense", "all"),
    "fort": ("fort", "all"),
    "initiative": ("initiative", "all"),
    "check": ("all",),
    "damage": ("damage",),
    "max-def": ("max-def",),
}

OBJECT_VIT = 3  # unless it is Fragile or Durable
SUPPLY_DROPS_AT = 3  # a supply roll of this or less lowers the die a size


def resized(supply: Supply, steps: int, smallest: Supply = 0, largest: Supply = 12) -> Supply:
    """Move a supply die some sizes up or down, keeping it between two sizes."""
    index = SUPPLY_SIZES.index(supply) + steps
    return SUPPLY_SIZES[max(SUPPLY_SIZES.index(smallest), min(SUPPLY_SIZES.index(largest), index))]


def die_name(supply: int) -> str:
    """Write a supply die as d8, or as empty."""
    return f"d{supply}" if supply else "empty"
