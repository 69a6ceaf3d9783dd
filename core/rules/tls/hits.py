"""One hit from start to finish: barriers, the damage loop, supply rolls, wounds and armor wear."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from dented.core.dice.notation import Dice, Pool
from dented.core.dice.roller import Roller
from dented.core.dice.rolls import RolledDice, Throw
from dented.core.events.base import Subject, ThingEvent
from dented.core.rules.resolution import Resolution
from dented.core.rules.tls import damage
from dented.core.rules.tls.damage import Blow, levels
from dented.core.rules.tls.events import (
    ArmorTested,
    Damaged,
    HitWhileDown,
    MaxDefChanged,
    SupplyRolled,
    Wounded,
)
from dented.core.rules.tls.model import TlsThing, in_state, in_use, with_gear_bonus
from dented.core.rules.tls.sums import DamageSum
from dented.core.rules.tls.vocabulary import SUPPLY_DROPS_AT, Severity, resized
from dented.core.state.records import replace
from dented.core.state.world import World

_DURABLE_HOLDS_AT = 50
_VIT_LOSS_THAT_WOUNDS = 2


class Hit(Struct, frozen=True):
    """Damage as it was typed, before any dice are rolled."""

    dice: Dice
    options: Blow  # with no amount yet

    @property
    def extra_die(self) -> Dice:
        """What beating the number by 10 adds: one more of the first die, and nothing if there is none."""
        return Dice(tuple(Pool(1, pool.sides) for pool in self.dice.pools[:1]))

    def blow(self, *results: RolledDice) -> Blow:
        """Give the blow for the damage, and any extra die."""
        total = sum(result.total for result in results)
        is_plain = total >= 0 and not any(result.rolls for result in results)
        return replace(self.options, amount=max(0, total), dice=() if is_plain else results)


class Body(Struct, frozen=True):
    """A thing with all that it carries. The odds use it as a state, so it is immutable."""

    thing: TlsThing
    gear: tuple[TlsThing, ...] = ()

    @classmethod
    def around(cls, world: World[TlsThing], thing: TlsThing) -> "Body":
        """Give the creature that a hit on a thing involves, or else the thing alone."""
        root = world.root(thing)
        return cls(root, tuple(world.gear(root))) if root.is_creature else cls(thing)

    def get(self, thing_id: int) -> TlsThing:
        """Give the thing, or a piece of its gear."""
        return next(item for item in (self.thing, *self.gear) if item.id == thing_id)

    def put(self, changed: TlsThing) -> "Body":
        """Copy it with the thing, or a piece of its gear, changed."""
        if changed.id == self.thing.id:
            return Body(changed, self.gear)
        return Body(self.thing, tuple(changed if item.id == changed.id else item for item in self.gear))

    def settled(self) -> "Body":
        """Copy it with max DEF following the gear."""
        return Body(with_gear_bonus(self.thing, self.gear), self.gear)


class Harm:
    """Works out what hits and wounds do to one body. It needs no world, so the odds can run it too."""

    def __init__(self, body: Body, dice: Roller) -> None:
        self.body = body
        self.dice = dice
        self.events: list[ThingEvent] = []  # their subjects have only an id until `apply` logs them

    def _change(self, thing: TlsThing, event: Callable[[Subject], ThingEvent]) -> None:
        self.body = self.body.put(thing)
        self.events.append(event(Subject(thing.id, "")))

    def _damage(self, before: TlsThing, after: TlsThing, total: DamageSum) -> None:
        self._change(after, lambda subject: Damaged(subject, total, levels(before), levels(after)))

    def hit(self, target: int, blow: Blow) -> Body:
        """Land a hit on the thing itself, or a Shatter on something that it carries."""
        thing = self.body.get(target)
        if thing.is_creature:
            self._hit_creature(blow)
        elif thing.kind == "shield":
            self._damage(thing, replace(thing, supply=resized(thing.supply, -1)), blow.sum(blow.amount))
            self.body = self.body.settled()
            bearer = self.body.thing
            if bearer.is_creature and not thing.stowed and bearer.life != "dead":
                self._hit_creature(blow, halved=True)
        else:
            total = damage.after_defenses(thing, blow)
            self._damage(thing, damage.hurt(thing, total.taken, blow), total)
        self.body = self.body.settled()
        return self.body

    def _hit_creature(self, blow: Blow, *, halved: bool = False) -> None:
        before = self.body.thing
        total = damage.after_defenses(before, blow, halved=halved)
        if not total.taken:
            self._damage(before, before, total)
            return
        barriers = in_use(self.body.gear, "barrier")
        if barriers and not blow.is_direct:
            self._damage(barriers[0], damage.hurt(barriers[0], total.taken, blow), total)
            return
        if before.life == "dying":
            self._change(replace(before, life="dead"), lambda subject: HitWhileDown(subject, total, True))
            return

        after = damage.hurt(before, total.taken, blow)
        if before.vit:
            self._damage(before, after, total)
        else:
            self._change(after, lambda subject: HitWhileDown(subject, total, False))
            if blow.nonlethal:
                return
        lost = before.vit - after.vit
        if not blow.is_direct:
            self._roll_supply(lost)
        if not after.vit:
            self.body = self.body.put(replace(after, life="unconscious" if blow.nonlethal else "dying"))
            self.wound("minor" if blow.nonlethal else "major")
        elif lost >= _VIT_LOSS_THAT_WOUNDS and blow.wound:
            self.wound(blow.wound)
        elif lost >= _VIT_LOSS_THAT_WOUNDS:
            pending = replace(after, pending_wounds=after.pending_wounds + 1)
            self._change(pending, lambda subject: Wounded(subject, None))

    def _roll_supply(self, times: int) -> None:
        """Roll a shield's supply die for each time that DEF was emptied."""
        bearer = self.body.thing
        for _ in range(times):
            shields = in_use(self.body.gear, "shield")
            if not shields:
                return
            shield = shields[0]
            throw = Throw(
                "supply", f"Supply roll for {bearer.name}'s {shield.name}", shield.supply, thing=shield.id
            )
            roll = self.dice.roll(throw, by_pc=bearer.pc)
            supply = resized(shield.supply, -1) if roll.total <= SUPPLY_DROPS_AT else shield.supply
            self.body = self.body.put(replace(shield, supply=supply))
            self.events.append(SupplyRolled(Subject(shield.id, ""), roll, supply))

    def wound(self, severity: Severity) -> None:
        """Give the creature a wound. A major one wears its armor, and so does any if that is fragile."""
        bearer = self.body.thing
        if severity == "major":
            wounded = replace(bearer, major_wounds=bearer.major_wounds + 1)
        else:
            wounded = replace(bearer, minor_wounds=bearer.minor_wounds + 1)
        self._change(wounded, lambda subject: Wounded(subject, severity))
        for armor in in_use(self.body.gear, "armor"):
            if severity == "major" or armor.fragile:
                self._wear(armor)

    def _wear(self, armor: TlsThing) -> None:
        bearer = self.body.thing
        roll = None
        if armor.durable:
            prompt = f"{bearer.name}'s {armor.name} holds on {_DURABLE_HOLDS_AT} or less"
            roll = self.dice.roll(Throw("durable", prompt, 100, thing=armor.id), by_pc=bearer.pc)
        holds = roll is not None and roll.total <= _DURABLE_HOLDS_AT
        if not holds:
            armor = in_state(armor, "damaged" if armor.state == "full function" else "broken")
        self._change(armor, lambda subject: ArmorTested(subject, holds, roll))


def apply(resolution: Resolution[TlsThing], body: Body, events: Sequence[ThingEvent]) -> None:
    """Store a harmed body and log its events, with each thing's new state on the last event about it."""
    world = resolution.world
    max_def = world[body.thing.id].max_def
    last_about = {event.subject.id: event for event in events}
    for event in events:
        thing = body.get(event.subject.id)
        is_last = last_about[thing.id] is event
        resolution.emit(
            replace(event, subject=resolution.update(thing) if is_last else resolution.subject(thing))
        )
    world.put(body.thing, *body.gear)
    if body.thing.max_def != max_def:
        resolution.emit(MaxDefChanged(resolution.subject(body.thing), max_def, body.thing.max_def))


def land(resolution: Resolution[TlsThing], thing_id: int, blow: Blow) -> None:
    """Apply a blow to a thing, unless an earlier target of the same blast has broken it."""
    thing = resolution.world[thing_id]
    if not thing.is_out:
        harm = Harm(Body.around(resolution.world, thing), resolution.dice)
        apply(resolution, harm.hit(thing_id, blow), harm.events)
