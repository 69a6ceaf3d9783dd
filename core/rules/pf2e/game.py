"""Pathfinder behind the interface that every game has."""

from collections.abc import Mapping, Sequence

from dented.core.catalogue import Shelf
from dented.core.commands.verb import Verb
from dented.core.model import Seat
from dented.core.roller import Throw
from dented.core.rules.game import Game, Tone
from dented.core.rules.pf2e import describing, making, rounds, terms
from dented.core.rules.pf2e.keys import KEYS, MATERIAL_KEYS, TABLES
from dented.core.rules.pf2e.model import Item
from dented.core.rules.pf2e.verbs import VERBS

_TONES: Mapping[str, Tone] = {
    "intact": "good",
    "up": "good",
    "broken": "bad",
    "unconscious": "warn",
    "dying": "bad",
    "destroyed": "gone",
    "dead": "gone",
}
_EXAMPLES: Mapping[str, str] = {
    "object": "as Altar hardness=8 hp=32",
    "hazard": "as Trap hardness=8 hp=32 ac=18",
    "creature": "as Ilse hp=30 ac=18 pc",
    "shield": "on ilse hardness=5 hp=20 bonus=2",
    "armor": "on ilse hardness=9 hp=36 category=heavy",
}
_DEMO = (
    'add wood-door as "Library Door"',
    "add creature as Champion hp=80 ac=24 pc",
    'add sturdy-shield-minor as "Sturdy Shield" on champion',
    "add full-plate on champion",
    "add creature as Wizard hp=46 ac=20 pc",
    "add creature x3 as Cultist hp=30 ac=17",
    'add spinning-blade-pillar as "Blade Pillar" hidden=no',
    "add table",
    "init champion 22",
    "init cultist* 17",
    "init blade 14",
    "init wizard 9",
    "next",
    "hit door 18 slashing",
    "hit cultist1 23 slashing",
    "block champion 19 piercing",
)


class Pathfinder(Game[Item]):
    id = "pf2e"
    title = "Pathfinder 2e"
    summary = "Hardness, HP and Broken Threshold"
    thing_type = Item
    kinds = ("object", "hazard", "creature", "shield", "armor")
    keys, material_keys, tables = KEYS, MATERIAL_KEYS, TABLES
    tones = _TONES
    conditions = terms.CONDITIONS
    saves = terms.SAVES
    initiative = Throw("", 20)
    examples = _EXAMPLES
    demo = _DEMO
    verbs: Sequence[Verb] = VERBS

    configure = staticmethod(making.configure)
    check_material = staticmethod(making.check_material)
    is_sound = staticmethod(making.is_sound)
    template = staticmethod(making.template)
    fields = staticmethod(making.fields)
    gauge = staticmethod(describing.gauge)
    brief = staticmethod(describing.brief)
    listing = staticmethod(describing.listing)
    stat_line = staticmethod(describing.stat_line)
    details = staticmethod(describing.details)
    facts = staticmethod(describing.facts)
    tags = staticmethod(describing.tags)
    due = staticmethod(describing.due)
    afflict = staticmethod(rounds.afflict)
    relieve = staticmethod(rounds.relieve)
    begin_turn = staticmethod(rounds.begin_turn)
    end_turn = staticmethod(rounds.end_turn)
    end_combat = staticmethod(rounds.end_combat)

    def finish(self, thing: Item, shelf: Shelf) -> Item:
        return making.finish(thing)

    def handed(self, thing: Item) -> Item:
        return thing.but(raised=False)

    def state(self, thing: Item) -> str:
        return thing.state

    def side(self, thing: Item, seat: Seat) -> int:
        return int(thing.pc)
