"""These Lucky Stars' events of attacks, damage and equipment."""

from typing import Literal

from dented.core.dice.rolls import Roll, RolledDice
from dented.core.events.base import Event, Subject, ThingEvent
from dented.core.rules.tls.sums import DamageSum, Decision, Levels, Reasons, written
from dented.core.rules.tls.vocabulary import Severity, die_name
from dented.core.state.compact import Compact


class Damaged(ThingEvent, frozen=True, tag="damaged"):
    """A thing took a hit."""

    damage: DamageSum
    before: Levels
    after: Levels

    def damage_taken(self) -> int:
        return self.damage.taken

    def working(self) -> str:
        return str(self.damage) if self.before.points is None else f"takes {self.damage}"

    def text(self) -> str:
        return f"{self.working()}. {self._change()}"

    def _change(self) -> str:
        before = self.before
        after = self.after
        if before.supply is not None:
            return f"Supply {before} → {after}"
        if before.points is not None:
            return f"Points {before.points} → {after.points}"
        defense = f"DEF {before.defense} → {after.defense}"
        if before.vit != after.vit and self.damage.type == "vit":
            return f"VIT {before.vit} → {after.vit}"
        if before.vit != after.vit:
            return f"VIT {before.vit} → {after.vit}, {defense}"
        return defense if before.defense != after.defense else "No damage"


class HitWhileDown(ThingEvent, frozen=True, tag="hit-while-down"):
    """A creature with no VIT left took a hit."""

    damage: DamageSum
    was_dying: bool

    def text(self) -> str:
        return f"{self.damage}, while dying" if self.was_dying else f"{self.damage}, at 0 VIT"


class SupplyRolled(ThingEvent, frozen=True, tag="supply"):
    """A supply die was used."""

    roll: Roll | None  # None for a single-shot thing
    supply: int  # its size afterwards

    def text(self) -> str:
        if self.roll is None:
            return f"supply drops to {die_name(self.supply)}"
        result = "holds" if self.supply == self.roll.sides else f"drops to {die_name(self.supply)}"
        return f"supply roll {self.roll}, {result}"


class Wounded(ThingEvent, frozen=True, tag="wounded"):
    """A creature took a wound."""

    severity: Severity | None  # None until the GM calls it
    kind: str = ""

    def text(self) -> str:
        if self.severity is None:
            return "a wound is pending: call it minor or major with 'wound'"
        return f"{self.severity} {self.kind or 'wound'}"


class ArmorTested(ThingEvent, frozen=True, tag="armor"):
    """A wound put armor to the test."""

    holds: bool = False
    roll: Roll | None = None  # durable armor has one

    def text(self) -> str:
        if self.roll is None:
            return "worn by the wound"
        return f"durable, {self.roll}, {'holds' if self.holds else 'but worn by the wound'}"


class MaxDefChanged(ThingEvent, frozen=True, tag="max-def"):
    """A creature's max DEF followed its gear or its conditions."""

    before: int
    after: int

    def text(self) -> str:
        return f"max DEF {self.before} → {self.after}"


class ToBeat(Compact, frozen=True):
    """What an attack is compared with: an object's target number, or a creature's defense."""

    kind: Literal["target", "defense"]
    total: int
    roll: Roll | None = None
    defense: int | None = None  # the DEF that was added to the roll, if any was
    reasons: Reasons = ()
    without_def: str = ""  # why none was

    def __str__(self) -> str:
        modifiers = written(self.reasons)
        if self.roll is None:
            return (
                f"{self.kind} {self.total} ({modifiers.strip()})"
                if modifiers
                else f"{self.kind} {self.total}"
            )
        if self.defense is None:
            return f"defense {self.total} ({self.roll}{modifiers}, no DEF {self.without_def})"
        return f"defense {self.total} ({self.roll}+{self.defense} DEF{modifiers})"


class AttackRolled(Event, frozen=True, tag="attack"):
    """An attack was compared with a target."""

    target: Subject
    attack: Decision
    against: ToBeat
    hits: bool
    extra_die: Literal["rolled", "owed"] | None = None  # for beating it by 10; owed if the damage was called
    attacker: Subject | None = None
    weapon: str = ""

    def text(self) -> str:
        verdict = "hit" if self.hits else "miss"
        if self.extra_die:
            verdict += " by 10 or more"
        if self.extra_die == "owed":
            verdict += ", which earns one more damage die"
        opening = f"{self.attacker.name}'s {self.weapon}:" if self.attacker else "Attack"
        return f"{opening} {self.attack} against {self.target.name}, {self.against}: {verdict}."


class BrokenOutright(ThingEvent, frozen=True, tag="broken"):
    """An effect broke a thing, whatever its VIT."""

    def text(self) -> str:
        return "broken outright" if self.subject.state else "already broken"


class Restored(ThingEvent, frozen=True, tag="restored"):
    """A thing was repaired, healed or stabilized, or it rested or reset its DEF."""

    how: Literal["repaired", "healed", "resets DEF", "stabilized", "rests"]
    before: Levels
    after: Levels
    dice: RolledDice | None = None

    def working(self) -> str:
        if self.dice is None:
            return self.how
        return f"{self.how} {self.dice} = {self.dice.total}" if self.dice.rolls else f"{self.how} {self.dice}"

    def text(self) -> str:
        change = f"Still {self.after}" if self.before == self.after else f"{self.before} → {self.after}"
        return f"{self.working()}. {change}"


class DefRecovered(ThingEvent, frozen=True, tag="recovered"):
    """A creature's DEF refilled as the combat ended."""

    before: int
    after: int

    def text(self) -> str:
        return f"recovers, DEF {self.before} → {self.after}"


class Used(ThingEvent, frozen=True, tag="used"):
    """Equipment was used."""

    works: bool = True
    roll: Roll | None = None  # complex equipment has one while it is Damaged

    def text(self) -> str:
        if self.roll is None:
            return "used, and works"
        return f"used while Damaged, {self.roll}: {'it works' if self.works else 'it FAILS'}"


class Refilled(ThingEvent, frozen=True, tag="refilled"):
    """A supply die was restored."""

    before: int
    after: int

    def text(self) -> str:
        if self.before == self.after:
            return f"already full, at {die_name(self.after)}"
        return f"refilled, {die_name(self.before)} → {die_name(self.after)}"


class Switched(ThingEvent, frozen=True, tag="switched"):
    """A barrier was turned on or off."""

    points: int | None  # None if it is now off

    def text(self) -> str:
        return "off" if self.points is None else f"on, with {self.points} points"


class Stowed(ThingEvent, frozen=True, tag="stowed"):
    """A shield was stowed, or taken into use."""

    stowed: bool

    def text(self) -> str:
        return "stowed" if self.stowed else "in use"
