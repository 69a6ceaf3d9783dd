"""A Pathfinder thing, and what follows from its numbers."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import msgspec
from msgspec import Struct

from dented.core.rules.pf2e.defenses import Defense, Defenses
from dented.core.rules.pf2e.vocabulary import (
    DEFENSE_WORDS,
    OBJECT_IMMUNITIES,
    REGENERATION_OFF,
    TYPE_GROUPS,
    Kind,
    Save,
    State,
)
from dented.core.state.compact import Compact
from dented.core.state.records import Condition, Count, Name, Positive, Record, Signed, Thing, highest_by_name

SEGMENTS = 4  # of a whole troop


class Statue(Struct, frozen=True):
    """The object that a condition such as petrified makes of a creature."""

    condition: str
    ac: int
    hardness: int


class Ability(Record, frozen=True, cache_hash=True):
    """An ability or a spell of a stat block."""

    name: Name
    text: str = ""
    cost: str = ""
    dc: Count | None = None
    save: Save | None = None  # a basic save
    damage: str = ""  # as it is written in a pack
    recharge: str = ""  # dice, in rounds
    limited: bool = False

    def as_keys(self) -> dict[str, object]:
        """Give its table in a pack."""
        return dict(msgspec.to_builtins(self))


class Adjusted(Compact, frozen=True):
    """What being elite or weak adds."""

    name: str
    numbers: Signed  # to AC, checks, DCs and damage
    level: Signed  # these two are counted in the thing's own
    hp: Signed
    owed: Count = 0  # damage that would have taken it below 1 HP


class _Overview(Struct, frozen=True):
    """What conditions mean for a thing's state."""

    is_dying: bool = False
    is_unconscious: bool = False
    implies_unconscious: bool = False
    statue: Statue | None = None


def with_implied(conditions: Iterable[Condition]) -> Iterator[Condition]:
    """Yield some conditions, and all that their own rules imply."""
    for condition in conditions:
        yield condition
        if condition.rule:
            yield from with_implied(condition.rule.implies)


@lru_cache(maxsize=4096)
def _overview(conditions: tuple[Condition, ...]) -> _Overview:
    stored = highest_by_name(conditions)
    every = list(with_implied(conditions))
    statues = (Statue(each.name, *each.rule.statue) for each in every if each.rule and each.rule.statue)
    implies_unconscious = any(each.name == "unconscious" for each in every)
    return _Overview("dying" in stored, "unconscious" in stored, implies_unconscious, next(statues, None))


@lru_cache(maxsize=1024)
def _immunities(
    listed: tuple[str, ...],
    implied: tuple[str, ...],
    lifted: tuple[str, ...],
    weak: tuple[Defense, ...],
    is_object: bool,
    conscious: bool,
    is_alive: bool,
) -> frozenset[str]:
    usual = set(OBJECT_IMMUNITIES) if is_object else set()
    if conscious:
        usual.discard("mental")
    if is_alive:
        usual.add("vitality")
    usual.difference_update(weakness.name for weakness in weak)
    names = {*listed, *usual.union(implied).difference(lifted)}
    return frozenset(names.union(*(TYPE_GROUPS.get(name, ()) for name in names)))


class Pf2eThing(Thing, frozen=True):
    """Any object, hazard, piece of gear or creature."""

    kind: Kind
    hardness: Count = 0
    hp: Count = 0
    max_hp: Count = 0  # 0: it has no HP, or its player keeps them
    bt: Count | None = None
    temp_hp: Count = 0
    ac: Count | None = None
    level: Signed = 0
    bonus: Count = 0
    category: str = ""
    broken_penalty: Count = 0  # to its wearer's AC
    material: str = ""
    grade: str = ""
    form: str = ""
    rune: str = ""
    unruned: tuple[Count, Count, Signed, Signed] | None = None  # Hardness, max HP, BT (-1 for none), level
    rank: Positive | None = None  # a spell's
    immune: tuple[str, ...] = ()
    partly_immune: tuple[Defense, ...] = ()  # immunities with exceptions, or of several words
    trait_immune: tuple[str, ...] = ()  # those that its traits give
    not_immune: tuple[str, ...] = ()  # those that its kind or traits would give, but it lacks
    weak: tuple[Defense, ...] = ()
    resist: tuple[Defense, ...] = ()
    traits: tuple[str, ...] = ()
    fort: Signed | None = None
    ref: Signed | None = None
    will: Signed | None = None
    perception: Signed | None = None
    con: Signed = 0
    deals: tuple[str, ...] = ()  # its usual blow: any damage type, and then traits
    diehard: bool = False
    toughness: bool = False
    fast_healing: Count = 0
    regeneration: Count = 0
    regeneration_stopped_by: tuple[str, ...] = ()
    troop: bool = False
    thresholds: tuple[Count, ...] = ()  # a troop's, if not thirds of its HP
    lost_segments: Count = 0
    speed: str = ""
    stealth: Signed | None = None
    complex: bool = False
    strikes: tuple[str, ...] = ()  # as they are written in a pack
    abilities: tuple[Ability, ...] = ()
    spells: tuple[Ability, ...] = ()
    adjusted: Adjusted | None = None
    heightened: tuple[Positive, Positive, Count] | None = None  # lowest rank, ranks for each gain, HP gained
    drained_hp: Count = 0  # how much lower its max HP is for now
    rested: Count = 0  # rounds that it has spent wounded at full HP
    broken_ac: Count | None = None
    conscious: bool = False
    construct: bool = False
    buckler: bool = False
    spell: bool = False
    hpless: bool = False  # an object that was given hp=none, as opposed to no hp= at all
    raised: bool = False
    cracked: bool = False  # a critical hit broke a construct's armor
    dead: bool = False

    @property
    def living(self) -> bool:
        """Whether it is an ordinary creature: neither an object nor a construct."""
        return self.kind == "creature" and not self.construct and not self.statue

    @property
    def is_repaired(self) -> bool:
        return not self.living

    @property
    def rating(self) -> tuple[int, bool] | None:
        """A foe's level, and whether it is a simple hazard. A foe is worth XP, fallen or not."""
        if self.pc or self.kind not in ("creature", "hazard"):
            return None
        return (self.level, self.kind == "hazard" and not self.complex)

    @property
    def statue(self) -> Statue | None:
        """What it has been turned into, if it is petrified."""
        return _overview(self.conditions).statue if self.conditions else None

    @property
    def highest_conditions(self) -> Iterable[Condition]:
        """The copy of each of its conditions that applies."""
        return highest_by_name(self.conditions).values()

    @property
    def adjustment_bonus(self) -> int:
        """What being elite or weak adds to its AC, checks, DCs and damage."""
        return self.adjusted.numbers if self.adjusted else 0

    @property
    def can_be_damaged(self) -> bool:
        """Whether it has HP on record, or is a creature, whose player may keep them."""
        return self.max_hp > 0 or self.is_creature

    @property
    def has_stat_block(self) -> bool:
        """Whether it has any Strikes, abilities or spells."""
        return bool(self.strikes or self.abilities or self.spells)

    @property
    def at_zero_hp(self) -> bool:
        """Whether it has HP on record, and has lost them all."""
        return self.max_hp > 0 and self.hp == 0

    @property
    def state(self) -> State:
        if self.kind != "creature":
            if self.at_zero_hp:
                return "destroyed"
            return "broken" if self.bt is not None and self.hp <= self.bt else "intact"
        if self.dead:
            return "destroyed" if self.construct else "dead"
        if self.conditions:
            overview = _overview(self.conditions)
            if overview.is_dying:
                return "dying"
            if overview.is_unconscious or (
                overview.implies_unconscious and not self.is_immune("unconscious")
            ):
                return "unconscious"
        return "unconscious" if self.max_hp and not self.hp else "up"

    @property
    def is_out(self) -> bool:
        """Whether it is destroyed or dead."""
        return self.dead if self.kind == "creature" else self.at_zero_hp

    @property
    def armor_broken(self) -> bool:
        """Whether a construct's armor has broken, from a critical hit or below half its HP."""
        return self.broken_ac is not None and (self.cracked or self.hp * 2 < self.max_hp)

    @property
    def hardness_now(self) -> int:
        """Its Hardness as it stands: a statue's, or none once a construct's armor has broken."""
        if statue := self.statue:
            return statue.hardness
        return 0 if self.armor_broken else self.hardness

    @property
    def regenerates(self) -> bool:
        """Whether it has regeneration, and that is on."""
        return self.regeneration > 0 and not self.condition(REGENERATION_OFF)

    @property
    def segments_left(self) -> int:
        """How many segments a troop still has."""
        return SEGMENTS - self.lost_segments

    @property
    def troop_thresholds(self) -> tuple[float, ...]:
        """The HP below which a troop loses each segment."""
        full = self.max_hp + self.drained_hp
        return self.thresholds or (2 * full / 3, full / 3)

    @property
    def most_healed_to(self) -> int:
        """Its max HP, or for a troop, the last threshold that it fell below."""
        passed = self.troop_thresholds[: self.lost_segments] if self.troop else ()
        return min((self.max_hp, *map(int, passed)))

    @property
    def immunities(self) -> frozenset[str]:
        """Every damage type, trait and condition that it is immune to without exception."""
        living = self.living
        is_alive = living and (self.pc or bool(self.traits)) and "void" not in self.trait_immune
        return _immunities(
            self.immune, self.trait_immune, self.not_immune, self.weak, not living, self.conscious, is_alive
        )

    @property
    def defenses(self) -> Defenses:
        return Defenses(self.immunities, self.partly_immune, self.weak, self.resist)

    def is_immune(self, word: str) -> bool:
        return word in self.immunities

    def conditions_from_state(self) -> tuple[Condition, ...]:
        return (Condition("unconscious"),) if self.at_zero_hp and self.state == "unconscious" else ()

    @property
    def traits_in_defenses(self) -> Iterator[str]:
        """The words of its own, such as sunlight, that its defenses name."""
        phrases = [*self.immune, *self.regeneration_stopped_by]
        for defense in (*self.partly_immune, *self.weak, *self.resist):
            phrases += (defense.name, *defense.exceptions, *defense.doubled)
        return (word for phrase in phrases for word in phrase.split() if word not in DEFENSE_WORDS)
