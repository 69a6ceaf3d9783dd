"""Pathfinder behind the interface that every game has."""

from collections.abc import Mapping, Sequence

from dented.core.catalogue import ScopedCatalogue
from dented.core.commands.verb import Verb
from dented.core.dice.roller import Throw
from dented.core.rules.interface import Game, Tone
from dented.core.rules.pf2e import conditions as rounds
from dented.core.rules.pf2e import display, stats, vocabulary
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.options import KEYS, MATERIAL_KEYS, TABLES
from dented.core.rules.pf2e.verbs.table import VERBS
from dented.core.state.records import InitiativeSlot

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


class Pathfinder(Game[Pf2eThing]):
    id = "pf2e"
    title = "Pathfinder 2e"
    summary = "Hardness, HP and Broken Threshold"
    thing_type = Pf2eThing
    kinds = ("object", "hazard", "creature", "shield", "armor")
    keys, material_keys, tables = KEYS, MATERIAL_KEYS, TABLES
    tones = _TONES
    conditions = vocabulary.CONDITIONS
    saves = vocabulary.SAVES
    initiative = Throw("", 20)
    examples = _EXAMPLES
    demo = _DEMO
    verbs: Sequence[Verb] = VERBS

    configure = staticmethod(stats.configure)
    check_material = staticmethod(stats.check_material)
    is_sound = staticmethod(stats.is_sound)
    template = staticmethod(stats.template)
    fields = staticmethod(stats.fields)
    gauge = staticmethod(display.gauge)
    brief = staticmethod(display.brief)
    listing = staticmethod(display.listing)
    stat_line = staticmethod(display.stat_line)
    details = staticmethod(display.details)
    facts = staticmethod(display.facts)
    tags = staticmethod(display.tags)
    due = staticmethod(display.due)
    afflict = staticmethod(rounds.afflict)
    relieve = staticmethod(rounds.relieve)
    begin_turn = staticmethod(rounds.begin_turn)
    end_turn = staticmethod(rounds.end_turn)
    end_combat = staticmethod(rounds.end_combat)

    def finish(self, thing: Pf2eThing, shelf: ScopedCatalogue) -> Pf2eThing:
        return stats.finish(thing)

    def handed(self, thing: Pf2eThing) -> Pf2eThing:
        return thing.but(raised=False)

    def state(self, thing: Pf2eThing) -> str:
        return thing.state

    def side(self, thing: Pf2eThing, seat: InitiativeSlot) -> int:
        return int(thing.pc)
