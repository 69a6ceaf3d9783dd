"""Shield Block."""

from dented.core.errors import Refusal
from dented.core.events.base import Event
from dented.core.rules.pf2e import damage, hit_points, persistent
from dented.core.rules.pf2e.acting import check_can_act, check_may_use
from dented.core.rules.pf2e.damage import Blow, Harm
from dented.core.rules.pf2e.events import (
    Blocked,
    Damaged,
    HpChange,
    IfBlocked,
    IfNotBlocked,
    Prospect,
    SpellEnded,
)
from dented.core.rules.pf2e.hits import Landing
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.sums import DamagePart, DamageSum
from dented.core.rules.resolution import Resolution
from dented.core.state.records import replace
from dented.core.state.world import World


def shields_of(world: World[Pf2eThing], thing: Pf2eThing) -> list[Pf2eThing]:
    """List the shields that a target stands for, itself or those that it carries, or refuse."""
    if thing.kind == "shield":
        if not world.root(thing).is_creature:
            raise Refusal(f"Nobody holds {thing.name}. Hand it over with 'give'.")
        return [thing]
    if not thing.is_creature:
        raise Refusal(f"{world.label(thing)} has no shield. Name a creature with one.")
    shields = [item for item in world.gear(thing) if item.kind == "shield"]
    if not shields:
        raise Refusal(f"{world.label(thing)} has no shield. Add one, as in: add steel-shield on NAME")
    return shields


def best_shield(shields: list[Pf2eThing], *, physical: bool = True) -> Pf2eThing:
    """Choose the shield that a creature would use against damage that is or is not `physical`."""

    def merits(shield: Pf2eThing) -> tuple[bool, ...]:
        can_stop_it = physical or shield.spell
        return (
            shield.state == "intact",
            shield.state != "destroyed",
            can_stop_it,
            shield.raised,
            not shield.spell,
        )

    return max(shields, key=merits)


def check_usable(resolution: Resolution[Pf2eThing], shield: Pf2eThing) -> None:
    """Refuse a destroyed shield, and forbid a broken one or one whose bearer cannot act."""
    label = resolution.world.label(shield)
    if shield.state == "destroyed":
        raise Refusal(f"{label} is destroyed. Only 'set' brings it back.")
    if shield.state == "broken":
        resolution.forbid(f"{label} is broken.")
    check_can_act(resolution, resolution.world.root(shield))


def land_blocked(
    resolution: Resolution[Pf2eThing],
    victim: Pf2eThing,
    blocker: Pf2eThing,
    landing: Landing,
) -> list[Event]:
    """Apply a blow that is blocked, and give a forecast that compares that with not blocking."""
    world = resolution.world
    blow = landing.blow
    is_physical = any(
        "physical" in damage.names_of_type(each.type) or not each.type for each in blow.portions
    )
    shield = best_shield(shields_of(world, blocker), physical=is_physical)
    bearer = world[shield.owner]
    check_usable(resolution, shield)
    check_may_use(resolution, bearer, "reactions")
    if not victim.is_creature:
        raise Refusal(f"A shield protects a creature, and {world.label(victim)} is not one.")
    if not (shield.spell or is_physical):
        resolution.forbid("Shield Block needs physical damage, and this hit has none.")

    result = damage.blocked(victim, shield, blow)
    ally = None if victim.id == bearer.id else resolution.subject(victim)
    slot = bearer.slot(world.scene_id) if world.scene.round else None
    resolution.emit(Blocked(resolution.subject(bearer), ally, had_reacted=bool(slot and slot.reacted)))
    if slot:
        world.put(bearer.with_slot(replace(slot, reacted=True)))
    hurt = hit_points.hurt(world[victim.id], result.to_victim, blow)
    victim_sum = landing.sum(result.victim_steps, result.to_victim.amount)
    resolution.emit(Damaged(resolution.update(hurt), victim_sum, HpChange.between(victim, hurt)))
    resolution.show_players(shield, "blocks")
    shield_prospect = None
    if shield.spell:
        world.remove(shield)
        resolution.emit(SpellEnded(resolution.subject(shield)))
    else:
        dented = replace(hit_points.hurt(shield, result.to_shield, blow), raised=True)
        shield_sum = DamageSum(
            (DamagePart(result.incoming),), result.to_shield.amount, tuple(result.shield_steps)
        )
        resolution.emit(Damaged(resolution.update(dented), shield_sum, HpChange.between(shield, dented)))
        shield_prospect = prospect("shield", shield, result.to_shield, blow)
    persistent.start_from(resolution, victim.id, landing)
    return [
        IfBlocked(prospect(victim.name, victim, result.to_victim, blow), shield_prospect),
        IfNotBlocked(prospect(victim.name, victim, damage.taken(victim, [blow], []), blow)),
    ]


def prospect(name: str, before: Pf2eThing, harm: Harm, blow: Blow) -> Prospect:
    """Work out how a thing would stand after some harm."""
    after = hit_points.hurt(before, harm, blow)
    hp = (before.hp + before.temp_hp, after.hp + after.temp_hp) if before.max_hp else None
    return Prospect(name, harm.amount, hp, "" if after.state == before.state else after.state)
