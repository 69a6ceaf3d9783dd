"""One hit on one body: barriers, the damage loop, supply rolls, wounds and armor wear."""

from collections.abc import Callable

from msgspec import Struct

from dented.core.dice.roller import Roller
from dented.core.dice.rolls import Throw
from dented.core.events.base import Subject, ThingEvent
from dented.core.rules.tls import damage, supply
from dented.core.rules.tls.damage import Blow, levels
from dented.core.rules.tls.events import ArmorTested, Damaged, HitWhileDown, SupplyRolled, Wounded
from dented.core.rules.tls.model import TlsThing, Wound, in_state, in_use, with_gear_bonus
from dented.core.rules.tls.sums import DamageSum
from dented.core.rules.tls.vocabulary import resized
from dented.core.state.records import replace
from dented.core.state.world import World

_DURABLE_HOLDS_AT = 50
_VIT_LOSS_THAT_WOUNDS = 2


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
        self.events: list[ThingEvent] = []  # their subjects have only an id until `landing` logs them

    def _change(self, thing: TlsThing, event: Callable[[Subject], ThingEvent]) -> None:
        self.body = self.body.put(thing)
        self.events.append(event(Subject(thing.id, "")))

    def _damage(self, before: TlsThing, after: TlsThing, total: DamageSum) -> None:
        self._change(after, lambda subject: Damaged(subject, total, levels(before), levels(after)))

    def _take(self, thing_id: int, total: DamageSum) -> None:
        thing = self.body.get(thing_id)
        self._damage(thing, damage.hurt(thing, total), total)

    def hit(self, target: int, blow: Blow) -> Body:
        """Land a hit on the thing itself, or a Shatter on something that it carries."""
        thing = self.body.get(target)
        if thing.is_creature:
            self._hit_creature(blow)
        elif thing.kind == "shield":
            self._hit_shield(thing, blow)
        else:
            if blow.damage:
                self._take(target, damage.after_defenses(thing, blow))
            if blow.vit and self.body.get(target).vit:
                self._take(target, damage.vit_loss(thing, blow))
        self.body = self.body.settled()
        return self.body

    def _hit_shield(self, shield: TlsThing, blow: Blow) -> None:
        assert blow.damage
        total = blow.sum(blow.damage, blow.damage.amount)
        self._damage(shield, replace(shield, supply=resized(shield.supply, -1)), total)
        self.body = self.body.settled()
        bearer = self.body.thing
        if bearer.is_creature and not shield.stowed and bearer.life != "dead":
            self._hit_creature(blow, halved=True)

    def _past_barriers(self, total: DamageSum) -> DamageSum | None:
        """Let each barrier take what its points allow. Give the rest, or None if they take it all."""
        if not total.taken:
            return total
        for barrier in in_use(self.body.gear, "barrier"):
            self._take(barrier.id, total)
            rest = total.taken - barrier.points
            if rest <= 0:
                return None
            total = DamageSum(rest, rest, total.type, traits=(f"past its {barrier.name}",))
        return total

    def _reaching(self, blow: Blow, *, halved: bool) -> list[DamageSum]:
        """List the damage and the VIT loss that reach the creature itself."""
        creature = self.body.thing
        totals = []
        if blow.damage:
            total = damage.after_defenses(creature, blow, self.body.gear, halved=halved)
            if rest := self._past_barriers(total):
                totals.append(rest)
        if blow.vit and blow.damage and in_use(self.body.gear, "barrier"):
            totals.append(blow.sum(blow.vit, 0, ["stopped by the barrier"]))
        elif blow.vit:
            totals.append(damage.vit_loss(creature, blow, self.body.gear))
        return totals

    def _hit_creature(self, blow: Blow, *, halved: bool = False) -> None:
        before = self.body.thing
        totals = self._reaching(blow, halved=halved)
        harmful = [total for total in totals if total.taken]
        if harmful and not before.vit:
            self._hit_while_down(harmful[0], blow)
            return
        emptied = 0
        for total in totals:
            if self.body.thing.vit or not harmful:
                self._take(before.id, total)
            if total.type != "vit":
                emptied = before.vit - self.body.thing.vit
        self._roll_supply(emptied)
        after = self.body.thing
        if harmful and not after.vit:
            self._go_down(blow)
        elif before.vit - after.vit < _VIT_LOSS_THAT_WOUNDS:
            return
        elif blow.wound:
            self.wound(Wound(blow.wound))
        else:
            pending = replace(after, pending_wounds=after.pending_wounds + 1)
            self._change(pending, lambda subject: Wounded(subject, None))

    def _hit_while_down(self, total: DamageSum, blow: Blow) -> None:
        creature = self.body.thing
        was_dying = creature.life == "dying"
        after = replace(creature, life="dead") if was_dying else creature
        self._change(after, lambda subject: HitWhileDown(subject, total, was_dying))
        if not (was_dying or blow.nonlethal):
            self._go_down(blow)

    def _go_down(self, blow: Blow) -> None:
        self.body = self.body.put(replace(self.body.thing, life="unconscious" if blow.nonlethal else "dying"))
        self.wound(Wound("minor" if blow.nonlethal else "major"))

    def _roll_supply(self, times: int) -> None:
        """Roll a shield's supply die for each time that DEF was emptied."""
        bearer = self.body.thing
        for _ in range(times):
            shields = in_use(self.body.gear, "shield")
            if not shields:
                return
            label = f"{bearer.name}'s {shields[0].name}"
            shield, roll = supply.spent(shields[0], self.dice, label, by_pc=bearer.pc)
            self.body = self.body.put(shield)
            self.events.append(SupplyRolled(Subject(shield.id, ""), roll, shield.supply))

    def wound(self, wound: Wound) -> None:
        """Give the creature a wound. A major one wears its armor, and so does any if that is fragile."""
        bearer = self.body.thing
        wounded = bearer.with_wounds([*bearer.wounds, wound])
        self._change(wounded, lambda subject: Wounded(subject, wound.severity, wound.type))
        for armor in in_use(self.body.gear, "armor"):
            if wound.severity == "major" or armor.fragile:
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
