"""These Lucky Stars, put together from its parts."""

from dented.core.dice.rolls import Throw
from dented.core.events.base import events_in
from dented.core.rules.interface import Game
from dented.core.rules.tls import display, events, fight_events, options, stats, turns, vocabulary
from dented.core.rules.tls.model import TlsThing

GAME: Game[TlsThing] = Game(
    id="tls",
    title="These Lucky Stars",
    summary="DEF, VIT and supply dice",
    thing_type=TlsThing,
    kinds=vocabulary.KINDS,
    tones={
        "full function": "good",
        "up": "good",
        "damaged": "warn",
        "depleted": "warn",
        "unconscious": "warn",
        "dying": "bad",
        "broken": "gone",
        "dead": "gone",
    },
    examples={
        "object": "as Hatch def=12",
        "hazard": "as Turret def=10",
        "creature": "as Kip def=5 vit=3 pc",
        "shield": "on kip supply=d8 bonus=2",
        "armor": "on kip bonus=3",
        "barrier": "on kip points=10",
    },
    initiative=Throw("initiative", "", 6, 2, explodes=True),
    stats=stats,
    display=display,
    turns=turns,
    events=events_in(events, fight_events),
    keys=options.KEYS,
    material_keys=options.MATERIAL_KEYS,
    tables=options.TABLES,
    condition_keys=options.CONDITION_KEYS,
    first_bonus=6,
    words_first=True,
    demo=(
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
    ),
)
