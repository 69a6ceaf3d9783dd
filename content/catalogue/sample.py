"""Builds an entry outside any session, to show what adding it would make."""

from dented.core import limits
from dented.core.blueprints import blueprint
from dented.core.catalogue import Catalogue, Entry, ScopedCatalogue
from dented.core.conditions.definitions import BuiltInPack
from dented.core.rules.interface import Game
from dented.core.state.records import Thing, replace
from dented.core.state.world import World


def sample(game: Game[Thing], catalogue: Catalogue, entry: Entry) -> tuple[World[Thing], Thing]:
    """Build an entry's thing in a world of its own. It is refused if the entry needs more keys."""
    plan = blueprint(game, ScopedCatalogue(catalogue), entry, most_parts=limits.PREVIEWED_THINGS)
    world: World[Thing] = World()
    world.built_in_pack = BuiltInPack(game.id, catalogue)
    world.put(replace(plan.thing, scene=1, hidden=False))
    for gear_id, (gear, _) in enumerate(plan.gear, 2):
        world.put(replace(gear, id=gear_id, owner=1))
    return world, game.stats.settle(world, world[1])
