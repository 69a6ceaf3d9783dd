"""A thing in These Lucky Stars, and what follows from its numbers."""

from collections.abc import Sequence

from dented.core.rules.tls.vocabulary import SUPPLY_SIZES, Cover, Kind, Life, ObjectState, State, Supply
from dented.core.state.records import Count, Positive, Thing, replace


class TlsThing(Thing, frozen=True):
    """Any object, piece of gear or creature."""

    kind: Kind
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
    ruled_cover: tuple[str, Cover] | None = None  # a state, and the cover that the GM set for while it lasts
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
    life: Life = "up"
    minor_wounds: Count = 0
    major_wounds: Count = 0
    pending_wounds: Count = 0

    @property
    def state(self) -> State:
        if self.kind == "creature":
            return self.life
        if self.kind == "barrier":
            return "full function" if self.points else "broken"
        left = SUPPLY_SIZES.index(self.supply) if self.kind == "shield" else self.vit
        if left > 1:
            return "full function"
        return "damaged" if left else "broken"

    @property
    def is_out(self) -> bool:
        """Whether it is Broken or dead."""
        return self.state == "broken" or self.state == "dead"

    @property
    def cover_now(self) -> Cover:
        """The cover that it gives in its present state."""
        if self.ruled_cover:
            ruled_state, cover = self.ruled_cover
            if ruled_state == self.state:
                return cover
        if self.state == "broken":
            return "none"
        if self.state == "damaged" and self.cover == "full":
            return "partial"
        return self.cover


def in_use(gear: Sequence[TlsThing], *kinds: Kind) -> list[TlsThing]:
    """List the gear of these kinds that is neither stowed nor Broken."""
    return [item for item in gear if item.kind in kinds and not item.stowed and item.state != "broken"]


def with_gear_bonus(thing: TlsThing, gear: Sequence[TlsThing]) -> TlsThing:
    """Make a creature's max DEF follow its armor and shields. Current DEF rises with it, or is capped."""
    if not thing.is_creature:
        return thing
    max_def = thing.own_def + sum(item.bonus for item in in_use(gear, "armor", "shield"))
    if max_def == thing.max_def:
        return thing
    gained = max(0, max_def - thing.max_def)
    return replace(thing, max_def=max_def, defense=min(max_def, thing.defense + gained))


def with_vit(thing: TlsThing, vit: int) -> TlsThing:
    """Set VIT directly. A creature gets up when it has some, and is dying when it loses the last."""
    thing = replace(thing, vit=vit)
    if not thing.is_creature:
        return thing
    if vit:
        return replace(thing, life="up")
    return replace(thing, life="dying") if thing.life == "up" else thing


def in_state(thing: TlsThing, state: ObjectState) -> TlsThing:
    """Set an object's state. Damaged never mends it, and Full Function mends it as little as will do."""
    if state == "broken":
        if thing.kind == "barrier":
            return replace(thing, points=0)
        return replace(thing, supply=0) if thing.kind == "shield" else replace(thing, vit=0)
    if state == "damaged":
        if thing.kind == "shield":
            return replace(thing, supply=4 if thing.supply else 0)
        return thing if thing.kind == "barrier" else replace(thing, vit=min(thing.vit, 1))
    if thing.kind == "barrier":
        return replace(thing, points=thing.points or thing.max_points)
    if thing.kind == "shield":
        least: Supply = 6 if thing.max_supply >= 6 else thing.max_supply
        return replace(thing, supply=max(thing.supply, least))
    return replace(thing, vit=max(thing.vit, min(2, thing.max_vit)))
