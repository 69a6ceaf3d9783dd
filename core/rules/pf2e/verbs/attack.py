"""The verbs that deal damage."""

from dented.core import turns
from dented.core.commands.hittable import hittable
from dented.core.commands.parameter import group
from dented.core.commands.parameters.options import flag, option
from dented.core.commands.parameters.targets import Victim, targets, targets_with_saves
from dented.core.commands.parameters.values import Check, total_or_modifier
from dented.core.commands.verb import verb
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import COUNT, number
from dented.core.rules.pf2e import damage, hit_points, persistent
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.events import (
    DestroyedOutright,
    HpChange,
)
from dented.core.rules.pf2e.landing import break_to_threshold
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.readings import readings
from dented.core.rules.pf2e.verbs import resolving
from dented.core.rules.pf2e.verbs.checks import BasicSave
from dented.core.rules.pf2e.verbs.hit_syntax import (
    Circumstances,
    Context,
    TypedDamage,
    TypedHit,
    attack_options,
    typed_damage,
    typed_hit,
)
from dented.core.state.records import replace


@verb(
    "hit",
    "Damage",
    "Deal damage; a basic save can follow a name, as in orc:s, or be rolled with dc=",
    "hit door 2d6+3 slashing 4 fire",
)
def hit(
    context: Context,
    victims: list[Victim[Pf2eThing]] = targets_with_saves(),
    typed: TypedHit = group(typed_hit),
    dc: int | None = option(
        COUNT, "Rolls each basic save: Reflex, unless fort or will follows the damage", None
    ),
) -> None:
    if typed.damage.save and dc is None:
        raise Incomplete(f"'{typed.damage.save}' goes with the save's DC, as in dc=21.", keys=["dc"])
    has_save = dc is not None or any(victim.save for victim in victims)
    aimed = typed.aimed(context, [victim.thing for victim in victims], has_save=has_save)
    if context.dice.policy.extreme and len(victims) == 1:
        context.readings = readings(victims[0].thing, aimed, has_type=bool(typed.damage.amounts[-1].type))
    resolving.deal(context, victims, aimed, None if dc is None else BasicSave(typed.damage.save or "ref", dc))


@verb(
    "attack",
    "Damage",
    "Attack against AC, with a total (17) or a modifier (+7)",
    "attack orc +7 1d8+4 slashing",
)
def attack(
    context: Context,
    things: list[Pf2eThing] = targets(),
    check: Check = total_or_modifier("ROLL", "a called total (17) or a modifier (+7), then the damage"),
    typed: TypedHit = group(typed_hit),
    circumstances: Circumstances = group(attack_options),
) -> None:
    if typed.damage.save:
        raise Refusal(f"An attack has no save. Leave out '{typed.damage.save}'.", word=typed.damage.save)
    aimed = typed.aimed(context, things, is_attack=True)
    attacker = typed.options.by or turns.current(context.world)
    resolving.attack(context, things, aimed, resolving.Attack(check, circumstances, attacker))


@verb("persist", "Damage", "Start persistent damage", "persist orc 1d6 fire")
def persist(
    context: Context,
    things: list[Pf2eThing] = targets(),
    typed: TypedDamage = typed_damage(),
    crit: bool = flag("From a critical hit, so it is doubled"),
    dc: int | None = option(number(1, 20), "The DC of the flat check to end it, if not 15", None),
) -> None:
    things = hittable(context, things)
    blow = Blow(traits=typed.traits, is_persistent=True)
    for amount in typed.amounts:
        if amount.dice.mean <= 0:
            raise Refusal("Persistent damage has to be above 0. 'uncond' ends it.")
        if amount.category not in ("", "persistent"):
            raise Refusal(
                f"Persistent damage cannot be {amount.category}. Give its type.", word=amount.category
            )
        for thing in things:
            immunity = damage.immunity_to(thing.defenses, amount.type, blow)
            if immunity is not None:
                context.forbid(f"{context.world.label(thing)} is immune to {immunity or 'damage'}.")
            is_doubled = crit and not damage.is_immune_to_part(thing.defenses, "crit", amount.type, blow)
            dice = amount.dice.scaled(times=2) if is_doubled else amount.dice
            persistent.start(context, context.world[thing.id], dice, amount.type, blow, dc)


@verb("break", "Damage", "Break outright: HP falls to BT", "break door")
def break_outright(context: Context, things: list[Pf2eThing] = targets()) -> None:
    for thing in things:
        label = context.world.label(thing)
        if thing.is_creature:
            raise Refusal(f"{label} is a creature, and cannot be broken. Name its gear, or use 'set'.")
        if not thing.bt:
            raise Refusal(f"{label} has no Broken Threshold, so it cannot be broken. Try 'destroy'.")
        if thing.state == "destroyed":
            raise Refusal(f"{label} is already destroyed. Only 'set' brings it back.")
        break_to_threshold(context, thing)


@verb("destroy", "Damage", "Destroy outright", "destroy door")
def destroy(context: Context, things: list[Pf2eThing] = targets()) -> None:
    for thing in things:
        label = context.world.label(thing)
        if thing.living:
            raise Refusal(f"{label} is a living creature. Use 'set' with state=dead.")
        if thing.state == "destroyed":
            raise Refusal(f"{label} is already destroyed. 'remove' takes it away.")
        if not thing.can_be_damaged:
            raise Refusal(f"{label} has no HP to lose. 'remove' takes it away.")
        after = hit_points.kill(thing) if thing.is_creature else replace(thing, hp=0)
        context.emit(DestroyedOutright(context.update(after), HpChange.between(thing, after)))
