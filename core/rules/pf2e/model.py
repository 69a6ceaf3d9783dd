"""A Pathfinder thing, and what follows from its numbers."""

from collections.abc import Sequence

from dented.core.rules.pf2e.vocabulary import BROAD, OBJECT_IMMUNITIES
from dented.core.state.records import Count, Positive, Signed, Thing


class Pf2eThing(Thing, frozen=True):
    """Any object, hazard, piece of gear or creature."""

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
        """An ordinary creature: neither an object nor a construct."""
        return self.kind == "creature" and not self.construct

    @property
    def state(self) -> str:
        if self.kind != "creature":
            if self.max_hp and not self.hp:
                return "destroyed"
            return "broken" if self.bt is not None and self.hp <= self.bt else "intact"
        if self.dead:
            return "destroyed" if self.construct else "dead"
        if self.condition("dying"):
            return "dying"
        return "unconscious" if (self.max_hp and not self.hp) or self.condition("unconscious") else "up"

    @property
    def armor_broken(self) -> bool:
        return self.broken_ac is not None and (self.cracked or self.hp * 2 < self.max_hp)

    def is_immune(self, word: str) -> bool:
        """To a damage type, a trait or a condition."""
        for listed in self.immune:
            if listed == word or word in BROAD.get(listed, ()):
                return True
        if self.living or word not in OBJECT_IMMUNITIES or (word == "mental" and self.conscious):
            return False
        return all(weakness != word for weakness, _ in self.weak)


def armor_class(thing: Pf2eThing, gear: Sequence[Pf2eThing]) -> tuple[int | None, list[str]]:
    """AC as it stands, and each reason that it differs from the recorded one."""
    if thing.ac is None:
        return None, []
    changes = []
    if thing.broken_ac is not None and thing.armor_broken:
        changes.append((thing.broken_ac - thing.ac, "broken armor"))
    carried = gear if thing.is_creature else ()
    ruined = [item for item in carried if item.kind == "armor" and item.state != "intact"]
    changes += [(-item.bonus, f"{item.name} destroyed") for item in ruined if item.state == "destroyed"]
    shields = [(item.bonus, "raised shield") for item in carried if item.raised and item.state == "intact"]
    penalties = [(-item.broken_penalty, "broken armor") for item in ruined]
    penalties += [(-thing.value_of(name), name) for name in ("frightened", "sickened", "clumsy")]
    exposed = [(-2, name) for name in ("off-guard", "prone") if thing.condition(name)]
    changes += [*sorted(shields)[-1:], min(penalties), *exposed[:1]]
    return thing.ac + sum(n for n, _ in changes), [f"{n:+} {why}" for n, why in changes if n]
