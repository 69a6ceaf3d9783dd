"""A thing in These Lucky Stars, and what follows from its numbers."""

from collections.abc import Sequence
from typing import Literal

from dented.core.state.records import Count, Positive, Thing

TYPES = ("physical", "mental", "toxin", "burn", "cold", "shock", "radiation", "sonic", "magic")
SUPPLY = (0, 4, 6, 8, 10, 12)
COVERS = ("none", "partial", "full")
FULL, DAMAGED, BROKEN = "full function", "damaged", "broken"

Supply = Literal[0, 4, 6, 8, 10, 12]
Cover = Literal["none", "partial", "full"]


class TlsThing(Thing, frozen=True):
    """Any object, piece of gear or creature."""

    defense: Count = 0
    max_def: Count = 0
    own_def: Count = 0  # a creature's, before its gear
    vit: Count = 0
    max_vit: Count = 0
    supply: Supply = 0
    max_supply: Supply = 0
    plain_supply: Supply = 0  # the max before Fragile or Durable
    points: Count = 0
    max_points: Count = 0
    bonus: Count = 0
    size: str = ""
    target: Count | None = None
    cover: Cover = "none"
    ruled_cover: tuple[str, Cover] | None = None  # the GM's word, for as long as that state lasts
    material: str = ""
    rate: Positive | None = None  # the material's DEF for each unit
    per: str = ""
    amount: str = ""  # as it was typed, such as "1.5 inches"
    resist: tuple[tuple[str, str], ...] = ()
    weak: tuple[str, ...] = ()
    fragile: bool = False
    durable: bool = False
    complex: bool = False
    stowed: bool = False
    life: Literal["up", "dying", "unconscious", "dead"] = "up"
    minor_wounds: Count = 0
    major_wounds: Count = 0
    pending_wounds: Count = 0

    @property
    def state(self) -> str:
        kind = self.kind
        if kind == "creature":
            return self.life
        if kind == "barrier":
            return FULL if self.points else BROKEN
        left = SUPPLY.index(self.supply) if kind == "shield" else self.vit
        return FULL if left > 1 else DAMAGED if left else BROKEN

    @property
    def cover_now(self) -> str:
        state = self.state
        if self.ruled_cover and self.ruled_cover[0] == state:
            return self.ruled_cover[1]
        return (
            "none"
            if state == BROKEN
            else "partial"
            if state == DAMAGED and self.cover == "full"
            else self.cover
        )


def resized(supply: int, steps: int, low: int = 0, high: int = 12) -> int:
    """A supply die some sizes up or down, kept between two sizes."""
    return SUPPLY[max(SUPPLY.index(low), min(SUPPLY.index(high), SUPPLY.index(supply) + steps))]


def in_use(gear: Sequence[TlsThing], *kinds: str) -> list[TlsThing]:
    return [item for item in gear if item.kind in kinds and not item.stowed and item.state != BROKEN]


def with_gear(thing: TlsThing, gear: Sequence[TlsThing]) -> TlsThing:
    """A creature's max DEF follows its armor and shields. Current DEF rises with it, or is capped."""
    if not thing.is_creature:
        return thing
    most = thing.own_def + sum(item.bonus for item in in_use(gear, "armor", "shield"))
    return thing if most == thing.max_def else thing.but(max_def=most, defense=_following(thing, most))


def _following(thing: TlsThing, most: int) -> int:
    return min(most, thing.defense + max(0, most - thing.max_def))


def with_vit(thing: TlsThing, vit: int) -> TlsThing:
    """VIT as the GM gives it. A creature gets up when it has some, and is dying when it has none."""
    if not thing.is_creature:
        return thing.but(vit=vit)
    return thing.but(vit=vit, life="up" if vit else "dying" if thing.life == "up" else thing.life)


def in_state(thing: TlsThing, state: str) -> TlsThing:
    """An object's state set directly. Damaged never mends it, and Full Function is the least that counts."""
    if thing.kind == "barrier":
        return thing.but(points=0 if state == BROKEN else thing.points or thing.max_points * (state == FULL))
    if thing.kind == "shield":
        least: int = max(thing.supply, min(6, thing.max_supply))
        return thing.but(supply={FULL: least, DAMAGED: min(thing.supply, 4), BROKEN: 0}[state])
    least = max(thing.vit, min(2, thing.max_vit))
    return thing.but(vit={FULL: least, DAMAGED: min(thing.vit, 1), BROKEN: 0}[state])


def die_name(supply: int) -> str:
    return f"d{supply}" if supply else "empty"
