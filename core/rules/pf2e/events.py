"""Pathfinder's events of hits, shields and mending."""

from typing import Literal

from dented.core.dice.rolls import RolledDice
from dented.core.events.base import Event, Sentence, StateWord, Subject, ThingEvent
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.sums import DamageSum
from dented.core.rules.pf2e.vocabulary import Degree, succeeds
from dented.core.state.compact import Compact
from dented.core.state.records import replace


class HpChange(Compact, frozen=True):
    """What a loss or a gain did to a thing."""

    hp: tuple[int, int] | None  # before and after; None if it has no HP on record
    temp_hp: tuple[int, int] = (0, 0)
    dying: int = 0  # the new value, if it changed
    wounded: int = 0
    armor: Literal["breaks", "is mended"] | None = None  # a construct's
    segments: int = 0  # how many a troop has left, if that changed
    regeneration_stops: bool = False
    ended: tuple[str, ...] = ()  # conditions that ended with it

    @classmethod
    def between(cls, before: Pf2eThing, after: Pf2eThing) -> "HpChange":
        """Compare a thing with itself after a loss or a gain."""
        armor: Literal["breaks", "is mended"] | None = None
        if after.armor_broken != before.armor_broken and not after.dead:
            armor = "breaks" if after.armor_broken else "is mended"
        hp = (before.hp, after.hp) if before.max_hp else None
        has_lost_segment = after.lost_segments != before.lost_segments and not after.dead
        segments = after.segments_left if has_lost_segment else 0
        change = cls(hp, (before.temp_hp, after.temp_hp), armor=armor, segments=segments)
        if after.conditions is before.conditions or after.dead:
            return change

        def new_value(name: str) -> int:
            return after.value_of(name) if after.value_of(name) != before.value_of(name) else 0

        gone = (each.name for each in before.highest_conditions if not after.condition(each.name))
        return replace(
            change,
            dying=new_value("dying"),
            wounded=new_value("wounded"),
            regeneration_stops=before.regenerates and not after.regenerates,
            ended=tuple(name for name in gone if name not in ("dying", "unconscious")),  # the state says so
        )

    def phrases(self) -> list[str]:
        """Word each thing that changed."""
        found = []
        for unit, (before, after) in (("temp HP", self.temp_hp), ("HP", self.hp or (0, 0))):
            if before != after:
                found.append(f"{before} → {after} {unit}")
        if self.dying:
            found.append(f"dying {self.dying}")
        if self.wounded:
            found.append(f"wounded {self.wounded}")
        if self.armor:
            found.append(f"its armor {self.armor}")
        if self.segments:
            found.append(f"{self.segments} segments left")
        if self.regeneration_stops:
            found.append("regeneration off")
        return found + [f"{name} ends" for name in self.ended]

    def after_loss(self, damage: int) -> str:
        """Word the result of damage. A creature whose player keeps its HP is told what to take."""
        found = self.phrases()
        past_temp_hp = damage - self.temp_hp[0]
        if self.hp is None and past_temp_hp > 0:
            found.insert(0, f"Take {past_temp_hp}")
        if found:
            return ", ".join(found)
        return "It was already at 0 HP" if damage and self.hp else "No damage"

    def after_gain(self, amount: int) -> str:
        """Word the result of healing or a repair."""
        if self.hp is None:
            return ", ".join([f"Regain {amount}", *self.phrases()])
        return ", ".join(self.phrases()) or f"Still {self.hp[0]} HP"


class Damaged(ThingEvent, frozen=True, tag="damaged"):
    """A thing took a hit."""

    damage: DamageSum
    change: HpChange
    persistent: bool = False

    def damage_taken(self) -> int:
        return self.damage.taken

    def working(self) -> str:
        return f"persistent {self.damage}" if self.persistent else str(self.damage)

    def text(self) -> str:
        return f"{self.working()}. {self.change.after_loss(self.damage.taken)}"


class AttackRolled(Event, frozen=True, tag="attack"):
    """An attack was compared with a target's AC."""

    target: Subject
    total: int
    ac: int | None
    degree: Degree
    natural: int = 0  # the d20, if it is known
    modifier: int | None = None  # None if the total was called
    attacker: Subject | None = None  # these three are a Strike's
    weapon: str = ""
    reasons: tuple[tuple[int, str], ...] = ()  # for what the modifier includes

    def text(self) -> str:
        attack = str(self.total)
        if self.modifier is not None:
            reasons = ", ".join(f"{amount:+} {source}" for amount, source in self.reasons)
            attack += f" (d20 [{self.natural}]{self.modifier:+}{f', with {reasons}' if reasons else ''})"
        elif self.natural:
            attack += f" (natural {self.natural})"
        against = self.target.name if self.ac is None else f"{self.target.name}, AC {self.ac}"
        verdict = "hit" if succeeds(self.degree) else "miss"
        if self.degree == "critical success":
            verdict = "critical hit"
        elif self.degree == "critical failure":
            verdict = "critical miss"
        opening = f"{self.attacker.name}'s {self.weapon}" if self.attacker else "Attack"
        return f"{opening} {attack} against {against}: {verdict}."


class NoHitPoints(Event, frozen=True, tag="no-hp"):
    """A target has no HP to lose."""

    thing: Subject

    def text(self) -> str:
        return f"{self.thing.name} has no HP, so it cannot be damaged."


class BrokenOutright(ThingEvent, frozen=True, tag="broken"):
    """An effect broke a thing, whatever its HP."""

    change: HpChange

    def text(self) -> str:
        return f"broken outright, {', '.join(self.change.phrases()) or 'as it already was'}"


class DestroyedOutright(ThingEvent, frozen=True, tag="destroyed"):
    """An effect destroyed a thing, whatever its HP."""

    change: HpChange

    def text(self) -> str:
        return ", ".join(["destroyed outright", *self.change.phrases()])


class Blocked(Event, frozen=True, tag="blocked"):
    """A creature used Shield Block."""

    by: Subject
    ally: Subject | None = None
    had_reacted: bool = False

    def text(self) -> str:
        text = f"{self.by.name} blocks for {self.ally.name}" if self.ally else f"{self.by.name} blocks"
        return f"{text}, but has already used a reaction this round." if self.had_reacted else f"{text}."


class SpellEnded(Event, frozen=True, tag="spell-ended"):
    """A shield spell ended by blocking."""

    spell: Subject

    def text(self) -> str:
        return f"{self.spell.name} ends."


class ShieldRaised(ThingEvent, frozen=True, tag="raised"):
    """A shield was raised."""

    bonus: int | None  # None if it is too broken to give one

    def text(self) -> str:
        return "raised" if self.bonus is None else f"raised, {self.bonus:+} AC until the next turn"


class ShieldLowered(ThingEvent, frozen=True, tag="lowered"):
    """A shield was lowered, or its time ran out."""

    expired: bool = False

    def text(self) -> str:
        return "no longer raised" if self.expired else "lowered"


class Prospect(Compact, frozen=True):
    """How one thing would stand after a hit."""

    name: str
    damage: int
    hp: tuple[int, int] | None  # before and after, with temporary HP; None if it has none on record
    state: str  # a new one, if any

    def sentence(self) -> Sentence:
        """Word it briefly."""
        numbers = f"takes {self.damage}" if self.hp is None else f"{self.hp[0]} → {self.hp[1]}"
        text = f"{self.name} {numbers}"
        return (f"{text} ", StateWord(self.state)) if self.state else (text,)


class IfBlocked(Event, frozen=True, tag="if-blocked"):
    """A preview of blocking."""

    victim: Prospect
    shield: Prospect | None  # None for a spell, which ends

    def sentence(self) -> Sentence:
        cost = self.shield.sentence() if self.shield else ("the spell ends",)
        return ("Block: ", *self.victim.sentence(), ", ", *cost)


class IfNotBlocked(Event, frozen=True, tag="if-not-blocked"):
    """A preview of not blocking."""

    victim: Prospect

    def sentence(self) -> Sentence:
        return ("No block: ", *self.victim.sentence())


class IfDoubled(Event, frozen=True, tag="if-doubled"):
    """A preview of a called critical hit, for one of the two things that its numbers could mean."""

    victim: Prospect
    as_typed: bool

    def sentence(self) -> Sentence:
        return ("Already doubled: " if self.as_typed else "With 'double': ", *self.victim.sentence())


class Healed(ThingEvent, frozen=True, tag="healed"):
    """A thing was healed."""

    dice: RolledDice
    change: HpChange

    def working(self) -> str:
        return f"healed {self.dice} = {self.dice.total}" if self.dice.rolls else f"healed {self.dice}"

    def text(self) -> str:
        return f"{self.working()}. {self.change.after_gain(max(0, self.dice.total))}"


class RepairCheck(Compact, frozen=True):
    """How a Repair went."""

    degree: Degree
    total: int | None = None  # None if only the degree was called
    dc: int = 0
    natural: int = 0

    def __str__(self) -> str:
        if self.total is None:
            return f"Repair, {self.degree}"
        natural = f" (natural {self.natural})" if self.natural else ""
        return f"Repair {self.total}{natural} against DC {self.dc}, {self.degree}"


class Repaired(ThingEvent, frozen=True, tag="repaired"):
    """A thing regained HP from a Repair, or by a number that was called."""

    amount: int
    change: HpChange
    check: RepairCheck | None = None
    rank: str = ""
    eyepiece: bool = False

    def working(self) -> str:
        if self.check is None:
            return f"repaired by {self.amount}"
        means = f"{self.rank}, eyepiece" if self.eyepiece else self.rank
        return f"{self.check} ({means}): +{self.amount}"

    def text(self) -> str:
        return f"{self.working()}. {self.change.after_gain(self.amount)}"


class RepairFailed(ThingEvent, frozen=True, tag="repair-failed"):
    """A Repair did nothing."""

    check: RepairCheck

    def working(self) -> str:
        return str(self.check)

    def text(self) -> str:
        return f"{self.check}. Nothing changes"


class RepairBotched(ThingEvent, frozen=True, tag="repair-botched"):
    """A Repair failed critically, and damaged the thing."""

    check: RepairCheck
    damage: DamageSum
    change: HpChange

    def working(self) -> str:
        return f"{self.check}: {self.damage}"

    def text(self) -> str:
        return f"{self.working()}. {self.change.after_loss(self.damage.taken)}"


class Treated(ThingEvent, frozen=True, tag="treated"):
    """Someone tried to Treat Wounds."""

    total: int
    dc: int
    degree: Degree
    dice: RolledDice | None
    change: HpChange

    def working(self) -> str:
        check = f"Treat Wounds {self.total} against DC {self.dc}, {self.degree}"
        return f"{check}: {self.dice} = {self.dice.total}" if self.dice else check

    def text(self) -> str:
        if self.dice is None:
            return f"{self.working()}. Nothing changes"
        result = self.change.after_gain if succeeds(self.degree) else self.change.after_loss
        return f"{self.working()}. {result(self.dice.total)}"
