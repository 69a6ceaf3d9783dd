"""These Lucky Stars behind the interface that every game has."""

from collections.abc import Mapping, Sequence

from dented.core.commands.context import CommandContext
from dented.core.commands.verb import Verb
from dented.core.dice.roller import Throw
from dented.core.errors import Refusal
from dented.core.rules.interface import Game, Tone
from dented.core.rules.tls import display, stats
from dented.core.rules.tls.model import BROKEN, DAMAGED, FULL, TlsThing, with_gear
from dented.core.rules.tls.options import KEYS, MATERIAL_KEYS, TABLES
from dented.core.rules.tls.verbs import repair
from dented.core.rules.tls.verbs.table import VERBS
from dented.core.state.records import Condition, InitiativeSlot
from dented.core.state.world import World

_TONES: Mapping[str, Tone] = {
    FULL: "good",
    "up": "good",
    DAMAGED: "warn",
    "unconscious": "warn",
    "dying": "bad",
    BROKEN: "gone",
    "dead": "gone",
}
_CONDITIONS: Mapping[str, bool] = {}
_EXAMPLES: Mapping[str, str] = {
    "object": "as Hatch def=12",
    "hazard": "as Turret def=10",
    "creature": "as Kip def=5 vit=3 pc",
    "shield": "on kip supply=d8 bonus=2",
    "armor": "on kip bonus=3",
    "barrier": "on kip points=10",
}
_DEMO = (
    "add reinforced-door as Airlock",
    "add creature as Captain def=6 vit=4 pc",
    "add shield on captain supply=d8 bonus=2",
    "add heavy-armor on captain bonus=3",
    "add creature as Engineer def=5 vit=3 pc",
    "add barrier as Field on engineer points=10",
    "add creature x2 as Guard def=5 vit=2",
    "add furniture x2 as Crate cover=full",
    "add handheld-tech as Terminal complex",
    "init captain 15 first",
    "init engineer 11 first",
    "init guard* 9",
    "next",
    "hit airlock 48 burn",
    "hit crate1 30",
    "hit captain 12 roll=2",
)


class TheseLuckyStars(Game[TlsThing]):
    id = "tls"
    title = "These Lucky Stars"
    summary = "DEF, VIT and supply dice"
    thing_type = TlsThing
    kinds = ("object", "hazard", "creature", "shield", "armor", "barrier")
    keys, material_keys, tables = KEYS, MATERIAL_KEYS, TABLES
    tones = _TONES
    conditions = _CONDITIONS
    words_first = True
    first_bonus = 6
    initiative = Throw("", 6, 2, explodes=True)
    examples = _EXAMPLES
    demo = _DEMO
    verbs: Sequence[Verb] = VERBS

    configure = staticmethod(stats.configure)
    finish = staticmethod(stats.finish)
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
    end_combat = staticmethod(repair.end_combat)

    def settle(self, world: World[TlsThing], thing: TlsThing) -> TlsThing:
        if thing.ruled_cover and thing.ruled_cover[0] != thing.state:
            thing = thing.but(ruled_cover=None)
        return with_gear(thing, world.gear(thing)) if thing.is_creature else thing

    def afflict(self, play: CommandContext[TlsThing], thing: TlsThing, condition: Condition) -> TlsThing:
        if condition.name in self.tones:
            raise Refusal(
                f"'{condition.name}' is a state here. Use 'set' with state={condition.name.split()[0]}."
            )
        return thing.having(condition)

    def state(self, thing: TlsThing) -> str:
        return thing.state

    def remedy(self, thing: TlsThing) -> str:
        return super().remedy(thing) if thing.is_creature else "'repair' mends it."

    def side(self, thing: TlsThing, seat: InitiativeSlot) -> int:
        return int(not seat.first)
