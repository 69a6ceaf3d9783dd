"""Persistent damage. A thing has one condition for each type, which holds the dice."""

from dented.core.dice import notation
from dented.core.dice.notation import Dice
from dented.core.dice.rolls import Throw
from dented.core.events.turns import ConditionSet, ShruggedOff
from dented.core.rules.pf2e import damage, going_down, hit_points
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.events import Damaged, HpChange
from dented.core.rules.pf2e.hits import Hit, Landing, TypedAmount
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.sums import DamageSum
from dented.core.rules.pf2e.turn_events import FlatCheckRolled, PersistentKept
from dented.core.rules.pf2e.vocabulary import PERSISTENT, succeeds
from dented.core.rules.resolution import Resolution
from dented.core.state.records import Condition, replace

_FLAT_DC = 15
_UNTYPED = "damage"


def _condition_name(kind: str) -> str:
    return PERSISTENT + (kind or _UNTYPED)


def _type_of(condition: Condition) -> str:
    kind = condition.name.removeprefix(PERSISTENT)
    return "" if kind == _UNTYPED else kind


def start(
    resolution: Resolution[Pf2eThing],
    thing: Pf2eThing,
    dice: Dice,
    kind: str,
    blow: Blow,
    dc: int | None = None,
) -> None:
    """Start persistent damage with a blow's traits, unless the thing has as much of that type already."""
    traits = tuple(sorted(damage.traits_of(replace(blow, crit=False, is_persistent=False)) - {"magical"}))
    condition = Condition(_condition_name(kind), dice=str(dice), traits=traits, dc=dc)
    earlier = thing.condition(condition.name)
    is_new_dc = earlier and earlier.dice == condition.dice and dc is not None
    if earlier and not is_new_dc and notation.parse(earlier.dice).mean >= dice.mean:
        resolution.emit(PersistentKept(resolution.subject(thing), earlier, condition.dice))
    else:
        resolution.emit(ConditionSet(resolution.update(thing.with_condition(condition)), condition))


def start_from(resolution: Resolution[Pf2eThing], thing_id: int, landing: Landing) -> None:
    """Start the persistent damage within a hit, which a critical hit and a save scale like the rest."""
    amounts = [amount for amount in landing.hit.amounts if amount.category == "persistent"]
    if not amounts or not succeeds(landing.degree) or landing.blow.save == "critical success":
        return
    blow = replace(landing.blow, is_persistent=True)
    for amount in amounts:
        thing = resolution.world[thing_id]
        if thing.is_out:
            return
        if not blow.exact and damage.immunity_to(thing.defenses, amount.type, blow) is not None:
            resolution.emit(ShruggedOff(resolution.subject(thing), _condition_name(amount.type)))
            continue
        dice = amount.dice
        is_doubled_here = landing.hit.is_doubled_here(amount)
        if blow.crit and damage.is_immune_to_part(thing.defenses, "crit", amount.type, blow):
            dice = dice if is_doubled_here else _halved(dice)
        elif blow.crit and is_doubled_here:
            dice = dice.scaled(times=2)
        if blow.save == "critical failure":
            dice = dice.scaled(times=2)
        elif blow.save == "success":
            dice = _halved(dice)
        if dice.pools or dice.flat > 0:
            start(resolution, thing, dice, amount.type, blow)


def _halved(dice: Dice) -> Dice:
    return dice if dice == Dice(flat=1) else dice.scaled(divisor=2)


def deal(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    """Land all of a thing's persistent damage as one hit, and then roll each type's flat check."""
    world = resolution.world
    conditions = [condition for condition in thing.conditions if condition.dice]
    if not conditions:
        return
    label = world.label(thing)
    _land(resolution, thing, conditions)
    going_down.follow_up(resolution, [thing])
    for condition in conditions:
        thing = world[thing.id]
        if thing.is_out:
            world.put(thing.without_conditions(condition.name))
            continue
        dc = condition.dc or _FLAT_DC
        throw = Throw(
            f"end {condition.name}",
            f"{label}: flat check to end {condition.name}, DC {dc}",
            20,
            thing=thing.id,
        )
        roll = resolution.dice.roll(throw, by_pc=world.in_party(thing))
        ends = roll.total >= dc
        after = thing.without_conditions(condition.name) if ends else thing
        resolution.emit(FlatCheckRolled(resolution.update(after), roll, condition.name, ends))


def _land(resolution: Resolution[Pf2eThing], thing: Pf2eThing, conditions: list[Condition]) -> None:
    """Roll and deal persistent damage. Amounts with other traits meet defenses apart."""
    prompt = f"Persistent damage to {resolution.world.label(thing)}"
    amounts_by_traits: dict[tuple[str, ...], list[TypedAmount]] = {}
    for condition in conditions:
        amount = TypedAmount(notation.parse(condition.dice), _type_of(condition))
        amounts_by_traits.setdefault(condition.traits, []).append(amount)
    landings = []
    for traits, amounts in amounts_by_traits.items():
        hit = Hit(amounts, Blow(traits=traits, is_persistent=True))
        landings.append(
            hit.roll(resolution.dice, purpose="persistent", prompt=prompt, thing=thing.id).landing()
        )
    steps: damage.Steps = []
    harm = damage.taken(thing, [landing.blow for landing in landings], steps)
    is_nonlethal = all("nonlethal" in condition.traits for condition in conditions)
    after = hit_points.hurt(thing, harm, Blow(nonlethal=is_nonlethal))
    parts = tuple(part for landing in landings for part in landing.parts)
    traits = tuple(dict.fromkeys(trait for landing in landings for trait in landing.traits))
    total = DamageSum(parts, harm.amount, tuple(steps), traits)
    resolution.emit(Damaged(resolution.update(after), total, HpChange.between(thing, after), persistent=True))
