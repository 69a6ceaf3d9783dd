"""A thing in These Lucky Stars, and what follows from its numbers."""

from collections.abc import Sequence

from dented.core.rules.tls.vocabulary import (
    SUPPLY_SIZES,
    Cover,
    Kind,
    Life,
    ObjectState,
    Severity,
    State,
    Supply,
)
from dented.core.state.records import Count, Positive, Record, Signed, Thing, replace
from dented.core.text import counted

_COMPLEX_FAILS_AT = 20
_SMALLEST_BLOOD_DIE = 4


class Wound(Record, frozen=True):
    """One wound."""

    severity: Severity
    type: str = ""
    days: Positive | None = None  # until it heals; None until it is dressed
    holds: str = ""  # the condition that it adds 1 to until it is dressed

    @property
    def name(self) -> str:
        return f"{self.severity} {self.type or 'wound'}"

    def __str__(self) -> str:
        return f"{self.name} ({counted(self.days, 'day')})" if self.days else self.name


def _plain_wounds(minor: int, major: int) -> tuple[Wound, ...]:
    return (*[Wound("minor")] * minor, *[Wound("major")] * major)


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
    wound_list: tuple[Wound, ...] = ()  # all of them, unless the two counts say all that there is to say
    atk: Signed | None = None
    fort: Signed | None = None
    init_bonus: Signed | None = None
    stress_at: Count | None = None
    size_rank: Count = 0  # a creature's size as a number; 0 is medium
    damage: Signed | None = None
    deals: str = ""
    single_shot: bool = False
    burnt_out: bool = False  # a barrier that is Broken, and not just depleted
    shelter: Cover = "none"  # the cover that it has from what it is `behind`
    def_shift: Signed = 0  # what its conditions add to max DEF
    blood_lost: Count = 0  # VIT since its bleeding began
    dying_checks: Count = 0  # that it has made since it began dying

    @property
    def state(self) -> State:
        if self.kind == "creature":
            return self.life
        if self.burnt_out:
            return "broken"
        if self.kind == "barrier":
            return "full function" if self.points else "depleted"
        left = SUPPLY_SIZES.index(self.supply) if self.kind == "shield" else self.vit
        if left > 1:
            return "full function"
        return "damaged" if left else "broken"

    @property
    def is_out(self) -> bool:
        """Whether it is Broken or dead."""
        return self.state == "broken" or self.state == "dead"

    @property
    def has_supply(self) -> bool:
        """Whether it has a supply die that using it rolls. A shield's die is its wear."""
        return bool(self.max_supply) and self.kind != "shield"

    @property
    def is_empty(self) -> bool:
        return self.has_supply and not self.supply

    @property
    def is_weapon(self) -> bool:
        return bool(self.deals) or self.damage is not None

    @property
    def sturdiness(self) -> int:
        """What Durable adds to its VIT or the size of its supply die, or Fragile takes away."""
        if self.durable:
            return 1
        return -1 if self.fragile else 0

    @property
    def failure_chance(self) -> int:
        """The percentage of uses that it fails."""
        return _COMPLEX_FAILS_AT if self.complex and self.state == "damaged" else 0

    @property
    def wounds(self) -> tuple[Wound, ...]:
        """Its wounds, oldest first."""
        return self.wound_list or _plain_wounds(self.minor_wounds, self.major_wounds)

    def with_wounds(self, wounds: Sequence[Wound]) -> "TlsThing":
        """Copy it with other wounds."""
        minor = sum(wound.severity == "minor" for wound in wounds)
        major = len(wounds) - minor
        listed = () if tuple(wounds) == _plain_wounds(minor, major) else tuple(wounds)
        return replace(self, minor_wounds=minor, major_wounds=major, wound_list=listed)

    def blood_die(self, first: int) -> int:
        """Give the sides of its blood die, which is a size smaller for each VIT that bleeding has cost."""
        return max(_SMALLEST_BLOOD_DIE, first - 2 * self.blood_lost)

    def points_past_threshold(self, points: int) -> int:
        return 0 if self.stress_at is None else max(0, points - self.stress_at)

    @property
    def cover_now(self) -> Cover:
        """The cover that it gives in its present state."""
        if self.ruled_cover:
            ruled_state, cover = self.ruled_cover
            if ruled_state == self.state:
                return cover
        if self.state in ("broken", "depleted") or (self.kind == "barrier" and self.stowed):
            return "none"
        if self.state == "damaged" and self.cover == "full":
            return "partial"
        return self.cover


def in_use(gear: Sequence[TlsThing], *kinds: Kind) -> list[TlsThing]:
    """List the gear of these kinds that is not stowed, Broken or depleted."""
    ready = (item for item in gear if item.kind in kinds and not item.stowed)
    return [item for item in ready if item.state not in ("broken", "depleted")]


def resistances(thing: TlsThing, gear: Sequence[TlsThing]) -> dict[str, str]:
    """Give a thing's best resistance to each type, counting the armor and shields that a creature uses."""
    found = dict(thing.resist)
    if not thing.is_creature:
        return found
    for item in in_use(gear, "armor", "shield"):
        for kind, degree in item.resist:
            if found.get(kind) != "full":
                found[kind] = degree
    return found


def with_gear_bonus(thing: TlsThing, gear: Sequence[TlsThing]) -> TlsThing:
    """Make a creature's max DEF follow its gear and conditions. Current DEF rises with it, or is capped."""
    if not thing.is_creature:
        return thing
    from_gear = sum(item.bonus for item in in_use(gear, "armor", "shield"))
    max_def = max(1, thing.own_def + from_gear + thing.def_shift)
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
            return replace(thing, points=0, burnt_out=True)
        return replace(thing, supply=0) if thing.kind == "shield" else replace(thing, vit=0)
    if state == "damaged":
        if thing.kind == "shield":
            return replace(thing, supply=4 if thing.supply else 0)
        return thing if thing.kind == "barrier" else replace(thing, vit=min(thing.vit, 1))
    if thing.kind == "barrier":
        return replace(thing, points=thing.points or thing.max_points, burnt_out=False)
    if thing.kind == "shield":
        least: Supply = 6 if thing.max_supply >= 6 else thing.max_supply
        return replace(thing, supply=max(thing.supply, least))
    return replace(thing, vit=max(thing.vit, min(2, thing.max_vit)))
