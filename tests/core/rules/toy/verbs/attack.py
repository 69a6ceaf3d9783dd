"""The toy game's one verb."""

from dented.core.commands.hittable import hittable
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import dice
from dented.core.commands.verb import verb
from dented.core.rules.toy.game import WornDown
from dented.core.state.records import replace


@verb("hit", "Damage", "Wear it down", "hit urn 1")
def hit(context, things=targets(), damage=dice("DAMAGE", "an amount")):
    amount = context.dice.total(damage, "damage", "Damage").total
    for thing in hittable(context, things):
        worn = replace(thing, grit=max(0, thing.grit - amount))
        context.emit(WornDown(context.update(worn), amount))
