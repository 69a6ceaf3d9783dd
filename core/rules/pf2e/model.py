"""A Pathfinder thing, and what follows from its numbers."""

from dented.core.rules.pf2e.vocabulary import OBJECT_IMMUNITIES, TYPE_GROUPS, Kind, State
from dented.core.state.records import Count, Positive, Signed, Thing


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
    weak: tuple[tuple[str, Count], ...] = ()
    resist: tuple[tuple[str, Count], ...] = ()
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
        return self.kind == "creature" and not self.construct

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
        if self.condition("dying"):
            return "dying"
        return "unconscious" if self.at_zero_hp or self.condition("unconscious") else "up"

    @property
    def is_out(self) -> bool:
        """Whether it is destroyed or dead."""
        return self.state == "destroyed" or self.state == "dead"

    @property
    def armor_broken(self) -> bool:
        """Whether a construct's armor has broken, from a critical hit or below half its HP."""
        return self.broken_ac is not None and (self.cracked or self.hp * 2 < self.max_hp)

    def is_immune(self, word: str) -> bool:
        """Tell whether it is immune to a damage type, a trait or a condition."""
        for immunity in self.immune:
            if immunity == word or word in TYPE_GROUPS.get(immunity, ()):
                return True
        if self.living or word not in OBJECT_IMMUNITIES:
            return False
        if word == "mental" and self.conscious:
            return False
        return all(weakness != word for weakness, _ in self.weak)
