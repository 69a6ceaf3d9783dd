"""One hit from start to finish: resistance, barriers, the damage loop, supply rolls, wounds and wear."""

from msgspec import Struct

from dented.core.dice.roller import Roller, Throw
from dented.core.rules.tls.model import (
    BROKEN,
    DAMAGED,
    FULL,
    TlsThing,
    die_name,
    in_state,
    in_use,
    resized,
    with_gear,
)

SUPPLY_DROPS_AT = 3
_HOLDS_AT = 50
Notes = list[tuple[int, str]]  # what happened, by the id of the thing that it happened to


class Blow(Struct, frozen=True):
    amount: int
    type: str = ""  # "vit" takes VIT directly
    extreme: bool = False
    nonlethal: bool = False
    wound: str = ""
    text: str = ""  # how the log gives the amount


class Body(Struct, frozen=True):
    """A thing with all that it carries."""

    thing: TlsThing
    gear: tuple[TlsThing, ...] = ()

    def get(self, thing_id: int) -> TlsThing:
        return next(item for item in (self.thing, *self.gear) if item.id == thing_id)

    def put(self, changed: TlsThing) -> "Body":
        if changed.id == self.thing.id:
            return Body(changed, self.gear)
        return Body(self.thing, tuple(changed if item.id == changed.id else item for item in self.gear))

    def settled(self) -> "Body":
        return Body(with_gear(self.thing, self.gear), self.gear)


def felt(thing: TlsThing, blow: Blow, *, halved: bool = False) -> tuple[int, str]:
    """The amount after resistance and weakness, rounded down once, and its sum in words."""
    kind, times, parts = blow.type or "physical", 1, 2 if halved else 1
    why = ["halved by the shield"] if halved else []
    resistance = dict(thing.resist).get(kind)
    if resistance == "full" and not blow.extreme:
        times = 0
        why.append("fully resisted")
    elif resistance == ("full" if blow.extreme else "partial"):
        parts *= 2
        why.append("halved by resistance")
    if kind in thing.weak:
        times *= 2
        why.append("doubled by weakness")
    amount = blow.amount * times // parts
    return amount, f"{blow.text}, {', '.join(why)} = {amount}" if why else blow.text


def loop(thing: TlsThing, amount: int) -> TlsThing:
    """Each time that DEF is emptied costs 1 VIT and resets it. What is left at 0 VIT is wasted."""
    if amount < thing.defense:
        return thing.but(defense=thing.defense - amount)
    more, rest = divmod(amount - thing.defense, thing.max_def)
    vit = max(0, thing.vit - 1 - more)
    return thing.but(vit=vit, defense=thing.max_def - rest if vit else thing.max_def)


def _drained(thing: TlsThing, amount: int) -> TlsThing:
    return thing.but(vit=max(0, thing.vit - amount), defense=thing.max_def) if amount else thing


def _change(before: TlsThing, after: TlsThing) -> str:
    if before.vit != after.vit:
        return f"VIT {before.vit} → {after.vit}, DEF {before.defense} → {after.defense}"
    return f"DEF {before.defense} → {after.defense}" if before.defense != after.defense else "No damage"


def strike(body: Body, target: int, blow: Blow, dice: Roller, notes: Notes) -> Body:
    """A hit on the thing itself, or a Shatter on something that it carries."""
    thing = body.get(target)
    if thing.is_creature:
        return _hit_creature(body, blow, dice, notes).settled()
    if thing.kind != "shield":
        return body.put(hit_object(thing, blow, notes)).settled()
    worn = thing.but(supply=resized(thing.supply, -1))
    notes.append((target, f"{blow.text}. Supply {die_name(thing.supply)} → {die_name(worn.supply)}"))
    body = body.put(worn).settled()
    if body.thing.is_creature and not thing.stowed and body.thing.life != "dead":
        return _hit_creature(body, blow, dice, notes, halved=True).settled()
    return body


def hit_object(thing: TlsThing, blow: Blow, notes: Notes) -> TlsThing:
    if blow.type == "vit":
        after, text = _drained(thing, blow.amount), blow.text
    else:
        amount, text = felt(thing, blow)
        if thing.kind == "barrier":
            return _absorb(thing, amount, text, notes)
        after = loop(thing, amount)
    notes.append((thing.id, f"{text}. {_change(thing, after)}"))
    return after


def _absorb(barrier: TlsThing, amount: int, text: str, notes: Notes) -> TlsThing:
    after = barrier.but(points=max(0, barrier.points - amount))
    notes.append((barrier.id, f"takes {text}. Points {barrier.points} → {after.points}"))
    return after


def _hit_creature(body: Body, blow: Blow, dice: Roller, notes: Notes, *, halved: bool = False) -> Body:
    before, direct = body.thing, blow.type == "vit"
    amount, text = (blow.amount, blow.text) if direct else felt(before, blow, halved=halved)
    if amount and not direct and (barriers := in_use(body.gear, "barrier")):
        return body.put(_absorb(barriers[0], amount, text, notes))
    if amount and before.life == "dying":
        notes.append((before.id, f"{text}, while dying"))
        return body.put(before.but(life="dead"))
    after = _drained(before, amount) if direct else loop(before, amount) if before.vit else before
    helpless = amount and not before.vit
    notes.append((before.id, f"{text}, at 0 VIT" if helpless else f"{text}. {_change(before, after)}"))
    body, lost = body.put(after), before.vit - after.vit
    if not direct:
        body = _supply_rolls(body, lost, dice, notes)
    if not amount or (helpless and blow.nonlethal):
        return body
    if not after.vit:
        body = body.put(after.but(life="unconscious" if blow.nonlethal else "dying"))
        return wound(body, "minor" if blow.nonlethal else "major", dice, notes)
    if lost >= 2 and blow.wound:
        return wound(body, blow.wound, dice, notes)
    if lost >= 2:
        notes.append((after.id, "a wound is pending: call it minor or major with 'wound'"))
        return body.put(after.but(pending_wounds=after.pending_wounds + 1))
    return body


def _supply_rolls(body: Body, emptied: int, dice: Roller, notes: Notes) -> Body:
    bearer = body.thing
    for _ in range(emptied):
        if not (shields := in_use(body.gear, "shield")):
            break
        shield = shields[0]
        roll = dice.roll(
            Throw(f"Supply roll for {bearer.name}'s {shield.name}", shield.supply), by_pc=bearer.pc
        )
        after = shield.but(supply=resized(shield.supply, -(roll.total <= SUPPLY_DROPS_AT)))
        result = "holds" if after == shield else f"drops to {die_name(after.supply)}"
        notes.append((shield.id, f"supply roll {roll}, {result}"))
        body = body.put(after)
    return body


def wound(body: Body, severity: str, dice: Roller, notes: Notes) -> Body:
    bearer = body.thing
    count = f"{severity}_wounds"
    body = body.put(bearer.but(**{count: getattr(bearer, count) + 1}))
    notes.append((bearer.id, f"{severity} wound"))
    for armor in in_use(body.gear, "armor"):
        if severity != "major" and not armor.fragile:
            continue
        text = "worn by the wound"
        if armor.durable:
            why = f"{bearer.name}'s {armor.name} holds on {_HOLDS_AT} or less"
            roll = dice.roll(Throw(why, 100), by_pc=bearer.pc)
            if roll.total <= _HOLDS_AT:
                notes.append((armor.id, f"durable, {roll}, holds"))
                continue
            text = f"durable, {roll}, but {text}"
        notes.append((armor.id, text))
        body = body.put(in_state(armor, DAMAGED if armor.state == FULL else BROKEN))
    return body
