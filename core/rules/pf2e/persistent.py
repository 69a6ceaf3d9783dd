"""Persistent damage. A thing has one condition for each type, which holds the dice."""

from dented.core.dice import notation
from dented.core.dice.notation import Amount
from dented.core.dice.rolls import Throw
from dented.core.events.turns import ConditionSet
from dented.core.rules.pf2e import hits
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.events import FlatCheckRolled, PersistentKept
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import PERSISTENT, TYPES
from dented.core.rules.resolution import Resolution
from dented.core.state.records import Condition

_FLAT_DC = 15
_CONDITION_BY_TYPE = {kind: PERSISTENT + (kind or "damage") for kind in (*TYPES, "")}
_TYPE_BY_CONDITION = {name: kind for kind, name in _CONDITION_BY_TYPE.items()}


def start(resolution: Resolution[Pf2eThing], thing: Pf2eThing, amount: Amount) -> None:
    """Start persistent damage, unless the thing has as much of that type already."""
    if thing.is_immune(amount.type):
        resolution.forbid(f"{resolution.world.label(thing)} is immune to {amount.type or 'damage'}.")
    condition = Condition(_CONDITION_BY_TYPE[amount.type], dice=str(amount.dice))
    earlier = thing.condition(condition.name)
    if earlier and notation.parse(earlier.dice).mean >= amount.dice.mean:
        resolution.emit(PersistentKept(resolution.subject(thing), earlier, condition.dice))
    else:
        resolution.emit(ConditionSet(resolution.update(thing.with_condition(condition)), condition))


def deal(resolution: Resolution[Pf2eThing], thing: Pf2eThing) -> None:
    """Land all of a thing's persistent damage as one hit, and then roll each type's flat check."""
    world = resolution.world
    conditions = [condition for condition in thing.conditions if condition.dice]
    if not conditions:
        return
    label = world.label(thing)
    amounts = [
        Amount(notation.parse(each.dice), _TYPE_BY_CONDITION.get(each.name, "")) for each in conditions
    ]
    rolled = hits.Hit(amounts, Blow()).roll(
        resolution.dice, "persistent", f"Persistent damage to {label}", thing.id
    )
    hits.land(resolution, thing, rolled, rolled.blow(), persistent=True)

    for condition in conditions:
        thing = world[thing.id]
        if thing.is_out:
            world.put(thing.without_conditions(condition.name))
            continue
        prompt = f"{label}: flat check to end {condition.name}, DC {_FLAT_DC}"
        throw = Throw(f"end {condition.name}", prompt, 20, thing=thing.id)
        roll = resolution.dice.roll(throw, by_pc=world.in_party(thing))
        ends = roll.total >= _FLAT_DC
        after = thing.without_conditions(condition.name) if ends else thing
        resolution.emit(FlatCheckRolled(resolution.update(after), roll, condition.name, ends))
