"""These Lucky Stars behind the interface that every game has."""

from collections.abc import Mapping, Sequence

from dented.core.commands.verb import Verb
from dented.core.errors import Refusal
from dented.core.model import Condition, Seat
from dented.core.play import Play
from dented.core.roller import Throw
from dented.core.rules.game import Game, Tone
from dented.core.rules.tls import describing, making, upkeep
from dented.core.rules.tls.keys import KEYS, MATERIAL_KEYS, TABLES
from dented.core.rules.tls.model import BROKEN, DAMAGED, FULL, Item, with_gear
from dented.core.rules.tls.verbs import VERBS
from dented.core.world import World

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


class TheseLuckyStars(Game[Item]):
    id = "tls"
    title = "These Lucky Stars"
    summary = "DEF, VIT and supply dice"
    thing_type = Item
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

    configure = staticmethod(making.configure)
    finish = staticmethod(making.finish)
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
    end_combat = staticmethod(upkeep.end_combat)

    def settle(self, world: World[Item], thing: Item) -> Item:
        if thing.ruled_cover and thing.ruled_cover[0] != thing.state:
            thing = thing.but(ruled_cover=None)
        return with_gear(thing, world.gear(thing)) if thing.is_creature else thing

    def afflict(self, play: Play[Item], thing: Item, condition: Condition) -> Item:
        if condition.name in self.tones:
            raise Refusal(
                f"'{condition.name}' is a state here. Use 'set' with state={condition.name.split()[0]}."
            )
        return thing.having(condition)

    def state(self, thing: Item) -> str:
        return thing.state

    def remedy(self, thing: Item) -> str:
        return super().remedy(thing) if thing.is_creature else "'repair' mends it."

    def side(self, thing: Item, seat: Seat) -> int:
        return int(not seat.first)
